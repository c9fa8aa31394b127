"""Ten chapters of eight warbands through every family, with a restart after each."""

from contextlib import suppress
from random import Random

from rules.ambush import BuyPoints, ListPlunder, PlaceBid
from rules.battle import Battle, BeginBattle, GiveAccount, Settle
from rules.battle.reporting import Confirm, Report
from rules.chapter import Close, Reveal
from rules.chapter.offering import OfferScenarios
from rules.chapter.orders import Rank
from rules.core import Refusal
from rules.core.needs import LogEntries
from rules.mission.ending import Concede
from rules.mission.starting import StartMission
from rules.mission.turns import EndTurn as EndMissionTurn
from rules.postbattle import PostBattle
from rules.postbattle.clerk import Pending
from rules.postbattle.commands import ShowSequence
from rules.raid import Capture, EndRaid, Search, StartRaid
from rules.treasure import Deploy, StartHunt, TurnCounter
from rules.turf import EditStreet, Move, PlaceRest, SetUp
from rules.turf.board import Board
from rules.warband import Kind, Recruit, Warband
from rules.warband.trading import Buy, Give
from rules.warband.treasury import GoldMoved
from tests.support.game import GM, person
from tests.support.thumb import controls_of, gold_by_the_log, gold_in_the_purses, tap

SCENARIOS = ["Skirmish", "Occupy", "Discovered Treasure"]
MAP_FROM = 5
# Words of the log's reasons. The players shrug off refusals, so this shows that they did play.
GOLD_FROM = (
    "Jewellery from a raid", "Ambush Point", "Plundered from", "Special locations", "Gems from",
    "Hidden Treasure", "of wyrdstone", "Upkeep of", "Recruited New", "Bought Sword", "Given by",
)  # fmt: skip


class Club:
    def __init__(self, game):
        self.game = game
        self.random = Random(2026)
        self.players = {f"Band {number}": person(200 + number) for number in range(1, 9)}
        for name, player in self.players.items():
            game.found(player, name, heroes=4, henchmen=6, gold=300)
            game.do(player, Recruit(name="Grub", kind=Kind.HIRED_SWORD, type="Warlock", cost=30))

    def may(self, actor, command):
        """For what a warband may not be able to afford or do just now."""
        with suppress(Refusal):
            return self.game.do(actor, command)

    def draw_the_map(self):
        self.game.do(GM, SetUp(streets=16))
        self.game.do(GM, PlaceRest())
        city = self.game.read(Board).city
        for street in self.random.sample(city.names(city.streets), 4):
            self.game.do(GM, EditStreet(street=street, gold=10))

    def give_orders(self, chapter):
        if chapter < MAP_FROM:
            self.game.do(GM, OfferScenarios(scenarios=", ".join(SCENARIOS)))
        for name, player in self.players.items():
            if chapter < MAP_FROM:
                self.game.do(player, Rank(scenarios=", ".join(self.random.sample(SCENARIOS, 3))))
            else:
                self.move(name, player)
            if self.random.random() < 0.25:
                self.may(player, BuyPoints(points=self.random.randint(1, 2)))
                self.may(player, PlaceBid(target=self.random.choice([*self.players])))

    def move(self, name, player):
        board, id = self.game.read(Board), self.game.warband(name).id
        for party in board.turfs[id].parties[:1]:
            if party.street:
                to = self.random.choice(board.city.names(board.city.street(party.street).adjacent))
                self.may(player, Move(to=to))

    def fight(self):
        self.game.pass_time(days=2)  # declarations run out
        for battle in self.game.read(lambda draft: draft.all(Battle)):
            self.tidy_up()
            self.game.do(GM, BeginBattle(battle=battle.id))
            sides = self.game.read(lambda draft, id=battle.id: draft.get(Battle, id)).sides
            there = [side for side in sides if side.took_part]
            for side in there:
                fallen = self.random.choice(self.game.warband(side.name).warriors).name
                self.may(self.players[side.name], GiveAccount(battle=battle.id, out=fallen))
            winner = self.random.choice(there).name
            if battle.family == "ambush":
                self.may(self.players[winner], ListPlunder(battle=battle.id, gold=5))
            self.game.do(self.players[winner], Report(battle=battle.id, names=[winner]))
            self.game.do(GM, Confirm(battle=battle.id))

    def raid(self):
        for player in self.players.values():
            if self.may(player, StartRaid()):
                for command in (Search(), Search(), Search()):
                    self.game.do(player, command)
                self.may(player, Capture(townsmen=1))
                self.game.do(player, EndRaid())

    def hunt_for_counters(self):
        winner, loser = self.random.sample([*self.players], 2)
        self.game.do(self.players[winner], StartHunt(opponent=loser, counters=True))
        self.game.do(self.players[winner], Deploy())
        for _ in range(10):
            self.game.do(GM, TurnCounter())
        self.game.do(GM, Settle(names=[winner]))

    def play_a_mission(self):
        aggressor, defender = self.random.sample([*self.players.values()], 2)
        self.game.do(aggressor, StartMission(opponent=defender.user))
        self.game.do(GM, EndMissionTurn())
        self.game.do(defender, Concede())

    def tidy_up(self):
        """Tap through every post-battle step and choice that is offered."""
        for _ in range(1000):
            if not (owing := self.game.read(warbands_owing)):
                return
            name, id, is_for_gm = self.random.choice(owing)
            actor = GM if is_for_gm else self.players[name]
            outcome = self.game.do(actor, ShowSequence(warband=id))
            with suppress(Refusal):
                while not outcome.entry and (controls := controls_of(outcome)):  # a form, or a list
                    outcome = self.game.do(actor, tap(self.random.choice(controls), self.random))
        raise AssertionError(f"stuck on {owing}")

    def trade(self):
        for name, player in self.players.items():
            self.may(
                player,
                Recruit(
                    name=f"New {self.game.warband(name).last_warrior}", kind=Kind.HERO, cost=35
                ),
            )
            self.may(player, Buy(item="Sword", price=10))
            self.may(player, Give(warband=self.random.choice([*self.players]), gold=5))


def warbands_owing(draft):
    owing = [(each.warband, False) for each in draft.all(PostBattle)]
    owing += [(each.decider or each.warband, not each.decider) for each in draft.all(Pending)]
    return [(draft.get(Warband, id).name, id, is_for_gm) for id, is_for_gm in owing]


def test_every_gold_crown_of_a_whole_campaign_is_in_the_log(game):
    game.rule("campaign.chapters", 10)
    game.rule("raid.battles_required", 3)
    club = Club(game)
    for chapter in range(1, 11):
        if chapter == MAP_FROM:
            club.draw_the_map()
        club.give_orders(chapter)
        game.do(GM, Reveal())
        club.fight()
        club.tidy_up()
        if chapter % 5 == 0:
            club.hunt_for_counters()
            club.tidy_up()
        club.raid()
        club.play_a_mission()
        club.tidy_up()
        club.trade()
        game.do(GM, Close())
        game.restart()
        assert gold_by_the_log(game) == gold_in_the_purses(game)

    games = game.read(
        lambda draft: [each for family in draft.families for each in family.games(draft)]
    )
    families = {"battle", "raid", "ambush", "turf", "treasure", "mission"}
    assert {each.family for each in games} == families
    told = [
        each for entry in game.read(lambda draft: draft.fetch(LogEntries())) for each in entry.told
    ]
    reasons = " ".join(each.event.reason for each in told if isinstance(each.event, GoldMoved))
    assert [source for source in GOLD_FROM if source not in reasons] == []
    assert game.read(lambda draft: draft.campaign.ended)
