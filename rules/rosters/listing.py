"""Reading a sheet through the lists. They fill its gaps, and overrule nothing that it says."""

from collections.abc import Container, Iterable
from functools import cache, partial

from rules.catalogue import Lists, Recruitable, Skill, WarbandList
from rules.catalogue.counting import pieces, spelt_out
from rules.catalogue.model import COMMON_LISTS
from rules.catalogue.spelling import words
from rules.files.tables import at
from rules.rosters.sheet import Entry, Sheet
from rules.rosters.values import checked_list
from rules.warband import Warband, Warrior
from rules.warband.recognition import entry_for
from rules.warband.roster import MOST_ENTRIES
from rules.warband.trading import MOST_STASHED


def read_through(lists: Lists, sheet: Sheet, existing: Warband | None) -> None:
    """Count and spell out a sheet's items, and mark its large warriors and their skill lists."""
    faction = lists.recognise(WarbandList, sheet.faction or (existing.faction if existing else ""))
    held = set(existing.stash).union(*(w.equipment for w in existing.warriors)) if existing else ()
    read = cache(partial(_read_item, lists, faction, held))

    def items(written: Iterable[str], what: str, most: int) -> list[str]:
        return checked_list([item for each in written for item in read(each)], what, most)

    if sheet.stash is not None:
        sheet.stash = items(sheet.stash, "the stash", MOST_STASHED)
    for entry in sheet.entries:
        warrior = entry.warrior
        with at(warrior.name):
            warrior.equipment = items(warrior.equipment, "equipment", MOST_ENTRIES)
        listed = entry_for(lists, faction, warrior.kind, warrior.name, warrior.type)
        warrior.large |= bool(listed and listed.large and not entry.small)
        warrior.skill_lists = _skill_lists(lists, listed, warrior.skill_lists)


def _read_item(
    lists: Lists, faction: WarbandList | None, held: Container[str], written: str
) -> list[str]:
    """Turn `2x Dagger` into two daggers, and `lt armour` into Light Armour."""
    if (several := pieces(lists, faction, written)) != [written]:
        return several
    # A plural without a number may mean several, so it stays.
    plural = written.lower().endswith("s")
    return [written if plural or written in held else spelt_out(lists, faction, written)]


def _skill_lists(lists: Lists, listed: Recruitable | None, written: list[str]) -> list[str]:
    """Spell skill lists as the lists do. `Special` stands for those of his own warband."""
    known = {words(name): [name] for skill in lists.all(Skill) for name in skill.lists}
    if special := [n for n in (listed.skill_lists if listed else ()) if n not in COMMON_LISTS]:
        known["special",] = special
    return list(dict.fromkeys(name for each in written for name in known.get(words(each), [each])))


def fill_gaps(lists: Lists, warrior: Warrior, entry: Entry) -> None:
    """Settle what a newcomer takes from the lists, once he is recognised."""
    warrior.large &= not entry.small
    if "traits" in entry.given:  # the bot's own export, which has no gaps
        warrior.correct_traits(entry.warrior.traits, warrior.traits)
    elif not warrior.profile and (listed := warrior.entry_in(lists)):
        warrior.profile = {
            stat: max(value + warrior.changes.get(stat, 0), 0)
            for stat, value in listed.profile.items()
        }
