"""Reads the lists that ship with the bot. `docs/lists.md` describes their columns."""

import csv
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any

from rules.catalogue.lists import Lists
from rules.catalogue.model import (
    STATS,
    Entry,
    HiredSword,
    Item,
    Listing,
    Maximums,
    Skill,
    Spell,
    WarbandList,
    WarriorType,
)

Row = dict[str, Any]

SOURCES = {
    "EV": "Evin89/MordheimManager",
    "HM": "hmVBfv/Mordheim-Roster-Builder",
    "BS": "BSData/mordheim",
    "YB": "ybarthCH/mordheim-roster-app",
    "IZ": "Izgardon/mordheim",
}
_FIELDS = {
    "type": "name",
    "hire": "cost",
    "starting_xp": "starting_experience",
    "gains_xp": "gains_experience",
    "equipment_list": "equipment_lists",
}
_SEVERAL = frozenset(
    {"aliases", "equipment", "equipment_lists", "magic", "may_be_hired_by", "only", "rules"}
    | {"skill_lists", "sources"}
)


@cache
def published_lists() -> Lists:
    """Return the lists as shipped, which are read once for the process."""
    return Lists(_entries())


def _entries() -> Iterator[Entry]:
    spells = [_spell(row) for row in _rows("spells")]
    lores = {spell.lore for spell in spells}
    yield from _warbands()
    yield from (WarriorType(**_with_profile(row)) for row in _rows("warriors"))
    yield from (_hired_sword(row, lores) for row in _rows("hired_swords"))
    yield from (Item(**_with_multiplier(row, "price_dice")) for row in _rows("items"))
    yield from _skills()
    yield from spells
    yield from racial_maximums()


def racial_maximums() -> list[Maximums]:
    """Return each race's highest profile, without reading the rest of the lists."""
    return [Maximums(name=row.pop("race"), **_with_profile(row)) for row in _rows("maximums")]


def rulebook_hired_swords() -> list[HiredSword]:
    """Return the rulebook's seven hired swords, without reading the rest of the lists."""
    return [_hired_sword(row) for row in islice(_rows("hired_swords"), 7)]


def _hired_sword(row: Row, lores: Container[str] = ()) -> HiredSword:
    magic = tuple(rule for rule in row.get("rules", ()) if rule in lores)
    return HiredSword(**_with_profile(row), magic=magic, gains_experience="race" in row)


def _rows(name: str) -> Iterator[Row]:
    """Yield the cells that are filled in, under the names of the models' fields."""
    text = (files(__package__) / "data" / f"{name}.csv").read_text(encoding="utf-8")
    for cells in csv.DictReader(text.splitlines()):
        filled = ((_FIELDS.get(column, column), cell) for column, cell in cells.items() if cell)
        row: Row = {f: tuple(cell.split("; ")) if f in _SEVERAL else cell for f, cell in filled}
        row["sources"] = tuple(SOURCES[code] for code in row["sources"] if ":" not in code)
        yield row


def _with_profile(row: Row) -> Row:
    values = {stat: row.pop(stat) for stat in STATS if stat in row}
    if rolled := {stat: value for stat, value in values.items() if not value.isdigit()}:
        row["rolled"] = rolled
    return row | {"profile": {stat: each for stat, each in values.items() if stat not in rolled}}


def _with_multiplier(row: Row, column: str) -> Row:
    if row.get(column, "").startswith("x"):
        row["multiplier"] = row.pop(column).removeprefix("x")
    return row


def _warbands() -> Iterator[WarbandList]:
    equipment: dict[str, list[Listing]] = defaultdict(list)
    for row in _rows("equipment_lists"):
        warband, _ = row.pop("warband"), row.pop("sources")
        equipment[warband].append(Listing(**_with_multiplier(row, "price")))
    for row in _rows("warbands"):
        yield WarbandList(**row, equipment=tuple(equipment[row["name"]]))


def _skills() -> Iterator[Skill]:
    """Yield each skill once, however many lists it is on."""
    merged: dict[str, Row] = {}
    for row in _rows("skills"):
        skill_list = row.pop("list")
        merged.setdefault(row["name"], row).setdefault("lists", []).append(skill_list)
    return (Skill(**row) for row in merged.values())


def _spell(row: Row) -> Spell:
    if row["difficulty"] == "auto":
        del row["difficulty"]
    return Spell(**row)
