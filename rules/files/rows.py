"""Numbered rows from separated text and from spreadsheets."""

import csv
import io
import posixpath
import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rules.core import Refusal, limits
from rules.files.formulas import unguarded
from rules.files.trees import MOST_CHARACTERS, MOST_NODES, Budget, read_xml
from rules.files.zips import unzip

MOST_ROWS = 2000  # that are not empty
MOST_COLUMNS = 256
MOST_SHEETS = 20
LAST_ROW, LAST_COLUMN = 20_000, "IV"  # of an xlsx sheet
MOST_TRIMMINGS = 20_000  # styles and the like, which openpyxl is slow to load

_PLACE = r"([A-Z]+)([0-9]{1,9})"
_XML_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*<")


class Room(NamedTuple):
    """How much a file may hold. The first three are for each sheet."""

    rows: int = MOST_ROWS
    last_row: int = LAST_ROW
    characters: int = limits.FILE
    nodes: int = MOST_NODES
    passing_nodes: int = 0  # see Budget
    xml_characters: int = MOST_CHARACTERS

    def budget(self) -> Budget:
        return Budget(self.nodes, self.passing_nodes, self.xml_characters)


USUAL_ROOM = Room()


class Row(NamedTuple):
    line: int
    cells: list[str]
    merged: bool = False  # one of its cells reaches into the rows below


def filled(rows: Iterable[Row], room: Room = USUAL_ROOM) -> Iterator[Row]:
    """The rows that hold something, without stray spaces."""
    count = characters = 0
    for line, written, merged in rows:
        characters += sum(map(len, written))  # a spreadsheet can repeat one text without end
        if characters > room.characters:
            raise Refusal(
                f"That table holds too much: the limit is {room.characters:,} characters."
            )
        if not any(cells := [cell.strip() for cell in written]):
            continue
        if (count := count + 1) > room.rows:
            raise Refusal(f"That table is too long: the limit is {room.rows} rows.")
        while not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise _too_wide(line)
        yield Row(line, [unguarded(cell) for cell in cells], merged)


def _too_wide(line: int) -> Refusal:
    return Refusal(f"Line {line} is too wide: the limit is {MOST_COLUMNS} columns.")


def separated_rows(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text + "\n").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if cells and "\n" in "".join(cells):
                # A stray quote swallows the rows below it, which only strict reading notices.
                span = lines[start : reader.line_num]
                list(csv.reader(span, delimiter=separator, skipinitialspace=True, strict=True))
            if any(cells):
                yield Row(start + 1, cells)
            start = reader.line_num
    except csv.Error:
        raise Refusal(
            f"Line {start + 1} has a quotation mark that is not closed, or far too long a cell. "
            "Correct it and send the table again."
        ) from None


def sheets_of(data: bytes, room: Room = USUAL_ROOM) -> dict[str, list[Row]]:
    """The filled rows of each sheet of an xlsx or ods file. Hidden sheets come last."""
    parts = unzip(data)
    if "content.xml" in parts:
        return _ods_sheets(read_xml(parts["content.xml"], room.budget()), room)
    if "[Content_Types].xml" not in parts:
        raise Refusal(
            "That is a zip, but not a spreadsheet in xlsx or ods. "
            "Send the file inside it, or from Numbers an export for Excel."
        )
    budget, trimmings = room.budget(), Budget(MOST_TRIMMINGS)
    trees = {}
    for name, part in parts.items():  # openpyxl has no limits of its own
        if name.endswith((".xml", ".rels")) or _XML_START.match(part):
            trees[name] = root = read_xml(part, budget, partial(_is_spent, room))
            if root.tag not in ("worksheet", "sst", "calcChain"):
                trimmings.count(sum(1 for _ in root.iter()))
    merged = {name: set(_merged_lines(root)) for name, root in _worksheets(trees)}
    calculated = _is_calculated(trees.values())
    del trees  # before openpyxl builds its own
    return _xlsx_sheets(data, calculated, merged, room)


def _is_spent(room: Room, element: Element) -> bool:
    """Of the texts and the rows, which openpyxl reads itself, only formulas are needed later."""
    if element.tag == "row":
        _require_in_reach(element, room)
        return element.find("c/f") is None
    return element.tag == "si"


def _require_in_reach(row: Element, room: Room) -> None:
    for cell in row.findall("c"):
        if len(cell) and (place := re.fullmatch(_PLACE, cell.get("r", ""))):
            column, line = place[1], int(place[2])
            if (len(column), column) > (len(LAST_COLUMN), LAST_COLUMN):
                raise _too_wide(line)
            if line > room.last_row:
                raise Refusal(
                    f"Line {line} is too far down: the limit is {room.last_row:,}. Move it up."
                )


def _worksheets(parts: dict[str, Element]) -> Iterator[tuple[str, Element]]:
    """Each sheet's name and XML, for merged cells: openpyxl's read-only mode leaves those out."""
    for path, book in parts.items():
        folder, file = posixpath.split(path)
        links = parts.get(posixpath.join(folder, "_rels", f"{file}.rels"), ())
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        for sheet in islice(book.iterfind("sheets/sheet"), 2 * MOST_SHEETS):  # some may be charts
            target = posixpath.normpath(posixpath.join(folder, targets.get(sheet.get("id"), "")))
            if (part := parts.get(target.lstrip("/"))) is not None:
                yield sheet.get("name", ""), part


def _merged_lines(sheet: Element) -> Iterator[int]:
    for merge in sheet.iterfind("mergeCells/mergeCell"):
        corners = re.fullmatch(f"{_PLACE}:{_PLACE}", merge.get("ref", ""))
        if corners and corners[2] != corners[4]:
            yield int(corners[2])


def _is_calculated(parts: Collection[Element]) -> bool:
    """A program that cannot calculate stores nothing, or a 0 and a request to calculate."""
    asked = any(part.find("calcPr[@fullCalcOnLoad='1']") is not None for part in parts)
    return not any(
        cell.findtext("v", "") in ("", "0" * asked) and cell.get("t") != "str"
        for part in parts
        for cell in part.iterfind("sheetData/row/c[f]")
    )


def _require_few(sheets: int) -> None:
    if sheets > MOST_SHEETS:
        raise Refusal(f"That file has {sheets} sheets; the limit is {MOST_SHEETS}.")


def _xlsx_sheets(
    data: bytes, calculated: bool, merged: dict[str, set[int]], room: Room
) -> dict[str, list[Row]]:
    """Formulas that were never calculated are given as written, so that none passes for empty."""
    import openpyxl  # here, because it is 6 MB that most bots never need

    warnings.filterwarnings("ignore", module="openpyxl")  # about styling that it would drop
    try:
        with closing(openpyxl.load_workbook(io.BytesIO(data), True, data_only=calculated)) as book:
            _require_few(len(book.worksheets))
            sheets = {}
            for sheet in sorted(book.worksheets, key=lambda each: each.sheet_state != "visible"):
                rows = sheet.iter_rows(1, room.last_row, 1, MOST_COLUMNS, True)
                spanning = merged.get(sheet.title, set())
                sheets[sheet.title] = list(filled(_xlsx_rows(rows, spanning), room))
            return sheets
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part makes it meet
        raise Refusal(
            "That file is damaged or no spreadsheet. Save it again, or as CSV."
        ) from error


def _xlsx_rows(rows: Iterable[tuple[object, ...]], merged: set[int]) -> Iterator[Row]:
    for line, values in enumerate(rows, 1):
        if width := len(values) - values.count(None):
            while values[width:].count(None) < len(values) - width:
                width += 1
            yield Row(line, [_xlsx_text(value) for value in values[:width]], line in merged)


def _xlsx_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as shown: =1.1*100 is stored as 110.00000000000001
    return "" if value is None else str(value)


def _ods_sheets(content: Element, room: Room) -> dict[str, list[Row]]:
    tables = content.findall("body/spreadsheet/table")
    _require_few(len(tables))
    styles = content.iterfind("automatic-styles/style/table-properties[@display='false']/..")
    hidden = {style.get("name") for style in styles}
    tables.sort(key=lambda table: table.get("style-name") in hidden)
    return {table.get("name", ""): list(filled(_ods_rows(table, room), room)) for table in tables}


def _ods_rows(table: Element, room: Room) -> Iterator[Row]:
    line = 1
    for row in table.iter("table-row"):
        cells: list[str] = []
        for cell in row:
            text, repeats = _ods_text(cell).strip(), _repeats(cell, "number-columns-repeated")
            cells += [text] * min(repeats, MOST_COLUMNS + 1 - len(cells))
            if text and len(cells) > MOST_COLUMNS:
                raise _too_wide(line)
        lines = range(line, line + _repeats(row, "number-rows-repeated"))
        if any(cells):
            merged = any(_repeats(cell, "number-rows-spanned") > 1 for cell in row)
            yield from (Row(each, cells, merged) for each in islice(lines, room.rows + 1))
        line = lines.stop


def _repeats(element: Element, attribute: str) -> int:
    written = element.get(attribute, "")
    return int(written) if written.isdecimal() and len(written) < 10 else 1


def _ods_text(cell: Element) -> str:
    if cell.get("value-type") is None and cell.find("p") is None:
        return cell.get("formula", "").removeprefix("of:")  # one that was never calculated
    if cell.get("value-type") in ("float", "currency", "percentage"):
        return cell.get("value", "")  # what is shown may be rounded or grouped
    if cell.get("value-type") == "date":
        return cell.get("date-value", "")  # what is shown may leave out the year
    if cell.get("value-type") == "boolean":
        return cell.get("boolean-value", "")  # what is shown is in the author's language
    for space in cell.iter():
        if space.tag in ("s", "tab", "line-break"):
            space.text = "\n" if space.tag == "line-break" else " "
    return "\n".join("".join(paragraph.itertext()) for paragraph in cell.iterfind("p"))
