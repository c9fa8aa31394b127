"""What a table's row can do. Each effect prints as it is written in a spreadsheet."""

import re
from dataclasses import dataclass
from enum import StrEnum

from rules.core import folded
from rules.core.amount import ONE, Amount
from rules.warband import Stat

XP, GOLD, WYRDSTONE = STOCKS = ("xp", "gold", "wyrdstone")
FACTIONS = ("skaven", "undead", "possessed", "zealots")


class Verb(StrEnum):
    """The named effects. The rules give each one its meaning with `@performs`."""

    MISS = "miss"
    SKILL = "skill"
    ITEM = "item"
    NOTE = "note"
    TRAIT = "trait"
    DEAD = "dead"
    CAPTURED = "captured"
    ROLL_AGAIN = "roll again"
    ROLL_ON = "roll on"
    # Injuries and advances
    LOSE_AN_EYE = "lose an eye"
    ROBBED = "robbed"
    ENMITY = "enmity"
    PIT_FIGHT = "pit fight"
    NEW_SKILL = "new skill"
    PROMOTION = "promotion"
    # Finds
    ARTEFACT = "artefact"
    GEMS = "gems"
    JEWEL = "jewel"
    MERCHANT = "merchant"
    SHARED_XP = "shared xp"
    SHIELDS = "shields or bucklers"
    ZOMBIES = "zombies"
    # Choices and tests
    FAVOUR = "favour"
    GRAVES = "graves"
    MANUAL = "manual"
    NOTEBOOK = "notebook"
    PRISONER = "prisoner"
    TAVERN = "tavern"
    THE_PIT = "the pit"
    WARDOG = "wardog"
    WELL = "well"


@dataclass(frozen=True)
class Do:
    """A named effect, with whatever it takes: `dead`, `miss D3`, `item D3 Halberd`."""

    verb: Verb
    amount: Amount = ONE
    words: str = ""

    def __str__(self) -> str:
        # "item Sword" needs no 1, but "item 1 2 handed sword" does.
        shown = self.amount != ONE or self.verb is Verb.MISS or re.match(r"[Dd]?\d", self.words)
        amount = str(self.amount) if shown and self.verb in COUNTED else ""
        return " ".join(filter(None, (self.verb, amount, self.words)))

    @property
    def barred(self) -> frozenset[str]:
        """The folded names of the results that `roll again except ...` rolls once more."""
        names = folded(self.words).removeprefix("except").split(",")
        return frozenset(filter(None, map(str.strip, names)))


# The verbs that take an amount, with the most that it may be, and those that need words.
COUNTED = {
    Verb.MISS: 100, Verb.ITEM: 100, Verb.ROLL_AGAIN: 100, Verb.GEMS: 100, Verb.JEWEL: 10_000,
    Verb.SHARED_XP: 100, Verb.SHIELDS: 100, Verb.ZOMBIES: 100,
}  # fmt: skip
WORDED = (Verb.SKILL, Verb.ITEM, Verb.NOTE, Verb.TRAIT, Verb.ROLL_ON, Verb.JEWEL)


@dataclass(frozen=True)
class Change:
    """A characteristic goes up or down: `T-1`."""

    stat: Stat
    by: int

    def __str__(self) -> str:
        return f"{self.stat}{self.by:+}"


@dataclass(frozen=True)
class Either:
    """One of two characteristics rises: `WS+1 or BS+1` by choice, `S+1 or A+1 by D6`."""

    stats: tuple[Stat, Stat]
    rolled: bool

    def __str__(self) -> str:
        return "{}+1 or {}+1".format(*self.stats) + " by D6" * self.rolled


@dataclass(frozen=True)
class Gain:
    """One of `STOCKS` or a counter goes up or down: `gold +2D6x5`, `Renown -1`."""

    stock: str
    amount: Amount
    sign: int = 1

    def __str__(self) -> str:
        return f"{self.stock} {'+' if self.sign > 0 else '-'}{self.amount}"


@dataclass(frozen=True)
class Chance:
    """An effect with a D6 of its own: `on 5+: item Holy relic`."""

    needs: int
    then: "Effect"

    def __str__(self) -> str:
        return f"on {self.needs}+: {self.then}"


@dataclass(frozen=True)
class If:
    """An effect for some factions, `if undead: zombies D3`, or for the rest, `else: ...`."""

    factions: tuple[str, ...]
    then: "Effect"

    def __str__(self) -> str:
        return f"{'if ' + ' or '.join(self.factions) if self.factions else 'else'}: {self.then}"


@dataclass(frozen=True)
class Leader:
    """An effect on the warband's leader: `leader: xp +1`."""

    then: "Effect"

    def __str__(self) -> str:
        return f"leader: {self.then}"


Effect = Do | Change | Either | Gain | Chance | If | Leader
