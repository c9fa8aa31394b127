"""The workbook: its sheets, writing it, and finding the sheets in a file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.book import example
from rules.book.counters import COUNTERS
from rules.book.house import HOUSE_RULES
from rules.book.lists import LISTS, PUBLISHED
from rules.book.scenarios import RULEBOOK_SCENARIOS, SCENARIOS
from rules.book.sheet import BookSheet
from rules.book.tables import RULEBOOK, TABLES
from rules.core import Draft, Event, Query, Refusal, folded, limits, listed, rule
from rules.files import NoHeader, Table, read_table
from rules.files.rows import Room, sheets_of
from rules.files.tables import table_in
from rules.files.xlsx import Page, write_xlsx
from rules.files.zips import is_zip

# In the order in which they are stored, so each may refer to those before it.
SHEETS: tuple[BookSheet[Any], ...] = (
    COUNTERS,
    TABLES,
    SCENARIOS,
    *LISTS,
    HOUSE_RULES,
    RULEBOOK,
    RULEBOOK_SCENARIOS,
    *PUBLISHED,
)
# A header with `warband` and `item` is that of Equipment, though it would do for Items too.
_BY_HEADER = sorted(SHEETS, key=lambda sheet: -len(sheet.headed_by))
ROOM = Room(
    rows=25_000,
    last_row=30_000,
    characters=4 * limits.MIB,
    nodes=650_000,
    passing_nodes=400_000,
    xml_characters=13_000_000,
)
TABLE_COLUMNS = {
    "roll": ("rolls", "d6", "2d6", "d66"),
    "result": ("name",),
    "text": ("description",),
    "effects": ("effect",),
}
HOW = (
    "Upload this file with /gm book, which shows what would change. A row that you delete leaves "
    "the book; a sheet that you delete stays as it is."
)


class DownloadBook(Query):
    tag = "book.download"
    heavy = True
    queued = True

    example: bool = False  # the example pack, and not this campaign's book


class BookFile(Event):
    tag = "book.file"

    campaign: str
    sheets: list[str]
    data: bytes


@rule
def download_book(draft: Draft, command: DownloadBook) -> None:
    draft.require_gm("download the book")
    if command.example:
        names = [sheet.name for sheet in SHEETS if sheet.store]
        draft.handouts.append(BookFile(campaign=example.NAME, sheets=names, data=example_pack()))
        return
    data = write_xlsx(_page(each, map(each.cells, each.current(draft))) for each in SHEETS)
    names = [sheet.name for sheet in SHEETS]
    draft.handouts.append(BookFile(campaign=draft.charter.name, sheets=names, data=data))


def example_pack() -> bytes:
    return write_xlsx(_page(each, example.cells_of(each)) for each in SHEETS if each.store)


def _page(sheet: BookSheet[Any], rows: Iterable[Sequence[str | int]]) -> Page:
    columns = sheet.columns
    notes = [sheet.instructions]
    if sheet.store:
        notes += [*(f"{name}: {words}" for name, words in columns.items() if words), HOW]
    return Page(sheet.name, notes, list(columns), rows)


@dataclass
class Upload:
    """A file's tables, by the names of the sheets that they are."""

    tables: dict[str, Table] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_table_file(data: bytes) -> Table:
    return read_table(data, TABLE_COLUMNS, ("roll", "result"))


def read_book(data: bytes) -> Upload:
    """Read a workbook, or one of its sheets as CSV. A sheet is known by its name or its header."""
    upload = _read_workbook(data) if is_zip(data) else _read_one_sheet(data)
    if not (upload.tables or upload.faults):
        names = listed((sheet.name for sheet in SHEETS if sheet.store), "or")
        raise Refusal(
            f"That file has no sheet with the header of {names}. Get the workbook from /gm book "
            "without a file, or send a single table with /gm table."
        )
    return upload


def _header(sheet: BookSheet[Any]) -> tuple[dict[str, tuple[str, ...]], tuple[str, ...]]:
    return dict.fromkeys(sheet.columns, ()), sheet.headed_by


def _read_one_sheet(data: bytes) -> Upload:
    for sheet in _BY_HEADER:
        try:
            return Upload({sheet.name: read_table(data, *_header(sheet), ROOM)})
        except NoHeader:
            continue
    return Upload()


def _read_workbook(data: bytes) -> Upload:
    upload, by_name = Upload(), {folded(sheet.name): sheet for sheet in SHEETS}
    found = sheets_of(data, ROOM)
    missing = [each for each in _BY_HEADER if folded(each.name) not in map(folded, found)]
    for title, rows in found.items():
        own = by_name.get(folded(title))
        for sheet in [own] if own else missing:
            try:
                if sheet.store:
                    upload.tables[sheet.name] = table_in(rows, *_header(sheet))
                elif not own:
                    continue
            except Refusal as refusal:
                if isinstance(refusal, NoHeader) and not own:
                    continue
                upload.faults.append(f"{title}: {refusal.message}")
            missing = [each for each in missing if each is not sheet]
            break
        else:
            upload.notes += [f"The sheet “{title}” was not read."] * bool(rows)
    return upload
