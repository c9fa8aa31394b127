"""Turning a row of the lists' sheets into an entry, laid over the published one, and back."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from rules.book.list_rows import NONE, ListRow, ModifierColumns
from rules.book.modifiers import Cells, modifier_cells, read_modifiers
from rules.book.sheet import written
from rules.catalogue import (
    Entry,
    Item,
    Lists,
    Maximums,
    Recruitable,
    Skill,
    Spell,
    WarbandList,
    WarriorType,
    published_lists,
)
from rules.catalogue.model import STATS
from rules.catalogue.own import OwnEntry, OwnModifiers
from rules.catalogue.spelling import squashed, without_brackets
from rules.core import Refusal, checked_name, checked_text, folded, limits, listed, named
from rules.core.amount import split_amount

_OWNERS: dict[type[Entry], str] = {WarriorType: "warband", Spell: "lore"}


def spelt(typed: str, known: Iterable[str]) -> str:
    """Return a name as it is already spelt, or as typed if it is new."""
    return next((each for each in known if folded(each) == folded(typed)), checked_name(typed))


class EntryReader:
    """Reads the rows of one sheet, whose names refer to `lists`."""

    def __init__(self, kind: type[Entry], lists: Lists) -> None:
        self._kind, self._lists = kind, lists
        self._new_groups: list[str] = []  # the lores or skill lists that this sheet has named

    def read(self, row: ListRow) -> OwnEntry:
        cells = row.model_dump(exclude_unset=True)
        name = checked_name(cells.pop(next(iter(type(row).model_fields))))
        banned = cells.pop("banned", False)
        modifiers = {key: cells.pop(key) for key in ModifierColumns.model_fields if key in cells}
        base = self._published(name, cells)
        changes = self._checked(_differing(cells, base), cells)
        if base is None:
            self._require_whole(name, changes, banned)
        entry = _entry(self._kind, base, changes if base else {"name": name, **changes})
        rule = read_modifiers(entry, modifiers) if isinstance(entry, Item | Skill) else None
        return OwnEntry(entry=entry, banned=banned, modifiers=rule)

    def _published(self, name: str, cells: Cells) -> Entry | None:
        """Find the entry that a row changes, and settle the spelling of its warband or lore."""
        lists, faction = published_lists(), None
        if self._kind is WarriorType:
            cells["warband"] = self._lists.require(WarbandList, cells["warband"]).name
            faction = lists.get(WarbandList, cells["warband"])
        elif cells.get("lore"):
            cells["lore"] = self._group(cells["lore"], _lores(lists))
        owner = cells.get(_OWNERS.get(self._kind, ""))
        if exact := lists.get(self._kind, f"{name} ({owner})" if owner else name):
            return exact
        found = [
            each
            for each in lists.candidates(self._kind, name, faction)
            if owner in (None, each.owner)
            # A Sword (rusty) is a new item.
            and (name == without_brackets(name) or squashed(name) == squashed(each.name))
        ]
        if len(found) > 1:
            raise Refusal(f"“{name}” could be {listed((e.full_name for e in found[:5]), 'or')}.")
        return found[0] if found else None

    def _require_whole(self, name: str, cells: Cells, banned: bool) -> None:
        fields = self._kind.model_fields
        needed = [key for key, field in fields.items() if field.is_required() and key != "name"]
        needed = [key for key in needed if key != "lists"]
        needed += STATS * issubclass(self._kind, Recruitable)
        missing = [key for key in needed if cells.get(key) is None]
        if missing or (banned and not cells):
            advice = published_lists().advice(name, self._kind)
            to_add = f"To add it, fill in {listed(missing)}." * bool(missing)
            parts = [f"There is no {self._kind.what} called “{name}”.", advice, to_add]
            raise Refusal(" ".join(filter(None, parts)))

    def _checked(self, changes: Cells, row: Cells) -> Cells:
        return {key: cell and self._cell(key, cell, row) for key, cell in changes.items()}

    def _cell(self, key: str, cell: Any, row: Cells) -> Any:
        """Check a cell, and spell what it refers to as the lists do."""
        if key == "race" and self._kind is not WarbandList:
            return self._lists.require(Maximums, cell).name
        if key == "race":
            return spelt(cell, (each.name for each in self._lists.all(Maximums)))
        if key == "skill_lists":
            return tuple(named(each, self._skill_lists, "skill list", str) for each in cell)
        if key == "magic":
            return tuple(named(each, self._lores, "lore", str) for each in cell)
        if key == "lists":
            return tuple(self._group(each, self._published_skill_lists) for each in cell)
        if key == "equipment_lists":
            faction = self._lists.require(WarbandList, row["warband"])
            return tuple(spelt(each, (e.list for e in faction.equipment)) for each in cell)
        if key == "price_dice":
            return _price_dice(cell)
        if isinstance(cell, tuple):
            return tuple(checked_text(each, f"name under {key}", 2 * limits.NAME) for each in cell)
        return cell

    def _group(self, typed: str, known: Iterable[str]) -> str:
        if (name := spelt(typed, [*known, *self._new_groups])) not in self._new_groups:
            self._new_groups.append(name)
        return name

    @cached_property
    def _lores(self) -> list[str]:
        return _lores(self._lists)

    @cached_property
    def _skill_lists(self) -> list[str]:
        return _skill_lists(self._lists)

    @cached_property
    def _published_skill_lists(self) -> list[str]:
        return _skill_lists(published_lists())


def _lores(lists: Lists) -> list[str]:
    return list(dict.fromkeys(each.lore for each in lists.entries if isinstance(each, Spell)))


def _skill_lists(lists: Lists) -> list[str]:
    skills = (each.lists for each in lists.entries if isinstance(each, Skill))
    learners = (each.skill_lists for each in lists.entries if isinstance(each, Recruitable))
    return list(dict.fromkeys(name for names in (*skills, *learners) for name in names))


def _price_dice(cell: str) -> str:
    amount, rest = split_amount(cell.removeprefix("+"))
    if rest or not (amount and amount.dice):
        raise Refusal(f"“{cell[:60]}” will not do for price_dice. It takes dice, such as 2D6.")
    return str(amount)


def _flat(entry: Entry) -> Cells:
    """Return an entry's values under the names of columns."""
    return dict(entry) | dict(entry.profile if isinstance(entry, Recruitable) else {})


def _default(kind: type[Entry], key: str) -> Any:
    field = kind.model_fields.get(key)
    return None if field is None or field.is_required() else field.default


def _differing(cells: Cells, base: Entry | None) -> Cells:
    """Leave out what the published entry says too. A name in its lists may hold a comma."""
    old = _flat(base) if base else {}
    return {key: cell for key, cell in cells.items() if _joined(cell) != _joined(old.get(key))}


def _joined(value: Any) -> Any:
    return ", ".join(value) if isinstance(value, tuple) else value


def _entry(kind: type[Entry], base: Entry | None, changes: Mapping[str, Any]) -> Entry:
    values = (_flat(base) if base else {}) | dict(changes)
    values = {key: value for key, value in values.items() if value is not None}
    if changes:
        values.pop("sources", None)
    if kind is WarbandList:
        values.pop("equipment", None)
    elif kind is Skill:
        values.setdefault("lists", ())
    elif issubclass(kind, Recruitable):
        values["profile"] = profile = {stat: values.pop(stat) for stat in STATS if stat in values}
        values["rolled"] = {s: d for s, d in values.get("rolled", {}).items() if s not in profile}
    fields = kind.model_fields.items()
    if lacking := [key for key, field in fields if field.is_required() and key not in values]:
        raise Refusal(f"A {kind.what} cannot do without {listed(lacking)}.")
    return kind.model_validate(values)


def _cells(entry: Entry, base: Entry | None, row: type[ListRow]) -> Cells:
    """Return the cells that say all of an entry: what is not the default, and what was cleared."""
    new, old, cells = _flat(entry), _flat(base) if base else {}, {}
    for key in row.model_fields:
        default = _default(type(entry), key)
        if (value := new.get(key)) != default or old.get(key, default) != default:
            cells[key] = NONE if value in (None, "", ()) else value
    return cells


def cells_of(own: OwnEntry, row: type[ListRow]) -> Cells:
    """Return a row that `EntryReader` reads as this entry, in any campaign."""
    entry = own.entry
    cells = {next(iter(row.model_fields)): entry.name, "banned": own.banned}
    cells |= _cells(entry, published_lists().get(type(entry), entry.full_name), row)
    if isinstance(entry, Item | Skill):
        cells |= modifier_cells(entry, own.modifiers)
    return cells


def modifiers_in_words(lists: Lists, entry: Entry) -> list[str]:
    """Return the columns of an item or a skill whose modifiers are the campaign's own."""
    if not (isinstance(entry, Item | Skill) and (own := lists.get(OwnModifiers, entry.name))):
        return []
    return [
        f"{key.replace('_', ' ')} {written(cell)}".removeprefix("more ")
        for key, cell in modifier_cells(entry, own).items()
    ]
