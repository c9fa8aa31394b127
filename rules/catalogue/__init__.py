"""The Mordheim lists as names and numbers, and recognising a typed name in them.

Rules start from `lists_of(draft)`:

    lists = lists_of(draft)
    faction = lists.recognise(WarbandList, warband.faction)
    captain = lists.require(WarriorType, "captain", faction)
"""

from rules.catalogue.lists import Lists
from rules.catalogue.loading import published_lists
from rules.catalogue.model import (
    Category,
    Entry,
    HiredSword,
    Item,
    Listing,
    Maximums,
    Recruitable,
    Skill,
    Spell,
    WarbandList,
    WarriorType,
)
from rules.catalogue.own import lists_of

__all__ = [
    "Category", "Entry", "HiredSword", "Item", "Listing", "Lists", "Maximums", "Recruitable",
    "Skill", "Spell", "WarbandList", "WarriorType", "lists_of", "published_lists",
]  # fmt: skip
