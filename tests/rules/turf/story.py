"""A Turf War, for the tests that go through every family: see `tests.support.families`."""

from rules import battle, turf
from rules.chapter import Close, Reveal
from rules.core import waiting
from rules.warband import Recruit
from tests.support.game import ANNA, BORIS, CLARA, GM
from tests.support.story import aftermath
from tests.support.war import GRID

MAP = turf.read_map(GRID)


def story(game):
    yield GM, turf.SetUp(file=MAP)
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


def typed(pick):
    yield turf.SetUp(file=MAP, replace=pick.number > 5)
    yield turf.PlaceRest()
    yield turf.Regroup(warriors=[pick.warrior])
    yield turf.Move(to=pick.random.choice(["Elm", "Bridge", "Docks"]))
