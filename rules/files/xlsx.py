"""Writing a workbook in which no text can become a formula or a date."""

import io
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rules.files.formulas import guarded, unguarded

_WIDTHS = {"text": 60, "effects": 45, "result": 28, "roll": 9}
_TEXT = "@"  # the number format that keeps 11-15 as it is typed
_NOT_XML = dict.fromkeys([0xFFFE, 0xFFFF])


class Page(NamedTuple):
    name: str
    notes: Sequence[str]  # above the header
    header: Sequence[str]
    rows: Iterable[Sequence[str | int]]


def write_xlsx(pages: Iterable[Page]) -> bytes:
    import openpyxl  # here, because it is 6 MB that most bots never need
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook(write_only=True)
    heading = {"font": Font(bold=True), "fill": PatternFill("solid", fgColor="F6DDB8")}
    for page in pages:
        sheet = book.create_sheet(page.name)
        for place, name in enumerate(page.header, 1):
            column = sheet.column_dimensions[get_column_letter(place)]
            column.width, column.number_format = _WIDTHS.get(name, 20), _TEXT
        for note in page.notes:
            sheet.append([_cell(sheet, note, font=Font(italic=True, color="555555"))])
        sheet.append([])
        sheet.append([_cell(sheet, name, **heading) for name in page.header])
        for row in page.rows:
            sheet.append([_cell(sheet, value) for value in row])
    book.save(out := io.BytesIO())
    return out.getvalue()


def _cell(sheet: Any, value: str | int, **style: object) -> object:
    from openpyxl.cell import WriteOnlyCell

    if isinstance(value, int) or not value:
        return None if value == "" else value
    value = value.translate(_NOT_XML)
    # Reading takes a guard off, so text that only looks guarded needs a real one.
    cell = WriteOnlyCell(sheet, value if unguarded(value) == value else guarded(value))
    cell.data_type, cell.number_format = "s", _TEXT
    for name, each in style.items():
        setattr(cell, name, each)
    return cell
