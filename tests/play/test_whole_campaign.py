"""Ten chapters of eight warbands, with a restart after each, and then the book of it all.

They go through every family, the builder, the referee, a GM's book and the stories.
"""

from collections import Counter
from contextlib import suppress
from io import BytesIO
from random import Random

from PIL import Image

from rules.ambush import BuyPoints, ListPlunder, PlaceBid
from rules.ambush.settling import WaivePlunder
from rules.battle import Battle, BeginBattle, GiveAccount, Settle
from rules.battle.model import Status
from rules.battle.reporting import Confirm, Report
from rules.book import DownloadBook
from rules.chapter import Close, Reveal
from rules.chapter.offering import OfferScenarios
from rules.chapter.orders import Rank
from rules.combat import State
from rules.core import Refusal
from rules.core.needs import LogEntries
from rules.fight import MakeAttack, PassTurn, Rout, scene_of
from rules.fight.turns import RoutTested
from rules.mission.ending import Concede
from rules.mission.starting import StartMission
from rules.mission.turns import EndTurn as EndMissionTurn
from rules.postbattle import PostBattle
from rules.postbattle.clerk import Pending
from rules.postbattle.commands import ShowSequence
from rules.raid import Capture, EndRaid, Search, StartRaid
from rules.story import TellStory
from rules.story.shrinking import small_copy
from rules.treasure import Deploy, StartHunt, TurnCounter
from rules.turf import EditStreet, Move, PlaceRest, SetUp
from rules.turf.board import Board
from rules.warband import CreateWarband, Kind, Recruit, Warband
from rules.warband.hire import Hire
from rules.warband.trading import Buy, Give
from rules.warband.treasury import GoldMoved
from tests.support.books import book, confirm
from tests.support.builder import Builder
from tests.support.fights import MAN
from tests.support.game import GM, person
from tests.support.keepsake import page_of, records_of, words
from tests.support.thumb import controls_of, gold_by_the_log, gold_in_the_purses, tap

SCENARIOS = ["Skirmish", "The Sunken Chapel", "Discovered Treasure"]  # the second is the GM's
MAP_FROM = 5
# Words of the log's reasons. The players shrug off refusals, so this shows that they did play.
GOLD_FROM = (
    "Jewellery from a raid", "Ambush Point", "Plundered from", "Special locations", "Gems from",
    "Hidden Treasure", "of wyrdstone", "Upkeep of", "Recruited New", "Bought Sword", "Given by",
    "(Mercenary Captain)", "(Bargemaster)", "Flooded cellar", "Sodden cloth",
)  # fmt: skip
# A list, its leader, other heroes and henchmen. The Mudlarks are the GM's own.
REIKLAND = "Reikland", "Mercenary Captain", "Champion", "Warrior"
MUDLARKS = "Mudlarks", "Bargemaster", "Eel-catcher", "Wader"
SKAVEN = "Skaven", "Assassin Adept", "Night Runner", "Verminkin"
HUNTERS = "Witch Hunters", "Witch Hunter Captain", "Witch Hunter", "Zealot"
WARBANDS = {
    "Iron Company": REIKLAND, "Low Tide": MUDLARKS, "Gutter Knives": SKAVEN, "Pyre Watch": HUNTERS,
    "Grey Plumes": REIKLAND, "Eel Pie Gang": MUDLARKS, "Clan Skrit": SKAVEN, "Penitents": HUNTERS,
}  # fmt: skip
REFEREED = {"battle": 2, "turf": 2}  # how many games of a family the bot rolls


class Club:
    def __init__(self, game):
        self.game = game
        self.random = Random(2026)
        self.players = {name: person(id) for id, name in enumerate(WARBANDS, 201)}
        self.stories, self.to_referee = [], Counter(REFEREED)
        confirm(game, book(game.do(GM, DownloadBook(example=True)).handouts[0].data))
        for number, (name, (faction, *types)) in enumerate(WARBANDS.items()):
            player = self.players[name]
            game.do(player, CreateWarband(name=name, faction=faction))
            (self.build if number < 2 else self.hire)(player, *types)
            game.do(player, Hire(type="Ferryman" if number % 2 else "Warlock", name="Grub"))

    def build(self, player, leader, hero, henchman):
        builder = Builder(self.game, player)
        for type, count in [(leader, 1), (hero, 1), (hero, 1), (henchman, 5)]:
            labels = {each.label.rpartition(" ")[0]: each.label for each in builder.page.types}
            builder.tap(labels[type])
            builder.tap(builder.page.wares[1].label, *["One more"] * (count - 1), "Hire")
        assert self.game.purse(builder.page.name).gold == builder.page.gold

    def hire(self, player, leader, hero, henchman):
        for type, count in [(leader, 1), (hero, 1), (hero, 1), (henchman, 5)]:
            self.game.do(player, Hire(type=type, count=count, equipment="Dagger, Club"))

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
        for number, battle in enumerate(self.game.read(lambda draft: draft.all(Battle))):
            self.tidy_up()
            self.game.do(GM, BeginBattle(battle=battle.id))
            if self.to_referee[battle.family] and len(self.battle(battle.id).contenders) == 2:
                self.to_referee[battle.family] -= 1
                self.referee(battle.id)
            if not self.battle(battle.id).has_report:
                self.report(self.battle(battle.id))
            self.game.do(GM, Confirm(battle=battle.id))
            if battle.family == "ambush":  # an empty list would hold up the campaign's end
                self.may(GM, WaivePlunder(battle=battle.id))
            if number == 0:
                self.tell(self.battle(battle.id))

    def battle(self, id):
        return self.game.read(lambda draft: draft.get(Battle, id))

    def report(self, battle):
        for side in battle.contenders:
            fallen = self.random.choice(self.game.warband(side.name).warriors).name
            self.may(self.players[side.name], GiveAccount(battle=battle.id, out=fallen))
        winner = self.random.choice(battle.contenders).name
        if battle.family == "ambush":
            self.may(self.players[winner], ListPlunder(battle=battle.id, gold=5))
        self.game.do(self.players[winner], Report(battle=battle.id, names=[winner]))

    def referee(self, battle):
        """Each side's best gang up on the enemy's worst hurt, for five rounds or until a rout."""
        for _ in range(10):
            player, must_test, attackers, _ = self.turn(battle)
            if must_test:
                self.game.do(player, Rout(battle=battle, voluntary=self.random.random() < 0.5))
            for attacker in attackers[:3]:
                if self.battle(battle).has_report:
                    return
                for target in self.turn(battle)[3][:1]:
                    self.game.do(
                        player, MakeAttack(battle=battle, attacker=attacker, target=target)
                    )
            if self.battle(battle).has_report:
                return
            self.game.do(player, PassTurn(battle=battle))

    def turn(self, battle):
        """Whose it is, whether he must test for a rout, who can attack for him, and whom."""

        def look(draft):
            scene = scene_of(draft, f"battle:{battle}")
            own = scene.force(scene.fight.active or scene.first) or scene.forces[0]
            armed = [each for each in scene.figures.values() if "WS" in each.profile]
            foes = [each for each in armed if each.side != own.id and scene.can_be_hit(each)]
            foes.sort(key=lambda each: scene.state(each) is State.STANDING)
            return (
                self.players[own.name],
                scene.fight.rout_due == own.id,
                [each.label for each in armed if each.side == own.id and scene.can_act(each)],
                [each.label for each in foes],
            )

        return self.game.read(look)

    def tell(self, battle):
        Image.linear_gradient("L").save(file := BytesIO(), "PNG")
        picture = "" if self.stories else small_copy(file.getvalue())
        self.stories.append(text := f"Ash fell on {battle.versus}, and nobody slept.")
        teller = self.players[battle.contenders[0].name]
        self.game.do(teller, TellStory(battle=battle.id, text=text, picture=picture))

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
                for _ in range(4):  # through a form or a list, but not round the shop for ever
                    if outcome.entry or not (controls := controls_of(outcome)):
                        break
                    # Mostly the first, which is the likely next step.
                    control = self.random.choice(controls[: self.random.choice([1, 1, None])])
                    outcome = self.game.do(actor, tap(control, self.random))
        raise AssertionError(f"stuck on {owing}")

    def trade(self):
        for name, player in self.players.items():
            new = f"New {self.game.warband(name).last_warrior}"
            self.may(player, Recruit(name=new, kind=Kind.HERO, cost=35, profile=MAN))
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
    assert club.to_referee.total() == 0
    assert any(each.event.routed for each in told if isinstance(each.event, RoutTested))

    page = page_of(records_of(game, GM))
    battles = game.read(lambda draft: draft.history(Battle))
    battles = [each for each in battles if each.status is not Status.CANCELLED]
    assert len(page.select(".battle")) == len(battles) and not page.select(".notice")
    assert [words(each) for each in page.select("blockquote p")] == club.stories
    assert [len(page.select(f"figure.{kind}")) for kind in ("map", "story", "chart")] == [6, 1, 1]
    assert [words(each) for each in page.select(".warband h2")] == [*WARBANDS]
    assert "Felled by" in words(page.select_one("#graveyard")) and page.select(".honour")
