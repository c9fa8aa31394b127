"""What the tables need to know of a warband or a warrior, read from the words on its roster."""

import re
from enum import Enum

from rules.core import folded
from rules.warband import STATS, Kind, Stat, Warband, Warrior

NO_EXPERIENCE = "Gains no experience"
ARENA_TRAINED = "Arena manual: Combat skills and +1 to maximum WS"


class Faction(Enum):
    """Those that some result treats differently, with the words that they are known by."""

    SKAVEN = "skaven|eshin"
    UNDEAD = "undead"
    POSSESSED = "possessed"
    ZEALOTS = "witch ?hunter|sisters|sisterhood"
    OTHER = ""


MAXIMUM_PROFILES = {
    "possessed": (6, 8, 0, 6, 6, 4, 7, 5, 10),
    "vampire": (6, 8, 6, 7, 6, 4, 9, 4, 10),
    "ghoul": (5, 5, 2, 4, 5, 3, 5, 5, 7),
    "ogre": (6, 6, 5, 5, 5, 5, 6, 5, 9),
    "halfling": (4, 5, 7, 3, 3, 3, 9, 4, 10),
    "elf": (5, 7, 7, 4, 4, 3, 9, 4, 10),
    "dwarf": (3, 7, 6, 4, 5, 3, 5, 4, 10),
    "goblin": (4, 5, 6, 4, 4, 3, 6, 4, 7),
    "orc": (4, 6, 6, 4, 5, 3, 5, 4, 9),
    "skaven": (6, 6, 6, 4, 4, 3, 7, 4, 7),
    "human": (4, 6, 6, 4, 4, 3, 6, 4, 9),
}

# The race of a warband's ordinary members.
_RACE_OF_FACTION = {
    Faction.SKAVEN.value: "skaven",
    "dwar[fv]": "dwarf",
    "el(f|ves|ven)": "elf",
    "orc": "orc",
    "goblin": "goblin",
    "halfling": "halfling",
    "human|mercenar|reikland|middenheim|marienburg": "human",
    Faction.ZEALOTS.value: "human",
}
_HUMAN_HIRED_SWORDS = "pit fighter|warlock|freelancer"
_NEVER_LEARN = r"(war ?hounds?|dire wol(f|ves)|zombies?)\b(?! [a-z]{3})"  # not Zombie Hunters


def _mentions(text: str, words: str) -> bool:
    return bool(re.search(rf"\b(?:{words})", folded(text)))


def is_a(warrior: Warrior, words: str) -> bool:
    return _mentions(warrior.type or warrior.name, words)


def faction_of(warband: Warband) -> Faction:
    known = (each for each in Faction if _mentions(warband.faction, each.value))
    return next(known, Faction.OTHER)


def race_of(warband: Warband, warrior: Warrior) -> str | None:
    """None where the roster does not say, and then no maximum applies."""
    hired = warrior.kind in (Kind.HIRED_SWORD, Kind.DRAMATIS_PERSONAE)
    stated = warrior.race or warrior.type or warrior.name * hired
    for race in MAXIMUM_PROFILES:
        if _mentions(stated, rf"{race}s?\b"):
            return race
    if warrior.race:
        return None
    if hired:
        return "human" if is_a(warrior, _HUMAN_HIRED_SWORDS) else None
    if faction_of(warband) in (Faction.UNDEAD, Faction.POSSESSED):
        return "human" if warrior.type else None  # without a type he could be the vampire
    races = (race for words, race in _RACE_OF_FACTION.items() if _mentions(warband.faction, words))
    return next(races, None)


def earns_experience(warrior: Warrior) -> bool:
    if warrior.kind is Kind.DRAMATIS_PERSONAE or NO_EXPERIENCE in warrior.notes:
        return False
    return not (warrior.kind is Kind.HENCHMEN and is_a(warrior, _NEVER_LEARN))


def can_raise(warband: Warband, warrior: Warrior, stat: Stat) -> bool:
    if warrior.kind is Kind.HENCHMEN and warrior.changes.get(stat, 0) > 0:
        return False
    race = race_of(warband, warrior)
    if race is None or stat not in warrior.profile:
        return True
    trained = stat == "WS" and ARENA_TRAINED in warrior.notes
    return warrior.profile[stat] < MAXIMUM_PROFILES[race][STATS.index(stat)] + trained
