"""Applying a table's row to a warband or a warrior: the one interpreter of effects.

The plain effects are here. One that needs the logic of an injury, an advance or a find is
given its meaning beside that logic, with `@performs` or `@befalls`.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from rules.core import counted, folded
from rules.core.prose import full_stop
from rules.effects import Amount, Chance, Change, Do, Effect, Gain, If, Leader, Verb, table_called
from rules.effects.grammar import trait_called
from rules.effects.model import GOLD, STOCKS, WYRDSTONE
from rules.effects.table import Row, Table
from rules.postbattle.changes import alter, miss_games, note
from rules.postbattle.clerk import Clerk, Injury
from rules.postbattle.model import PostBattle
from rules.postbattle.peoples import faction_of
from rules.warband import Stat, Warrior, take
from rules.warband.counters import award_counter, counter_called
from rules.warband.listed import learn
from rules.warband.traits import WarbandTrait

E = TypeVar("E", bound=Effect)

DEEPEST = 10  # rolls that lead to further rolls
MOST_RESULTS = 100  # of one roll, since each result may roll again several times
NO_WARRIOR = "Not applied, as no warrior was named: {}"


@dataclass
class Subject:
    """Whom a row is applied to: the clerk's warband, and perhaps one of its warriors."""

    clerk: Clerk
    warrior: Warrior | None = None
    sequence: PostBattle | None = None  # of the game in which he was hurt
    death: str = "died"  # how the chronicle would tell it
    blames: bool = True  # whether that game's enemy answers for his death
    is_casualty: bool = False  # then every named result is an injury, even a harmless one
    place: str = ""  # the result's name, which is the reason for what it gives
    counters: Counter[str] = field(default_factory=Counter)  # not the book's: a game keeps them
    _table: Table | None = None
    _depth: int = 0
    _results: list[Row] = field(default_factory=list)
    _line_begun: bool = False
    _injury: Injury | None = None

    @property
    def is_gone(self) -> bool:
        return self.warrior is not None and self.clerk.warband.warrior(self.warrior.id) is None

    def purpose(self, what: str) -> str:
        return f"{self.warrior.name}: {what}" if self.warrior else what

    def roll(self, amount: Amount, what: str) -> int:
        return amount.roll(self.clerk.draft.dice, self.purpose(what))

    def say(self, words: str) -> None:
        """Report a part of the result. Those about a warrior share a line."""
        results, start = self.clerk.results, self.purpose("")
        if self.warrior and self._line_begun and results[-1].startswith(start):
            start = f"{results.pop().removesuffix('.')}, "
        results.append(start + words + full_stop(words))
        self._line_begun = True
        if self._injury and words != self._injury.name:
            self._injury.effects.append(words.removesuffix("."))

    def rename(self, name: str) -> None:
        """Report the result under a more exact name."""
        if self._line_begun:
            self.clerk.results[-1] = self.clerk.results[-1].replace(f": {self.place}", f": {name}")
        if self._injury:
            self.clerk.injuries[-1] = self._injury = self._injury._replace(name=name)

    def alter(self, warrior: Warrior, stat: Stat, by: int) -> None:
        """Change a characteristic and report it. A loss is an injury, on whatever table."""
        if by < 0:
            injury = self._injury = self._injury or self._injure(warrior, self.place)
            injury.lost[stat] = injury.lost.get(stat, 0) - by
        self.say(alter(warrior, stat, by))

    def _injure(self, warrior: Warrior, name: str) -> Injury:
        injury = Injury(self.clerk.warband.id, warrior.id, name, {}, [])
        self.clerk.injuries.append(injury)
        return injury

    def roll_on(
        self, table: Table, what: str = "", counts: Callable[[Row], bool] = lambda _: True
    ) -> None:
        """Roll until a row counts, and apply it."""
        if row := table.roll(self.clerk.draft.dice, self.purpose(what or table.dice), counts):
            self.apply(table, row)

    def apply(self, table: Table, row: Row, told: bool = False) -> None:
        """Report a row, unless the caller has `told` it, and carry out its effects."""
        self._results.append(row)
        place = row.name or self.place or table.name
        goes_on = self._line_begun and not row.name
        injury = None if row.name else self._injury
        if row.name and self.warrior and self.is_casualty:
            injury = self._injure(self.warrior, place)
        subject = replace(
            self,
            place=place,
            _table=table,
            _depth=self._depth + 1,
            _line_begun=goes_on,
            _injury=injury,
        )
        for words in () if told else filter(None, (row.name, row.text)):
            subject.say(words)
        subject.perform(row.effects)

    def perform(self, effects: Iterable[Effect]) -> None:
        singled_out = False
        for effect in effects:
            match effect:
                case If(factions, then):
                    faction = faction_of(self.clerk.warband).name.lower()
                    singled_out |= faction in factions
                    self.perform([then] * (faction in factions if factions else not singled_out))
                case Chance(needs, then):
                    if self.roll(Amount(1), f"{_label(then)} on {needs}+") >= needs:
                        self.perform([then])
                case Leader(then):
                    if leader := self.clerk.warband.warrior(self.clerk.warband.leader):
                        he = replace(self, warrior=leader, _line_begun=False, _injury=None)
                        he.perform([then])
                case Do(Verb.ROLL_ON, words=name):
                    if self._may_roll_again():
                        self.roll_on(table_called(self.clerk.draft, name), self.place)
                case Do(Verb.ROLL_AGAIN):
                    self._roll_again(effect)
                case Gain(stock, amount, sign) if stock not in STOCKS:
                    self._count(stock, sign * self.roll(amount, stock))
                case Do(kind) | Gain(kind):
                    MEANINGS[kind](self, effect)
                case _:
                    MEANINGS[type(effect)](self, effect)

    def _count(self, name: str, amount: int) -> None:
        clerk = self.clerk
        if counter := counter_called(clerk.draft, name):
            clerk.say(f"{award_counter(clerk.draft, clerk.warband, counter, amount, self.place)}.")
        else:
            self.counters[name] += amount

    def _roll_again(self, effect: Do) -> None:
        barred = effect.barred
        rolls = self.roll(effect.amount, "how many")
        self.say(f"{rolls} more to roll")
        self._line_begun = False
        for _ in range(rolls):
            if self.is_gone or not self._table or not self._may_roll_again():
                return
            self.roll_on(self._table, counts=lambda row: folded(row.name) not in barred)

    def _may_roll_again(self) -> bool:
        if self._depth < DEEPEST and len(self._results) < MOST_RESULTS:
            return True
        stop = f"Rolling again stops at a depth of {DEEPEST}, or after {MOST_RESULTS} results."
        if stop not in self.clerk.results:
            self.clerk.say(stop)
        return False


def _label(effect: Effect) -> str:
    """What a die is rolled for."""
    if isinstance(effect, Do):
        return effect.words or effect.verb.capitalize()
    return effect.stock.capitalize() if isinstance(effect, Gain) else str(effect)


MEANINGS: dict[str | type, Callable[[Subject, Any], None]] = {}


def performs(*kinds: str | type) -> Callable[[Callable[[Subject, E], None]], None]:
    """Give a meaning to verbs, stocks or types of effect."""
    return lambda meaning: MEANINGS.update(dict.fromkeys(kinds, meaning))


def befalls(kind: str | type) -> Callable[[Callable[[Subject, Warrior, E], None]], None]:
    """Like `performs`, for an effect that needs a warrior who is still on the roster."""

    def register(meaning: Callable[[Subject, Warrior, E], None]) -> None:
        @performs(kind)
        def on_the_warrior(subject: Subject, effect: E) -> None:
            if subject.warrior is None:
                subject.say(NO_WARRIOR.format(effect))
            elif not subject.is_gone:
                meaning(subject, subject.warrior, effect)

    return register


@befalls(Change)
def _change(subject: Subject, warrior: Warrior, effect: Change) -> None:
    subject.alter(warrior, effect.stat, effect.by)


@befalls(Verb.MISS)
def _miss(subject: Subject, warrior: Warrior, effect: Do) -> None:
    subject.say(miss_games(warrior, subject.roll(effect.amount, "games missed"), subject.place))


@befalls(Verb.SKILL)
def _skill(subject: Subject, warrior: Warrior, effect: Do) -> None:
    if folded(effect.words) not in map(folded, warrior.skills):
        learn(subject.clerk.draft, subject.clerk.warband, warrior, effect.words)
    subject.say(f"learns {effect.words}")


@performs(Verb.TRAIT)
def _trait(subject: Subject, effect: Do) -> None:
    """Grant a trait, with a note of what caused it. Words after a colon are for that note."""
    name, _, words = effect.words.partition(":")
    trait, warband, warrior = trait_called(name), subject.clerk.warband, subject.warrior
    if isinstance(trait, WarbandTrait):
        warband.gain(trait)
        note(warband, trait.note)
        subject.clerk.say(f"{trait.note}.")
    elif warrior is None:
        subject.say(NO_WARRIOR.format(effect))
    else:
        warrior.gain(trait)
        if trait.note == subject.place:
            note(warrior, trait.note)
        else:
            _add_note(subject, words.strip() or trait.label.lower())


@performs(Verb.NOTE)
def _note(subject: Subject, effect: Do) -> None:
    _add_note(subject, effect.words)


def _add_note(subject: Subject, words: str) -> None:
    text = f"{subject.place}: {words}"
    note(subject.warrior or subject.clerk.warband, text)
    subject.say(words if subject.warrior else text)


@performs(Verb.ITEM)
def _item(subject: Subject, effect: Do) -> None:
    subject.clerk.stash(effect.words, subject.roll(effect.amount, effect.words))


@performs(GOLD)
def _gold(subject: Subject, effect: Gain) -> None:
    clerk, amount = subject.clerk, subject.roll(effect.amount, "Gold")
    if effect.sign > 0:
        clerk.gold(amount, subject.place)
    else:
        # What was really taken would tell everyone how much was in the purse.
        take(clerk.draft, clerk.warband, amount, subject.place)
        clerk.say(f"{subject.place}: up to {clerk.draft.money(amount)} lost.")


@performs(WYRDSTONE)
def _wyrdstone(subject: Subject, effect: Gain) -> None:
    clerk, amount = subject.clerk, subject.roll(effect.amount, "Shards")
    if effect.sign > 0:
        clerk.shards(amount, subject.place)
    else:
        lost = min(amount, clerk.warband.wyrdstone)
        clerk.warband.wyrdstone -= lost
        clerk.say(f"{subject.place}: {counted(lost, 'shard')} of wyrdstone lost.")
