"""Finding an entry of any kind by its name, and who may have an item, a skill or a spell."""

from collections import defaultdict

from rules.catalogue.lists import Lists
from rules.catalogue.model import (
    Entry,
    HiredSword,
    Item,
    Listing,
    Recruitable,
    Skill,
    Spell,
    WarbandList,
    WarriorType,
)
from rules.catalogue.spelling import squashed

KINDS: tuple[type[Entry], ...] = (WarbandList, Item, Skill, HiredSword, WarriorType, Spell)


def meant_by(
    lists: Lists, typed: str, faction: WarbandList | None = None
) -> tuple[list[Entry], list[Entry]]:
    """Return the entries that a name means, and those that it is only a short form of."""
    found = [each for kind in KINDS for each in lists.candidates(kind, typed, faction)]
    exact = [e for e in found if squashed(typed) in map(squashed, (e.name, e.full_name))]
    if exact:
        return exact, [each for each in found if each not in exact]
    return found or list(lists.material_and_weapon(typed) or ()), []


def lists_with(lists: Lists, item: Item) -> dict[Listing, list[str]]:
    """Return the warbands that may buy an item at recruitment, by their terms."""
    warbands: dict[Listing, dict[str, None]] = defaultdict(dict)
    for warband in lists.all(WarbandList):
        for each in warband.equipment:
            if each.item == item.name:
                usual = each.price == item.price and not item.price_dice
                terms = each._replace(list="", price=None if usual else each.price)
                warbands[terms][warband.name] = None
    return {terms: list(names) for terms, names in warbands.items()}


def learners_of(lists: Lists, entry: Skill | Spell) -> list[Recruitable]:
    """Return the warrior types and hired swords who have a skill's list or a spell's lore."""
    everyone: list[Recruitable] = [*lists.all(WarriorType), *lists.all(HiredSword)]
    if isinstance(entry, Spell):
        return [each for each in everyone if entry.lore in each.magic]
    return [each for each in everyone if set(entry.lists).intersection(each.skill_lists)]
