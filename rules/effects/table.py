"""The one table type, for the rulebook's tables and a GM's."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import Annotated, Any, NamedTuple, Self, TypeVar

from pydantic import PlainSerializer, PlainValidator, model_validator

from rules.core import Dice, Refusal, Roll, checked_text, limits, listed
from rules.core.frozen import Frozen
from rules.effects.grammar import Counters, parse_effects, written
from rules.effects.model import Effect

T = TypeVar("T")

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
        if faults := [fault.message for fault in _faults(self.dice, self.rows)]:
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


@lru_cache(maxsize=32)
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


class Fault(NamedTuple):
    rows: tuple[int, ...]  # the indexes of those that it is about
    message: str


class FaultyTable(Refusal):
    """Every fault of a table, and its rows as far as they could be read."""

    def __init__(self, faults: Sequence[Fault], rows: Sequence[Row] = ()) -> None:
        super().__init__("\n".join(fault.message for fault in faults))
        self.faults, self.rows = faults, rows


def _faults(dice: str, rows: Sequence[Row]) -> Iterator[Fault]:
    if not (results := results_of(dice)):
        yield Fault((), f"“{dice}” are not dice for a table. Try D6, 2D6 or D66.")
        return
    claims: dict[int, list[int]] = {result: [] for result in results}
    for index, row in enumerate(rows):
        if row is not _UNREAD and not (
            row.low <= row.high and {row.low, row.high} <= claims.keys()
        ):
            yield Fault((index,), f"{dice} cannot roll {row.rolls}.")
        for result in results[bisect_left(results, row.low) : bisect_right(results, row.high)]:
            claims[result].append(index)
    runs = [(indexes, list(run)) for indexes, run in groupby(results, claims.__getitem__)]
    for at, (indexes, run) in enumerate(runs):
        if not indexes:
            beside = [each for near, _ in runs[max(at - 1, 0) : at + 2] for each in near[:1]]
            yield Fault(tuple(sorted(beside)), f"No row has {_stretch(run)}.")
    for indexes, run in runs:
        if len(indexes) > 1:
            yield Fault(tuple(indexes), f"More than one row has {_stretch(run)}.")


def _stretch(results: Sequence[int]) -> str:
    return listed(results) if len(results) <= 3 else f"{results[0]} to {results[-1]}"


class Line(NamedTuple):
    """A row as a spreadsheet holds it."""

    roll: str
    result: str = ""
    text: str = ""
    effects: str = ""

    @classmethod
    def of(cls, row: Row) -> Self:
        return cls(row.rolls, row.name, row.text, written(row.effects))

    def __str__(self) -> str:
        return f"{self.roll}: {' · '.join(filter(None, self[1:])) or '—'}"


Span = tuple[int, int]
_UNREAD = Row(low=0, high=0)  # stands for a row whose roll makes no sense


def span_of(roll: str) -> Span | None:
    match = re.fullmatch(r"\s*([0-9]{1,6})(?:\s*(?:[-–—−]|to)\s*([0-9]{1,6}))?\s*", roll)
    return (int(match[1]), int(match[2] or match[1])) if match else None


def read_table(name: str, lines: Iterable[Line], dice: str = "", counters: Counters = ()) -> Table:
    """Make a table, or refuse with all its faults as a `FaultyTable`. Its rolls tell its dice."""
    lines = list(lines)
    if not 1 <= len(lines) <= MOST_ROWS:
        limit = f"{name} has {len(lines)} rows; a table takes 1 to {MOST_ROWS}."
        raise FaultyTable([Fault((), limit)])
    rows, faults = [], []
    for index, line in enumerate(lines):
        row, causes = _read_row(line, counters)
        rows.append(row)
        faults += [Fault((index,), cause) for cause in causes]
    spans = [(row.low, row.high) for row in rows if row is not _UNREAD]
    dice = dice if dice == SETS else dice.strip().upper() or _likeliest_dice(spans)[1]
    if faults := [*faults, *_faults(dice, rows)]:
        raise FaultyTable(faults, rows)
    return Table(name=name, dice=dice, rows=tuple(rows))


def _read_row(line: Line, counters: Counters) -> tuple[Row, list[str]]:
    """Return as much of a row as can be read, and what is wrong with the rest."""
    causes = []

    def read(reader: Callable[..., T], *arguments: object) -> T | None:
        try:
            return reader(*arguments)
        except Refusal as refusal:
            causes.append(f"Roll {line.roll.strip()[:20]}: {refusal.message}")
            return None

    name = read(checked_text, line.result, "result", limits.NAME) or ""
    text = read(checked_text, line.text, "text") or ""
    parts = (read(checked_text, line.effects, "list of effects") or "").split(";")
    effects = [each for part in parts if part for each in read(parse_effects, part, counters) or ()]
    read(checked_text, written(effects), "list of effects")  # as it will be stored
    if span := span_of(line.roll):
        return Row(low=span[0], high=span[1], name=name, text=text, effects=tuple(effects)), causes
    return _UNREAD, [f"“{line.roll[:60]}” is not a roll. Write it as 11 or 14-43.", *causes]


def _likeliest_dice(spans: Sequence[Span]) -> tuple[int, str]:
    """The usual dice whose results differ least from those that the rows name, and by how much."""
    top = results_of("D666")[-1]
    named = {result for low, high in spans for result in range(low, min(high, top) + 1)}
    ends = {end for span in spans for end in span}

    def fit(dice: str) -> tuple[int, str]:
        results = set(results_of(dice))
        return len(results - named) + 2 * len(ends - results), dice

    return min(map(fit, _USUAL_DICE), key=lambda each: each[0])


def misfit(spans: Sequence[Span]) -> int:
    """How far rows with these rolls are from covering any of the usual dice."""
    return _likeliest_dice(spans)[0]
