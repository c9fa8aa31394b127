"""The sheets that add to the published lists, change their entries and ban them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from rules.book import list_rows
from rules.book.entries import EntryReader, cells_of
from rules.book.list_rows import EquipmentRow, ListRow
from rules.book.modifiers import MORE, are_sound, modifier_cells
from rules.book.sheet import BookSheet, Findings, written
from rules.catalogue import (
    Entry,
    HiredSword,
    Item,
    Listing,
    Lists,
    Skill,
    Spell,
    WarbandList,
    WarriorType,
    lists_of,
    published_lists,
)
from rules.catalogue.own import MOST_OWN, OwnEntry, OwnListing, OwnLists
from rules.combat import Slot
from rules.combat.rulebook import published_rule
from rules.core import Draft, Refusal, named

T = TypeVar("T", OwnEntry, OwnListing)

ANNOUNCED = 8  # changes of one sheet; the preview has the others
HOW = (
    "A published name changes that entry: an empty cell keeps its value, none clears it, and yes "
    "under banned bans it. Any other name adds one. /lookup shows the published values."
)


def _own(draft: Draft) -> OwnLists:
    return draft.find(OwnLists) or OwnLists()


def _fits(rows: Sequence[object], findings: Findings) -> bool:
    if len(rows) > MOST_OWN:
        findings.fault((), _too_many(len(rows)))
    return len(rows) <= MOST_OWN


def _too_many(count: int) -> str:
    return f"That makes {count:,} entries in the lists; the limit is {MOST_OWN:,}."


def _add(found: dict[str, T], name: str, own: T) -> None:
    if found.setdefault(name, own) is not own:
        raise Refusal(f"{name} is listed twice. Remove one of the rows.")


def _announce(findings: Findings, lines: list[str]) -> None:
    rest = len(lines) - ANNOUNCED
    findings.changes += lines[:ANNOUNCED] + [f"And {rest:,} more of that kind."] * (rest > 0)
    findings.details += lines[ANNOUNCED:]


def _entry_changes(
    row: type[ListRow], before: Mapping[str, OwnEntry], after: Mapping[str, OwnEntry]
) -> Iterator[str]:
    for name, own in (dict(before) | dict(after)).items():
        published = published_lists().get(type(own.entry), name)
        title, was = f"{own.entry.what.capitalize()} {name}", before.get(name)
        if name not in after:
            yield f"{title} {'is as published again' if published else 'removed'}."
        elif was is None or was.model_dump() != own.model_dump():
            was = was or (OwnEntry(entry=published) if published else None)
            old, new = cells_of(was, row) if was else {}, cells_of(own, row)
            keys = (key for key in list(row.model_fields)[1:] if key != "banned")
            facts = [
                f"{key.replace('_', ' ')} {written(new.get(key, 'as usual'))}"
                for key in keys
                if new.get(key) != old.get(key)
            ]
            verb = "added" if not was else "changed" if facts else "listed as it is"
            if own.banned != bool(was and was.banned):
                verb = "banned" if own.banned else "allowed again"
            yield f"{title} {verb}{': ' * bool(facts)}{'; '.join(facts)[:200]}."


def _sheet(name: str, kind: type[Entry], row: type[ListRow], about: str) -> BookSheet[Any]:
    def kept(draft: Draft) -> dict[str, OwnEntry]:
        return {o.entry.full_name: o for o in _own(draft).entries if isinstance(o.entry, kind)}

    def current(draft: Draft) -> Iterator[ListRow]:
        return (row.model_construct(**cells_of(own, row)) for own in kept(draft).values())

    def store(draft: Draft, rows: Sequence[tuple[int, ListRow]], findings: Findings) -> None:
        reader, found = EntryReader(kind, lists_of(draft)), dict[str, OwnEntry]()
        for line, each in rows if _fits(rows, findings) else ():
            with findings.at(line):
                own = reader.read(each)
                _add(found, own.entry.full_name, own)
        if changes := list(_entry_changes(row, kept(draft), found)):
            _announce(findings, changes)
            book = _own(draft)
            others = [own for own in book.entries if not isinstance(own.entry, kind)]
            entries = sorted([*others, *found.values()], key=lambda own: own.entry.what)
            draft.add(OwnLists(entries=tuple(entries), listings=book.listings))

    headed_by = tuple(key for key, field in row.model_fields.items() if field.is_required())
    return BookSheet(name, row, headed_by, f"{about} {HOW}", current, store)


def _published(name: str, kind: type[Item | Skill], row: type[ListRow], own: str) -> BookSheet[Any]:
    """Return a sheet with what the referee applies of the published items or skills."""

    def current(_: Draft) -> Iterator[ListRow]:
        for entry in published_lists().all(kind):
            rule = published_rule(entry.name)
            is_applied = rule and rule.slot is not Slot.TABLE and not rule.includes
            if is_applied and modifier_cells(entry, None):
                yield row.model_construct(**cells_of(OwnEntry(entry=entry), row))

    about = (
        f"This sheet is not read: copy a row to the sheet {own}, and change it or rename it. "
        f"The column more takes {', '.join(MORE).replace('_', ' ')}."
    )
    return BookSheet(name, row, (next(iter(row.model_fields)),), about, current)


def _title(own: OwnListing) -> str:
    return f"{own.listing.item} on the list {own.listing.list} of {own.warband}"


def _listings(lists: Lists, row: EquipmentRow) -> Iterator[OwnListing]:
    warband = lists.require(WarbandList, row.warband)
    item = lists.require(Item, row.item).name
    types = _types_of(lists, warband)
    names = list(dict.fromkeys(name for each in types for name in each.equipment_lists))
    if not names:
        raise Refusal(f"No warrior of {warband.name} has anything under equipment_lists.")
    who = ["heroes", *(each.name for each in types)]
    only = tuple(named(each, who, f"warrior of {warband.name}", str) for each in row.only or ())
    what = f"equipment list of {warband.name}"
    for name in [named(row.list, names, what, str)] if row.list else names:
        listing = Listing(name, item, row.price, row.multiplier, only)
        yield OwnListing(warband=warband.name, listing=listing, banned=row.banned)


def _types_of(lists: Lists, warband: WarbandList) -> list[WarriorType]:
    return lists.own(WarriorType, warband, banned_too=True)


def _listing_changes(before: Iterable[OwnListing], after: Mapping[str, OwnListing]) -> list[str]:
    old = {_title(own): own for own in before}
    lines = [f"{title}: as published again." for title in old if title not in after]
    for title, own in after.items():
        price = "at its own price" if own.listing.price is None else f"for {own.listing.price}"
        if old.get(title) != own:
            lines.append(f"{title}: {'banned' if own.banned else f'sold {price}'}.")
    return lines


def _current_listings(draft: Draft) -> Iterator[EquipmentRow]:
    for own in _own(draft).listings:
        cells = own.listing._asdict()
        yield EquipmentRow.model_construct(warband=own.warband, banned=own.banned, **cells)


def _store_listings(
    draft: Draft, rows: Sequence[tuple[int, EquipmentRow]], findings: Findings
) -> None:
    book, lists, found = _own(draft), lists_of(draft), dict[str, OwnListing]()
    for line, row in rows if _fits(rows, findings) else ():
        with findings.at(line):
            for own in _listings(lists, row):
                _add(found, _title(own), own)
    if changes := _listing_changes(book.listings, found):
        _announce(findings, changes)
        draft.add(OwnLists(entries=book.entries, listings=tuple(found.values())))


def _check(draft: Draft) -> Iterator[str]:
    """Name what refers to an entry that is gone, for all of these sheets."""
    if (book := draft.find(OwnLists)) is None:
        return
    if (count := len(book.entries) + len(book.listings)) > MOST_OWN:
        yield _too_many(count)
        return
    lists = book.lists
    for entry in (own.entry for own in book.entries):
        if isinstance(entry, WarriorType) and not lists.get(WarbandList, entry.warband):
            yield f"Warriors: {entry.name} needs the warband {entry.warband}."
    for modifiers in (own.modifiers for own in book.entries):
        if modifiers and not are_sound(modifiers):
            yield f"The modifiers of {modifiers.name} cannot be read."
    for own in book.listings:
        if not (warband := lists.get(WarbandList, own.warband)):
            yield f"Equipment: {own.listing.item} needs the warband {own.warband}."
        elif not lists.get(Item, own.listing.item):
            yield f"Equipment: the list of {own.warband} needs the item {own.listing.item}."
        elif not any(own.listing.list in e.equipment_lists for e in _types_of(lists, warband)):
            yield f"Equipment: no warrior of {own.warband} has the list {own.listing.list}."


LISTS = (
    _sheet("Items", Item, list_rows.ItemRow, "Items, and what each does in a fight."),
    _sheet("Skills", Skill, list_rows.SkillRow, "Skills and special rules."),
    _sheet("Spells", Spell, list_rows.SpellRow, "Spells and prayers."),
    _sheet("Warbands", WarbandList, list_rows.WarbandRow, "Warband lists."),
    _sheet("Warriors", WarriorType, list_rows.WarriorRow, "The warrior types of warbands."),
    _sheet("Hired swords", HiredSword, list_rows.HiredSwordRow, "Hired swords."),
    BookSheet(
        "Equipment",
        EquipmentRow,
        headed_by=("warband", "item"),
        instructions="What a warband's recruits may buy, besides or against its published lists.",
        current=_current_listings,
        store=_store_listings,
        check=_check,
    ),
)
PUBLISHED = (
    _published("Rulebook items", Item, list_rows.ItemRow, "Items"),
    _published("Rulebook skills", Skill, list_rows.SkillRow, "Skills"),
)
