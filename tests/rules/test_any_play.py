"""Anybody does anything, in every family. A family's own commands come from its story."""

import shutil
from contextlib import suppress
from operator import attrgetter, methodcaller
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from rules.archive import HandOver, Undo
from rules.battle import StartBattle
from rules.campaign import Adjust, SetRule, ShowLog, ShowStatus, Stock
from rules.chapter import Close, Reveal
from rules.chapter.deadlines import SetDeadline
from rules.chapter.offering import OfferScenarios
from rules.chapter.worksheet import ShowOrders
from rules.core import Document, Refusal
from rules.fight import MakeAttack, PassTurn, Shoot
from rules.postbattle.commands import Explore, Sell
from rules.story import ListStories, RemoveStory, TellStory
from rules.turf import Move, PlaceRest, SetUp
from rules.warband import (
    CreateWarband,
    Dismiss,
    EditWarrior,
    Kind,
    Purse,
    Recruit,
    RetireWarband,
    Warband,
)
from rules.warband.npcs import CreateNpc, Play
from rules.warband.trading import Buy, Give
from tests.rules.turf.story import MAP
from tests.support.families import STORIES, Pick
from tests.support.fights import MAN
from tests.support.files import exported, import_
from tests.support.game import ANNA, BORIS, CLARA, GM, Game, gm_for
from tests.support.npcs import found_npc
from tests.support.thumb import controls_of, gold_by_the_log, gold_in_the_purses, tap

PLAYERS = {"Gang": ANNA, "Rats": BORIS, "Choir": CLARA}
ANYBODY = [*PLAYERS.values(), GM, *map(gm_for, PLAYERS.values())]
ALIKE_ONCE_ERASED = [f"<@{ANNA.user}>", "former player 2"]
SEEDS = st.integers(0, 2**32)


def typed(random):
    warband, number = random.choice([*PLAYERS, "Watch"]), random.randint(1, 6)
    warrior = random.choice(["Captain", "Hero 2", "Lads", "Grub", *ALIKE_ONCE_ERASED])
    dice = random.choice([None, None, str(number)])
    pick = Pick(random, warband, warrior, number, dice)
    return random.choice(
        [
            CreateWarband(name=warband, faction=random.choice(["", "Marienburg"])),
            Recruit(name=warrior, kind=random.choice([*Kind]), cost=number * 30, type="Warlock"),
            Dismiss(warrior=warrior, count=random.choice([None, 1])),
            EditWarrior(warrior=warrior, kind=random.choice([*Kind]), experience=number),
            RetireWarband(),
            Adjust(warband=warband, field=random.choice([*Stock]), amount=random.choice([-500, 5])),
            Buy(item="Sword", price=number * 10, warrior=warrior),
            Buy(item="Elf Bow", dice=dice),
            Give(warband=warband, gold=number * 40, wyrdstone=number % 2),
            ShowLog(),
            random.choice([CreateNpc(name=warband), Play(warband=warband), Play(id=number)]),
            random.choice([TellStory(text="We won."), RemoveStory(story=1), ListStories()]),
            Undo(),
            HandOver(warband=warband, user=random.choice([GM, *PLAYERS.values()]).user),
            SetRule(name="warband.approval", value="on" if number > 4 else "off"),
            SetDeadline(when="in 2 days"),
            OfferScenarios(scenarios="Skirmish, Discovered Treasure"),
            ShowOrders(),
            Reveal(),
            Close(force=number > 3),
            Explore(slaves=number % 2, extra=number),
            Sell(shards=number),
            *(command for each in STORIES.values() for command in each.typed(pick)),
        ]
    )


class AnyPlay(RuleBasedStateMachine):
    def __init__(self, carried_out):
        super().__init__()
        self.carried_out = carried_out
        self.folder = Path(mkdtemp())
        self.game = Game(self.folder / "game.db")
        self.game.rule("raid.battles_required", 0)
        for name, player in PLAYERS.items():
            self.game.found(player, name, gold=200)
        found_npc(self.game, "Watch")
        self.controls = []
        self.stored = self.at_last_restart = None

    def remember(self, outcome):
        self.stored = None
        # The worksheet answers each tap with itself, and would crowd everything else out.
        is_secret = outcome.entry and not outcome.entry.number
        self.controls += [] if is_secret else controls_of(outcome)

    def attempt(self, actor, command):
        """Whether it was carried out. Any exception but a refusal fails the test."""
        before = self.stored = self.stored or self.game.documents()
        try:
            self.remember(self.game.do(actor, command))
        except Refusal as refusal:
            assert refusal.message and self.game.documents() == before
            return False
        self.carried_out.add(command.tag)
        return True

    def by_whoever_may(self, command, random):
        return any(self.attempt(actor, command) for actor in random.sample(ANYBODY, len(ANYBODY)))

    @initialize(seed=SEEDS)
    def perhaps_go_to_war(self, seed):
        """By chance alone, a map, places and a move next door hardly ever come in that order."""
        random = Random(seed)
        if random.random() < 0.5:
            self.attempt(GM, SetUp(file=MAP))
            self.attempt(GM, PlaceRest())
            for player in PLAYERS.values():
                streets = random.sample(MAP.streets, len(MAP.streets))
                any(self.attempt(player, Move(to=street.name)) for street in streets)
            if random.random() < 0.5:
                self.attempt(GM, Reveal())
        elif random.random() < 0.5:
            self.attempt(BORIS, StartBattle(opponents=["Watch"], scenario="Skirmish"))
            self.by_whoever_may(PassTurn(), random)
        else:
            self.begin_a_fight()

    def begin_a_fight(self):
        self.attempt(ANNA, StartBattle(opponents=["Rats"], scenario="Skirmish"))
        for player in (ANNA, BORIS):
            for model in ("Captain", "Hero 2", "Lads"):
                self.attempt(player, EditWarrior(warrior=model, profile=MAN, equipment="Axe, Bow"))
        self.attempt(ANNA, Shoot(attacker="Lads", target="Lads", group=True))
        self.attempt(BORIS, MakeAttack(attacker="Captain", target="Captain", charging=True))

    @rule(seed=SEEDS)
    def type_commands(self, seed):
        random = Random(seed)
        for _ in range(3):
            self.by_whoever_may(typed(random), random)

    @rule(seed=SEEDS)
    def tap_the_newest_cards(self, seed):
        random = Random(seed)
        self.attempt(random.choice(ANYBODY), ShowStatus())
        for _ in range(10 if self.controls else 0):
            reach = random.choice([3, 6, 6, 100])
            with suppress(Refusal):
                self.by_whoever_may(tap(random.choice(self.controls[-reach:]), random), random)

    @rule()
    def let_a_day_pass(self):
        self.stored = None
        for outcome in self.game.pass_time(days=1):
            self.remember(outcome)

    @rule()
    def restart(self):
        def state():
            # A look is run again for each kind that it must fetch, so each has a look of its own.
            looks = [methodcaller("history", kind) for kind in Document.registry.values()]
            return [self.game.read(look) for look in (attrgetter("number", "people"), *looks)]

        if (stored := self.game.documents()) == self.at_last_restart:
            return
        self.at_last_restart, before = stored, state()
        self.game.restart()
        assert state() == before

    @invariant()
    def no_stock_is_negative(self):
        warbands, purses = self.game.read(lambda draft: (draft.all(Warband), draft.all(Purse)))
        for warband in warbands:
            assert min(warband.wyrdstone, warband.slaves, warband.battles_since_raid) >= 0
            assert all(each.count >= 1 and each.experience >= 0 for each in warband.warriors)
        assert all(min(purse.gold, purse.ambush_points, purse.debt) >= 0 for purse in purses)

    def come_through_an_erasure_and_a_file(self):
        game = self.game
        game.wait(game.engine.erase(game.id, ANNA.user))
        file = exported(game)
        import_(game, file)
        assert exported(game)["summary"] == file["summary"]

    def teardown(self):
        try:
            assert gold_by_the_log(self.game) == gold_in_the_purses(self.game)
            self.come_through_an_erasure_and_a_file()
        finally:
            self.game.close()
            shutil.rmtree(self.folder)


def test_any_play_is_carried_out_or_cleanly_refused():
    carried_out = set()
    run_state_machine_as_test(
        lambda: AnyPlay(carried_out), settings=settings(max_examples=12, stateful_step_count=40)
    )
    reached = {tag.partition(".")[0] for tag in carried_out}
    assert reached >= {"postbattle", *STORIES}
    assert {Move.tag, Reveal.tag, MakeAttack.tag, Shoot.tag} <= carried_out
