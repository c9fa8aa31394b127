"""The one table type, for the rulebook's tables and a GM's."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Annotated, Any, NamedTuple, Self

from pydantic import PlainSerializer, PlainValidator, model_validator

from rules.core import Dice, Refusal, Roll, checked_text, limits, listed
from rules.core.frozen import Frozen
from rules.effects.grammar import Counters, parse_effects, written
from rules.effects.model import Effect

MOST_ROWS = 216
SETS = "sets"  # read off matching dice, from 11 to 666666, and never rolled by itself
_DIGIT_DICE = ("D66", "D666")  # each die is one digit
_USUAL_DICE = ("D6", "2D6", "D66", "D3", "3D6", "D666", "D8", "D10", "D12", "D20", "D100")


@lru_cache(maxsize=1024)  # a game's document holds rows, and is read on every command
def _stored_effects(text: str) -> tuple[Effect, ...]:
    return parse_effects(text, None)


def _revived(value: Any) -> tuple[Effect, ...]:
    """A stored table keeps its counters, even those that have since been removed."""
    try:
        return value if isinstance(value, tuple) else _stored_effects(str(value))
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


class Row(Frozen):
    low: int
    high: int
    name: str = ""
    text: str = ""
    effects: Annotated[tuple[Effect, ...], PlainValidator(_revived), PlainSerializer(written)] = ()

    @property
    def rolls(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


class Table(Frozen):
    """Every result of its dice has exactly one row."""

    name: str
    dice: str
    rows: tuple[Row, ...]

    @model_validator(mode="after")
    def _covers_its_dice(self) -> Self:
        if faults := [*_faults(self.dice, self.rows)]:
            raise ValueError(" ".join(faults))
        return self

    def row(self, result: int) -> Row:
        """Return the row for a result. One that a modifier took off the table gets the nearest."""
        return min(self.rows, key=lambda row: max(row.low - result, result - row.high))

    def throw(self, dice: Dice, purpose: str) -> tuple[Roll, int]:
        """Roll the table's dice, and return them with their result."""
        if self.dice == SETS:
            raise Refusal(f"{self.name} is read off exploration dice, and cannot be rolled.")
        if self.dice in _DIGIT_DICE:
            roll = dice.roll(f"{purpose} from", self.dice.count("6"))
            return roll, int("".join(map(str, roll.faces)))
        count, sides = self.dice.split("D")
        roll = dice.roll(purpose, int(count or 1), int(sides))
        return roll, roll.total

    def roll(
        self, dice: Dice, purpose: str, counts: Callable[[Row], bool] = lambda _: True
    ) -> Row | None:
        """Roll until a row counts. Return None, without rolling, if none does."""
        if not any(map(counts, self.rows)):
            return None
        while not counts(row := self.row(self.throw(dice, purpose)[1])):
            pass
        return row


def results_of(dice: str) -> Sequence[int]:
    """Return every result that these dice can give, in order; none if they are not dice."""
    if dice == SETS:
        return [int(face * size) for size in range(2, 7) for face in "123456"]
    if dice in _DIGIT_DICE:
        return [int("".join(faces)) for faces in product("123456", repeat=dice.count("6"))]
    if match := re.fullmatch(r"([1-9])?D([2-9]|[1-9][0-9]|100)", dice):
        count = int(match[1] or 1)
        return range(count, count * int(match[2]) + 1)
    return ()


def _faults(dice: str, rows: Sequence[Row]) -> Iterator[str]:
    if not (results := results_of(dice)):
        yield f"“{dice}” are not dice for a table. Try D6, 2D6 or D66."
        return
    for row in rows:
        if row.low not in results or row.high not in results or row.low > row.high:
            yield f"{dice} cannot roll {row.rolls}."
    hits = {result: sum(row.low <= result <= row.high for row in rows) for result in results}
    if gaps := [result for result, count in hits.items() if not count]:
        yield f"No row has {listed(gaps)}."
    if overlaps := [result for result, count in hits.items() if count > 1]:
        yield f"More than one row has {listed(overlaps)}."


class Line(NamedTuple):
    """A row as a spreadsheet holds it."""

    roll: str
    result: str = ""
    text: str = ""
    effects: str = ""


def read_table(name: str, lines: Iterable[Line], dice: str = "", counters: Counters = ()) -> Table:
    """Make a table, or refuse with all its faults, one a line. Its rolls tell its dice."""
    lines = list(lines)
    if not 1 <= len(lines) <= MOST_ROWS:
        raise Refusal(f"{name} has {len(lines)} rows; a table takes 1 to {MOST_ROWS}.")
    rows, faults = [], []
    for line in lines:
        match = re.fullmatch(r"\s*([0-9]{1,6})(?:\s*[-–—−]\s*([0-9]{1,6}))?\s*", line.roll)
        if not match:
            faults.append(f"“{line.roll}” is not a roll. Write it as 11 or 14-43.")
            continue
        row = Row(low=int(match[1]), high=int(match[2] or match[1]))
        try:
            row = Row(
                low=row.low,
                high=row.high,
                name=checked_text(line.result, "result", limits.NAME),
                text=checked_text(line.text, "text"),
                effects=parse_effects(line.effects, counters),
            )
        except Refusal as refusal:
            faults.append(f"Roll {row.rolls}: {refusal.message}")
        rows.append(row)
    dice = dice if dice == SETS else dice.strip().upper() or _likeliest_dice(rows)
    if faults := [*faults, *_faults(dice, rows)]:
        raise Refusal("\n".join(faults))
    return Table(name=name, dice=dice, rows=tuple(rows))


def _likeliest_dice(rows: Sequence[Row]) -> str:
    """The usual dice whose results differ least from those that the rows name."""
    top = results_of("D666")[-1]
    named = {result for row in rows for result in range(row.low, min(row.high, top) + 1)}
    ends = {end for row in rows for end in (row.low, row.high)}

    def misfit(dice: str) -> int:
        results = set(results_of(dice))
        return len(results - named) + 2 * len(ends - results)

    return min(_USUAL_DICE, key=misfit)
