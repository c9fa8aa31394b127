"""A short campaign through every family, as (actor, command) steps that suit any dice."""

from rules import ambush, battle, mission, raid, treasure, turf
from rules.campaign import Adjust, SetRule
from rules.chapter import Close, Reveal
from rules.chapter.deadlines import SetDeadline
from rules.chapter.orders import Ready
from rules.core import Query, waiting
from rules.postbattle import PostBattle
from rules.postbattle.clerk import Pending, asked
from rules.postbattle.commands import Choose, Finish, RollVeterans
from rules.postbattle.steps import offers_of
from rules.warband import Dismiss, EditWarrior, Recruit, Warband
from tests.support.arrange import founding
from tests.support.game import ANNA, BORIS, CLARA, GM
from tests.support.war import GRID


def founding_three(game):
    for actor, name in [(ANNA, "Gang"), (BORIS, "Rats"), (CLARA, "Chör")]:
        yield from ((actor, command) for command in founding(name, heroes=3, henchmen=6))
    yield ANNA, Recruit(name="Ogre Bodyguard", kind="hired_sword", cost=80)
    yield BORIS, EditWarrior(warrior="Captain", experience=7)
    yield CLARA, Dismiss(warrior="Hero 3")


def aftermath(game):
    """Take the first answer or step on offer until nothing is owed."""
    while command := game.read(_owed):
        yield GM, command


def _owed(draft):
    for pending in draft.all(Pending):
        answer = asked(draft, pending).answers[0]
        return Choose(
            question=pending.id, key=answer.key, typed=str(pending.id) if answer.asks else ""
        )
    for sequence in draft.all(PostBattle):
        for offer in offers_of(draft, draft.get(Warband, sequence.warband), sequence):
            if not isinstance(offer.command, Query | RollVeterans | Finish):
                return offer.command
    return None


def a_battle(game):
    yield ANNA, battle.StartBattle(opponents=["Rats"], scenario="Skirmish")
    yield ANNA, battle.GiveAccount(out="Hero 2, Lads")
    yield BORIS, battle.GiveAccount(out="Lads")
    yield ANNA, battle.Report(names=["Gang"])
    yield BORIS, battle.Confirm()
    yield from aftermath(game)


def a_raid(game):
    yield GM, SetRule(name="raid.battles_required", value="0")
    yield CLARA, raid.StartRaid(dice="4 6 6 6 6 3 1")
    yield CLARA, raid.Search(dice="5 4")
    yield CLARA, raid.Burn(building=2)
    yield CLARA, raid.Capture(townsmen=2)
    yield CLARA, raid.EndTurn()
    yield CLARA, raid.EndRaid()
    yield from aftermath(game)


def a_hunt(game):
    yield BORIS, treasure.StartHunt(opponent="Chör", counters=True)
    yield BORIS, treasure.Deploy(dice="6 1 1 5 6 1")
    yield BORIS, treasure.TurnCounter(number=1)
    yield GM, treasure.EndTurn()
    yield GM, battle.Settle(names=["Rats"])
    yield from aftermath(game)


def a_mission(game):
    yield ANNA, mission.StartMission(opponent=BORIS.user, objective="Disruption")
    yield GM, mission.EndTurn(mission=game.read(lambda draft: draft.all(mission.Mission))[-1].id)
    yield ANNA, mission.Concede()


def an_ambush(game):
    yield GM, Adjust(warband="Gang", field="gold", amount=150)
    yield GM, ambush.Grant(warband="Rats", benefit="informants")
    yield GM, SetDeadline(when="2027-01-01 12:00")
    yield ANNA, ambush.BuyPoints(points=3)
    yield ANNA, ambush.PlaceBid(target="Chör")
    yield BORIS, ambush.BuyPoints()
    yield BORIS, ambush.PlaceBid(target="Chör")
    yield ANNA, Ready()
    yield GM, Reveal()
    yield CLARA, ambush.ChooseTerrain(terrain="urban")
    yield ANNA, battle.StartBattle(opponents=["Chör"])
    yield ANNA, ambush.ListPlunder(gold=40)
    yield ANNA, battle.Report(names=["Gang"])
    yield CLARA, battle.Confirm()
    yield from aftermath(game)
    yield GM, Close(note="The comet's tail still hangs over the city.", force=True)


def a_turf_war(game):
    yield GM, turf.SetUp(file=turf.read_map(GRID))
    yield GM, turf.AddStreet(name="Well", adjacent="Abbey, Cross")
    for name, street in [("Gang", "Abbey"), ("Rats", "Cross"), ("Chör", "Hill")]:
        yield GM, turf.Place(warband=name, street=street)
    yield GM, turf.SetOwner(street="Gate", warband="Chör")
    yield BORIS, Recruit(name="Latecomer", kind="hero")
    yield from [(ANNA, turf.Move(to="Well")), (BORIS, turf.Move(to="Well"))]
    yield CLARA, turf.Move(to="Inn")
    yield GM, Reveal()
    yield ANNA, battle.StartBattle(opponents=["Rats"])
    yield ANNA, battle.GiveAccount(out="Lads")
    yield GM, battle.Settle(names=["Gang"])
    yield from aftermath(game)
    if any(wait.text.endswith("retreat") for wait in game.read(waiting)):
        yield BORIS, turf.Retreat(to="Cross")
    yield GM, Close(force=True)
    yield from aftermath(game)


FAMILIES = (a_battle, a_raid, a_hunt, a_mission, an_ambush, a_turf_war)


def play(game, *parts):
    for part in parts:
        for actor, command in part(game):
            game.do(actor, command)
