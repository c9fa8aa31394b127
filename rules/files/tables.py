"""Finding a table's header, whatever the format, and reading the rows below it by column."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from rules.core import Refusal, folded, listed
from rules.files.rows import USUAL_ROOM, Room, Row, filled, separated_rows, sheets_of
from rules.files.text import decode, require_size
from rules.files.zips import is_zip

SEPARATORS = ",;\t|"
TITLE_ROWS = 50  # how far down the header is looked for
_GARBLED_MARK = "ï»¿"  # UTF-8's byte-order mark, once a spreadsheet has read it as Windows-1252

# What a spreadsheet that expects semicolons makes of a file with commas.
IN_ONE_CELL = (
    "The whole row stands in one cell. "
    "Split the first column with Data > Text to Columns, and save the file again."
)

Columns = Mapping[str, Sequence[str]]
"""Each column's name, with the other headings that mean it."""


class NoHeader(Refusal):
    """No row names the required columns, so this may not be a table at all."""


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    cells: dict[str, str]  # those that are filled in, of the known columns
    extra: list[str]  # what stands under no heading, as after an unquoted separator

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass(slots=True)
class Table:
    columns: list[str]
    separator: str = ""  # none in a spreadsheet
    records: list[Record] = field(default_factory=list)
    titles: list[Row] = field(default_factory=list)  # the rows above the header
    notes: list[str] = field(default_factory=list)  # what was left out or should be checked
    letters: dict[str, str] = field(default_factory=dict)  # of its columns, as a spreadsheet's


def read_table(
    data: bytes, columns: Columns, required: Sequence[str], room: Room = USUAL_ROOM
) -> Table:
    """Read CSV, TSV, xlsx or ods. Raises NoHeader, or another Refusal for a broken file."""
    require_size(len(data))
    header = _Header(columns, required)
    if is_zip(data):
        return _first_table(sheets_of(data, room), header)
    text, notes = decode(data)
    # The separator is the one that makes a header; counting them is fooled by lists in cells.
    for separator in SEPARATORS:
        if header.is_in(_first_lines(text, separator)):
            table = header.table(list(filled(separated_rows(text, separator), room)))
            table.separator = separator
            table.notes += notes
            return table
    raise header.missing()


def table_in(rows: list[Row], columns: Columns, required: Sequence[str]) -> Table:
    """Like `read_table`, for one of the sheets that `sheets_of` gives."""
    return _Header(columns, required).table(rows)


def _first_table(sheets: dict[str, list[Row]], header: "_Header") -> Table:
    if headed := [name for name, rows in sheets.items() if header.is_in(rows)]:
        first, *others = headed
        table = header.table(sheets[first])
        if others:
            table.notes.append(f"Only the sheet “{first}” was read, not {listed(others)}.")
        return table
    for top, *_ in filter(None, sheets.values()):
        if any(header.is_in(_first_lines(top.cells[0], each)) for each in SEPARATORS):
            raise Refusal(f"Line {top.line}: {IN_ONE_CELL}")
    raise header.missing()


def _first_lines(text: str, separator: str) -> Iterator[Row]:
    for line in islice(re.finditer(r"\w.*", text), TITLE_ROWS):
        yield Row(0, line[0][:10_000].split(separator))


def _letter(column: int) -> str:
    return (_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", folded(heading[:100].removeprefix(_GARBLED_MARK)))


class _Header:
    def __init__(self, columns: Columns, required: Sequence[str]) -> None:
        self._meanings = {
            _plain(heading): name for name in columns for heading in (name, *columns[name])
        }
        self._required = required
        self._fewest_missing = list(required)

    def is_in(self, rows: Iterator[Row] | list[Row]) -> bool:
        return any(map(self._is_header, islice(rows, TITLE_ROWS)))

    def missing(self) -> NoHeader:
        lacking = listed(f"“{name}”" for name in self._fewest_missing)
        return NoHeader(
            f"The table needs a header row with the columns {listed(self._required)}. "
            f"Missing: {lacking}."
        )

    def table(self, rows: list[Row]) -> Table:
        at = next((at for at, row in enumerate(rows) if self._is_header(row)), None)
        if at is None:
            raise self.missing()
        head, names = rows[at], self._names(rows[at])
        table = Table([name for name in names if name], titles=rows[:at])
        table.letters = {name: _letter(place) for place, name in enumerate(names) if name}
        for name in table.columns:
            if names.count(name) > 1:
                both = listed(f"“{h}”" for h, n in zip(head.cells, names, strict=True) if n == name)
                raise Refusal(f"Line {head.line}: {both} both mean {name}. Rename one of them.")
        if unknown := [h for h, name in zip(head.cells, names, strict=True) if h and not name]:
            table.notes.append(f"Columns left out: {listed(unknown)}.")
        if rows[0].cells[0].startswith(_GARBLED_MARK):
            table.notes.append(
                "Your spreadsheet opened this file as Windows-1252, which garbles letters such as "
                "ü. If a name looks wrong, open the original again as UTF-8."
            )
        for row in rows[at + 1 :]:
            if not self._is_header(row):
                cells = zip_longest(names, row.cells, fillvalue="")
                headed = zip_longest(head.cells, row.cells, fillvalue="")
                known = {name: cell for name, cell in cells if name and cell}
                extra = [cell for heading, cell in headed if cell and not heading]
                table.records.append(Record(row.line, known, extra))
            elif self._names(row) != names:  # a header that is merely repeated does no harm
                raise Refusal(
                    f"Line {row.line} starts a second table. Put all rows under one header."
                )
        if merged := [str(row.line) for row in rows[at + 1 :] if row.merged]:
            table.notes.append(
                f"A merged cell counts only for its first row. See line {listed(merged[:10])}."
            )
        return table

    def _names(self, row: Row) -> list[str]:
        return [cell and self._meanings.get(_plain(cell), "") for cell in row.cells]

    def _is_header(self, row: Row) -> bool:
        names = self._names(row)
        missing = [name for name in self._required if name not in names]
        self._fewest_missing = min(self._fewest_missing, missing, key=len)
        return not missing


@contextmanager
def at(place: str) -> Iterator[None]:
    """Make a refusal say where in the file its cause is."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal.message}") from None
