"""Making a warband's public roster match a sheet, and saying what that changed."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.catalogue import lists_of
from rules.core import Draft, counted, folded
from rules.rosters.listing import fill_gaps
from rules.rosters.sheet import Entry, Sheet
from rules.warband import Kind, Warband, Warrior, renamed, roster_changed, warbands
from rules.warband.approval import follow_warband_rename
from rules.warband.correcting import labels_of
from rules.warband.founding import free_warband_name
from rules.warband.hatred import link_hatreds, whom
from rules.warband.listed import recognise
from rules.warband.roster import in_words, require_room


def update(draft: Draft, warband: Warband, sheet: Sheet) -> list[str]:
    """What a file cannot say (missed games, captivity, slaves, points) is left as it is."""
    old_name = warband.name
    if sheet.name not in ("", old_name):
        link_hatreds(draft, *warbands(draft))
    changes = [*_update_warband(draft, warband, sheet), *_update_warriors(draft, warband, sheet)]
    link_hatreds(draft, warband)
    require_room(warband, 0)
    changes += _settle_leader(warband, sheet)
    # Once, on the finished roster: a listener must not see a warband that is half rebuilt.
    roster_changed(draft, warband)
    if warband.name != old_name:
        follow_warband_rename(draft, warband, old_name)
        renamed(draft, warband)
    return changes


def _update_warband(draft: Draft, warband: Warband, sheet: Sheet) -> Iterator[str]:
    given = {
        "name": free_warband_name(draft, sheet.name, warband) if sheet.name else None,
        "faction": sheet.faction or None,
        "alignment": sheet.alignment,
        "wyrdstone": sheet.wyrdstone,
        "stash": sheet.stash,
        "notes": sheet.notes,
    }
    before = warband.model_copy(deep=True)
    for field, value in given.items():
        if value is not None and (change := _set(warband, field, value)):
            yield f"{change[0].upper()}{change[1:]}."
    warband.recognise_changes(lists_of(draft), before)
    if sheet.traits is not None:
        warband.items = sheet.items
        # A cell left as it was exported does not overrule new words; a new warband has no words.
        if sheet.traits != before.traits or not before.warriors:
            warband.traits = sheet.traits
    if change := _difference("Traits", labels_of(draft, before), labels_of(draft, warband)):
        yield f"{change}."
    if warband.items != before.items:
        yield "The traits of items follow the file."


def _update_warriors(draft: Draft, warband: Warband, sheet: Sheet) -> Iterator[str]:
    others = {folded(warrior.name): warrior for warrior in warband.warriors}
    staying = {folded(entry.warrior.name) for entry in sheet.entries}.union(sheet.unread)
    for name in [name for name in others if name not in staying]:  # first, so nobody misses it
        yield f"Leaves: {describe(others.pop(name))}."
    warband.warriors = []
    for entry in sheet.entries:
        if warrior := others.pop(folded(entry.warrior.name), None):
            if changes := _update_warrior(draft, warband, warrior, entry):
                yield f"{warrior.name}: {'; '.join(changes)}."
        else:
            warband.last_warrior += 1
            warrior = entry.warrior.model_copy(update={"id": warband.last_warrior}, deep=True)
            recognise(draft, warband, warrior)
            fill_gaps(lists_of(draft), warrior, entry)
            yield f"Joins: {describe(warrior)}."
        warband.warriors.append(warrior)
    warband.warriors += others.values()


def _update_warrior(draft: Draft, warband: Warband, warrior: Warrior, entry: Entry) -> list[str]:
    # Whoever is no longer a group is one model, also where the file has no counts.
    single = ["count"] if entry.warrior.kind is not Kind.HENCHMEN else []
    fields = dict.fromkeys(["name", *entry.given, *single])
    before = warrior.model_copy(deep=True)
    changes = [
        _set(warrior, field, getattr(entry.warrior, field))
        for field in fields
        if field not in ("traits", "hatreds")
    ]
    recognise(draft, warband, warrior, before)
    warrior.large &= not entry.small
    _update_traits(draft, warrior, before, entry)
    changes.append(_difference("traits", labels_of(draft, before), labels_of(draft, warrior)))
    del warrior.absences[warrior.count :]
    return list(filter(None, changes))


def _update_traits(draft: Draft, warrior: Warrior, before: Warrior, entry: Entry) -> None:
    """Where the file lists other traits than he had, its list wins."""
    if "traits" in entry.given:
        warrior.hatreds = []
        if entry.warrior.traits != before.traits:
            warrior.correct_traits(entry.warrior.traits, before.traits)
    linked = {folded(whom(draft, hatred)): hatred for hatred in before.hatreds}
    for hatred in entry.warrior.hatreds:
        warrior.hate(linked.get(folded(hatred.words), hatred))


def _set(owner: Warband | Warrior, field: str, new: Any) -> str:
    """Set a field, and return the difference in words, if there is one."""
    old = getattr(owner, field)
    if field == "notes":  # the bot writes injuries there, so a file only adds to them
        new = old + [note for note in new if note not in old]
    elif isinstance(new, dict):
        new = old | new
    setattr(owner, field, new)
    return _difference(field, old, new)


def _difference(field: str, old: Any, new: Any) -> str:
    if isinstance(new, dict):
        parts = [
            f"{stat} {old[stat]} → {value}" if stat in old else f"{stat}{value}"
            for stat, value in new.items()
            if old.get(stat) != value
        ]
    elif isinstance(new, list):
        parts = [f"+{entry}" for entry in (Counter(new) - Counter(old)).elements()]
        parts += [f"−{entry}" for entry in (Counter(old) - Counter(new)).elements()]
    else:
        parts = [f"{in_words(old)} → {in_words(new)}"] if old != new else []
    return f"{field.replace('_', ' ')} {', '.join(parts)}" if parts else ""


def _settle_leader(warband: Warband, sheet: Sheet) -> list[str]:
    """The hero whom the file names, else the present leader, else the first hero."""
    named = {entry.warrior.name for entry in sheet.entries if entry.leads}
    leader = max(
        warband.of_kind(Kind.HERO),
        key=lambda hero: (hero.name in named, hero.id == warband.leader),
        default=None,
    )
    before, warband.leader = warband.leader, leader.id if leader else None
    return [f"{leader.name} leads the warband."] if leader and leader.id != before else []


def describe(warrior: Warrior) -> str:
    """`The Lads (3 henchmen, Warrior, 4 XP)`."""
    kind = in_words(warrior.kind)
    if warrior.kind is Kind.HENCHMEN:
        kind = counted(warrior.count, "henchman", "henchmen")
    facts = [kind, warrior.type, "large" * warrior.large, f"{warrior.experience} XP"]
    return f"{warrior.name} ({', '.join(filter(None, facts))})"
