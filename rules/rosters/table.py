"""Rosters as tables: a row for each hero or group, and rows for the warband and what it holds."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import cast

from rules.core import Refusal, checked_text, folded, limits, listed
from rules.files import Record, Table, read_table, write_csv
from rules.files.rows import filled, separated_rows
from rules.files.tables import IN_ONE_CELL, SEPARATORS, at
from rules.rosters.sheet import Sheet
from rules.rosters.traits import read_warband_cell, read_warrior_cell, warband_cell, warrior_cell
from rules.rosters.values import (
    STAT_NAMED,
    checked_list,
    is_blank,
    join_list,
    keyword,
    named_stats,
    quoted,
    read_flag,
    read_number,
    split_list,
)
from rules.warband import STATS, Alignment, Kind, Stat, Warband
from rules.warband.hiring import MOST_EXPERIENCE
from rules.warband.roster import Details
from rules.warband.trading import MOST_STASHED

USUAL = ("name", "kind", "type", "count", "experience", "large", "equipment")
COLUMNS: dict[str, tuple[str, ...]] = {
    "name": ("names", "warrior name"),
    "kind": ("category",),
    "type": ("class", "warrior type", "unit type"),
    "count": ("qty", "quantity", "number", "amount", "models"),
    "experience": ("xp", "exp"),
    "large": ("large creature", "large target"),
    "equipment": ("gear", "items", "wargear"),
    "weapons": ("weapon",),
    "armour": ("armor",),
    "skills": ("rules", "special rules"),
    "notes": ("note", "injuries"),
    "race": (),
    "leader": (),
    **dict.fromkeys(STATS, ()),
    "profile": ("stats",),
    "changes": (),
    "base rating": (),
    "upkeep": (),
    "alignment": (),
    "traits": ("trait",),
    "skill lists": ("skill list",),
}
_GEAR = ("equipment", "weapons", "armour")
_WRITTEN = [column for column in COLUMNS if column not in ("weapons", "armour", "profile")]

_KINDS = {
    Kind.HERO: "hero heroes heros heroine",
    Kind.HENCHMEN: "henchmen henchman henchmengroup henchmangroup group",
    Kind.HIRED_SWORD: "hiredsword hiredswords",
    Kind.DRAMATIS_PERSONAE: "dramatispersonae dramatispersona",
    "warband": "warband",
    "gold": "gold gc goldcrowns treasury",
    "wyrdstone": "wyrdstone wyrdstones shards wyrdstoneshards",
    "stash": "stash",
    "note": "note notes",
}
_ONCE = ("warband", "gold", "wyrdstone")
_KIND_CALLED = {word: kind for kind, words in _KINDS.items() for word in words.split()}

TEMPLATE = write_csv(
    [
        USUAL,
        ["Your warband's name", "warband", "Reiklanders"],
        ["", "gold", "", 40],
        ["", "wyrdstone", "", 0],
        ["Your leader's name", "hero", "Captain", 1, 20, "", "Sword, Helmet"],
        ["A group's name", "henchmen", "Warrior", 3, 0, "", "Spear"],
    ]
)


def _kind(text: str) -> str | None:
    return _KIND_CALLED.get(re.sub(r"[\W_]", "", keyword(text)))


def from_table(data: bytes) -> Sheet:
    return _read(read_table(data, COLUMNS, required=("name", "kind")))


def from_bare_lines(text: str) -> Sheet | None:
    """Typed lines may do without a header if they keep to the usual order."""
    for separator in SEPARATORS:
        second_cells = (line.split(separator)[1:2] for line in text.splitlines())
        if any(_kind(cell) for cells in second_cells for cell in cells):
            rows = list(filled(separated_rows(text, separator)))
            width = max(len(row.cells) for row in rows)
            table = Table(list(USUAL[:width]), separator)
            table.notes.append(f"With no header, the columns are {listed(table.columns)}.")
            for line, cells, _ in rows:
                by_column = dict(zip(USUAL, cells, strict=False))
                table.records.append(Record(line, by_column, cells[len(USUAL) :]))
            return _read(table)
    return None


def _read(table: Table) -> Sheet:
    sheet = Sheet(format="a table")
    lines: dict[str, int] = {}
    for record in table.records:
        kind = _kind(record["kind"])
        with at(f"Line {record.line}"):
            _mind_extra_cells(sheet, record, table.separator if kind else "")
            _require_one_row(record, table.separator)
            if kind in _ONCE and lines.setdefault(kind, record.line) != record.line:
                raise Refusal(f"There is a {kind} row on line {lines[kind]} already. Keep one.")
            if isinstance(kind, Kind):
                _read_warrior(sheet, record, kind, table.columns)
            elif kind:
                _read_holding(sheet, record, kind)
            else:
                _require_split(record, table)
                _leave_out(sheet, record)
    for title in table.titles:
        if len(title.cells) > 1 and any(map(_kind, title.cells)):
            sheet.remark(f"Line {title.line} stands above the header and is left out.")
    for note in table.notes:
        sheet.remark(note)
    return sheet


def _mind_extra_cells(sheet: Sheet, record: Record, separator: str) -> None:
    if record.extra and separator:
        raise Refusal(
            f"{quoted(record.extra[0])} stands under no column. "
            "Put text that holds the separator in double quotes, or give that column a heading."
        )
    if record.extra:
        sheet.remark(f"Line {record.line}: {quoted(record.extra[0])} stands under no column.")


def _require_one_row(record: Record, separator: str) -> None:
    """Two stray quotation marks make valid CSV, in which one cell holds the rows between them."""
    for cell in record.cells.values():
        if separator and "\n" in cell and separator in cell:
            pieces = cell[: limits.TEXT].replace("\n", separator).split(separator)
            if any(isinstance(_kind(piece), Kind) for piece in pieces):
                raise Refusal("A quotation mark takes in the next row. Close it on this line.")


def _require_split(record: Record, table: Table) -> None:
    """Such a row's warrior would otherwise leave the warband, as if the file lacked him."""
    pieces = record[table.columns[0]][: limits.TEXT].split(table.separator or ",")
    if len(pieces) >= max(len(table.columns), 3) and any(map(_kind, pieces)):
        raise Refusal(IN_ONE_CELL)


def _leave_out(sheet: Sheet, record: Record) -> None:
    if cells := [cell for cell in record.cells.values() if re.search(r"\w", cell)]:
        cause = f"{quoted(record['kind'])} is not a kind" if record["kind"] else "it has no kind"
        sheet.remark(
            f"Line {record.line}, {quoted(record['name'] or cells[0])}, is left out: {cause}. "
            "Write hero, henchmen, hired sword or dramatis personae."
        )
        sheet.unread.append(folded(record["name"][: 2 * limits.NAME]))


def _read_warrior(sheet: Sheet, record: Record, kind: Kind, columns: list[str]) -> None:
    count = read_number(record["count"], "a count")
    if count is None and kind is Kind.HENCHMEN and "count" in columns:
        sheet.remark(f"Line {record.line} gives no count, so it is one model.")
    details: Details = {
        "type": record["type"],
        "race": record["race"],
        "count": 1 if count is None else count,
        "experience": read_number(record["experience"], "experience", MOST_EXPERIENCE) or 0,
        "large": read_flag(record["large"], "large"),
        "equipment": [item for column in _GEAR for item in split_list(record[column])],
        "skills": split_list(record["skills"]),
        "notes": split_list(record["notes"]),
        "changes": _read_changes(record["changes"]),
        "base_rating": read_number(record["base rating"], "a base rating"),
        "upkeep": read_number(record["upkeep"], "upkeep"),
    }
    given = {"equipment" if name in _GEAR else name.replace(" ", "_") for name in columns}
    details = cast("Details", {field: value for field, value in details.items() if field in given})
    details |= read_warrior_cell(sheet, record["traits"])
    stats = named_stats(record["profile"]) | {stat: record[stat] for stat in STATS if record[stat]}
    if skill_lists := split_list(record["skill lists"]):
        details["skill_lists"] = skill_lists
    # An export leaves `large` blank for no, and is told by its traits.
    small = not is_blank(record["large"]) or ("traits" in details and "large" in details)
    sheet.add(record["name"], kind, stats, read_flag(record["leader"], "leader"), small, **details)


def _read_changes(text: str) -> dict[Stat, int]:
    changes = {}
    for entry in split_list(text):
        match = re.fullmatch(r"([a-z]+) ?([+-][0-9]{1,2})", folded(entry))
        if not match or match[1] not in STAT_NAMED:
            raise Refusal(f"{quoted(entry)} is not a change. Write them like WS+1, T-1.")
        changes[STAT_NAMED[match[1]]] = int(match[2])
    return changes


def _read_holding(sheet: Sheet, record: Record, kind: str) -> None:
    for column in ("count", "equipment"):
        unused = kind != "stash" and (column == "equipment" or kind in ("warband", "note"))
        if unused and not is_blank(record[column]):
            sheet.remark(
                f"Line {record.line}: {quoted(record[column])} is left out. "
                "Give gold, wyrdstone and stash rows of their own."
            )
    match kind:
        case "warband":
            sheet.name = checked_text(record["name"], "name", limits.NAME)
            sheet.faction = checked_text(record["type"], "faction", limits.NAME)
            read_warband_cell(sheet, record["traits"])
            if not is_blank(alignment := folded(record["alignment"])):
                if alignment not in list(Alignment):
                    raise Refusal(f"The alignment must be {listed(Alignment, 'or')}.")
                sheet.alignment = Alignment(alignment)
        case "gold":
            sheet.gold = _amount(sheet, record, kind)
        case "wyrdstone":
            sheet.wyrdstone = _amount(sheet, record, kind)
        case "stash":
            count = read_number(record["count"], "a count", MOST_STASHED)
            items = split_list(record["equipment"]) or [record["name"]] * bool(record["name"])
            items *= 1 if count is None else count
            sheet.stash = checked_list([*(sheet.stash or []), *items], "the stash", MOST_STASHED)
        case _:
            sheet.notes = checked_list([*sheet.notes, record["notes"] or record["name"]], "notes")


def _amount(sheet: Sheet, record: Record, kind: str) -> int | None:
    amount = read_number(record["count"], kind)
    if amount is None:
        sheet.remark(f"Line {record.line} is left out: write the {kind} in the column count.")
    return amount


def to_table(warband: Warband, gold: int) -> bytes:
    rows = ([row.get(column) for column in _WRITTEN] for row in _rows(warband, gold))
    return write_csv([_WRITTEN, *rows])


def _rows(warband: Warband, gold: int) -> Iterator[dict[str, object]]:
    yield {
        "name": warband.name,
        "kind": "warband",
        "type": warband.faction,
        "alignment": warband.alignment,
        "traits": warband_cell(warband),
    }
    yield {"kind": "gold", "count": gold}
    yield {"kind": "wyrdstone", "count": warband.wyrdstone}
    for warrior in warband.warriors:
        yield {
            **warrior.model_dump(),
            **{str(stat): value for stat, value in warrior.profile.items()},
            "kind": warrior.kind.replace("_", " "),
            "large": "yes" * warrior.large,
            "leader": "yes" * (warrior.id == warband.leader),
            "equipment": join_list(warrior.equipment),
            "skills": join_list(warrior.skills),
            "notes": join_list(warrior.notes),
            "changes": ", ".join(f"{stat}{by:+}" for stat, by in warrior.changes.items()),
            "base rating": warrior.base_rating,
            "traits": warrior_cell(warrior),
            "skill lists": join_list(warrior.skill_lists),
        }
    for item, same in groupby(warband.stash):
        yield {"name": item, "kind": "stash", "count": len(list(same))}
    if not warband.stash:
        yield {"kind": "stash"}  # with no such row, an import would leave the stash as it is
    for note in warband.notes:
        yield {"kind": "note", "notes": note}
