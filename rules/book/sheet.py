"""Declaring a sheet of the workbook, and turning its cells into typed rows and back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args, get_origin

from pydantic import ValidationError

from rules.core import Draft, Model, Refusal, counted, limits, listed, named
from rules.core.command import cause_of
from rules.core.names import PICK_ONE
from rules.core.typed import is_nothing, whole_number
from rules.effects import Verb
from rules.files import Record, Table

R = TypeVar("R", bound=Model)


@dataclass
class Findings:
    """What reading a file finds: its faults, what it changes, and what the GM should check."""

    faults: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)  # announced once they are confirmed
    details: list[str] = field(default_factory=list)  # of the changes, for the preview alone
    notes: list[str] = field(default_factory=list)
    named: set[tuple[Verb, str]] = field(default_factory=set)  # items and skills, by its effects
    sheet: str = ""  # the one being read
    letters: dict[str, str] = field(default_factory=dict)  # of its columns

    def place(self, lines: Sequence[int], column: str = "") -> str:
        rows = f"row{'s' * (len(lines) > 1)} {listed(lines)}" if lines else ""
        cell = f" (cell {self.letters[column]}{lines[0]})" if column in self.letters else ""
        place = ", ".join(filter(None, (self.sheet, rows))) + cell
        return place if self.sheet else place[:1].upper() + place[1:]

    def fault(self, lines: int | Sequence[int], message: str, column: str = "") -> None:
        place = self.place([lines] if isinstance(lines, int) else lines, column)
        self.faults.append(f"{place}: {message}" if place else message)

    @contextmanager
    def at(self, lines: int | Sequence[int], column: str = "") -> Iterator[None]:
        """Note a refusal inside the block as a fault of that row, and go on after the block."""
        try:
            yield
        except Refusal as refusal:
            self.fault(lines, refusal.message, column)

    def require_faultless(self) -> None:
        if faults := list(dict.fromkeys(self.faults)):
            head = f"Nothing was changed. Put {counted(len(faults), 'fault')} right first:"
            rest = [f"Only the first {limits.FAULTS:,} are listed."] * (len(faults) > limits.FAULTS)
            lines = [
                f"• {fault.replace(PICK_ONE, '').strip()}" for fault in faults[: limits.FAULTS]
            ]
            raise Refusal("\n".join([head, *lines, *rest, *self.notes]))


@dataclass(frozen=True)
class BookSheet(Generic[R]):
    """A sheet of the workbook. The fields of `row` are its columns, and explain themselves.

    A field may be text, a number, a bool, an enum, a `Literal` or a tuple of those, which is a
    comma list. An empty cell takes the field's default.

    `current` lists the campaign's rows. `store` gets the file's rows with their numbers, makes the
    draft's documents match them, and tells the findings each fault and change. It runs on a
    rehearsal, after the sheets before it, and Confirm repeats what it did to the documents. A
    sheet without it is only there to be read. `check` names what is wrong with this part once
    any part has changed, such as a counter that it awards and that is gone.
    """

    name: str
    row: type[R]
    headed_by: tuple[str, ...]  # the columns that a file must have, which no other sheet has all of
    instructions: str
    current: Callable[[Draft], Iterable[R]]
    store: Callable[[Draft, Sequence[tuple[int, R]], Findings], None] | None = None
    check: Callable[[Draft], Iterable[str]] = lambda _: ()

    @property
    def columns(self) -> dict[str, str]:
        """Each column's name, with its explanation."""
        return {name: each.description or "" for name, each in self.row.model_fields.items()}

    def cells(self, row: R) -> list[str | int]:
        return [written(getattr(row, name)) for name in self.row.model_fields]

    def rows(self, table: Table, findings: Findings) -> list[tuple[int, R]]:
        """Return the typed rows of a file. A faulty cell is noted, and counts as empty."""
        findings.letters = table.letters
        findings.notes += [f"{findings.sheet}: {note}".removeprefix(": ") for note in table.notes]
        rows = ((record.line, self._typed(record, findings)) for record in table.records)
        return [(line, row) for line, row in rows if row is not None]

    def _typed(self, record: Record, findings: Findings) -> R | None:
        if record.extra:
            advice = "Move it, or in a CSV file put quotes around a cell that holds the separator."
            findings.fault(record.line, f"“{record.extra[0][:60]}” is under no heading. {advice}")
        fields, unread = self.row.model_fields, set()
        values: dict[str, object] = {}
        for name, cell in record.cells.items():
            try:
                values |= {name: typed_value(cell, fields[name].annotation, name)} if cell else {}
            except Refusal as refusal:
                findings.fault(record.line, refusal.message, name)
                unread.add(name)
        while values:
            try:
                return self.row.model_validate(values)
            except ValidationError as error:
                name = str(next(iter(error.errors()[0]["loc"]), ""))
                if name in values:
                    cause = f"“{record[name][:60]}” will not do for {name}. {cause_of(error)}."
                    findings.fault(record.line, cause, name)
                    unread.add(name)
                    del values[name]
                    continue
                if name not in unread:
                    cause = f"The column {name} is empty" if name else cause_of(error)
                    findings.fault(record.line, f"{cause}.", name)
                break
        return None


def written(value: object) -> str | int:
    """Return a value as its cell shows it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Enum):
        return _spoken(value)
    if isinstance(value, tuple | list):
        return ", ".join(str(written(each)) for each in value)
    return value if isinstance(value, int) else "" if value is None else str(value)


def _spoken(choice: object) -> str:
    return str(choice.value if isinstance(choice, Enum) else choice).replace("_", " ")


def typed_value(cell: str, kind: Any, column: str) -> object:
    """Prepare a cell for pydantic, which knows neither comma lists nor choices in any case."""
    parts = [part for part in get_args(kind) if part not in (type(None), ...)]
    if get_origin(kind) is Annotated:
        return typed_value(cell, parts[0], column)
    if get_origin(kind) in (tuple, list):
        names = [] if is_nothing(cell) else filter(None, map(str.strip, cell.split(",")))
        return [typed_value(name, parts[0], column) for name in names]
    if get_origin(kind) is Literal or (isinstance(kind, type) and issubclass(kind, Enum)):
        return named(_spoken(cell), parts or kind, f"choice for {column}", _spoken)
    if kind is bool:
        return {"x": True, "✓": True}.get(cell.casefold(), cell)
    if kind is int:
        is_plain = cell[0].isdigit() and cell[-1] not in "-−"  # such as 10 gc, or a save of 4+
        number = whole_number(cell) if is_plain else None
        return cell.replace("−", "-") if number is None else number
    return typed_value(cell, parts[0], column) if len(parts) == 1 else cell
