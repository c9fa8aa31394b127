"""The raid's tables and numbers."""

from enum import StrEnum
from typing import NamedTuple


class Townsfolk(NamedTuple):
    inhabitant_dice: int
    townsman_dice: int
    search_modifier: int


TOWNSFOLK = {
    1: Townsfolk(3, 0, +2),
    2: Townsfolk(2, 1, +1),
    3: Townsfolk(2, 2, 0),
    4: Townsfolk(2, 2, 0),
    5: Townsfolk(1, 2, -1),
    6: Townsfolk(0, 3, -2),
}

INHABITANT = {"M": 4, "WS": 2, "BS": 2, "S": 3, "T": 2, "W": 1, "I": 2, "A": 1, "Ld": 5}
TOWNSMAN = {"M": 4, "WS": 2, "BS": 2, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 6}

BUILDINGS_BEYOND_D3 = 3
TURNS_BEYOND_D6 = 2
FIRE_CATCHES = 4
THROWN_FIRE_CATCHES = 6
LONGEST_THROW = 12
FIRST_REINFORCEMENT = 6
REINFORCEMENT_DICE = 3
INHABITANTS_PER_SLAVE = 3
GAMES_IN_THE_PILLORY = 2


class Find(StrEnum):
    NOTHING = "nothing"
    JUNK = "junk"  # worthless, but the next search is at +1
    TRINKETS = "trinkets"
    BUREAU = "bureau"
    CHEST = "chest"


FINDS = {2: Find.NOTHING, 3: Find.JUNK, 4: Find.TRINKETS, 5: Find.BUREAU, 6: Find.CHEST}
JEWELLERY_DICE = {Find.BUREAU: 1, Find.CHEST: 2}


def find_of(face: int, modifier: int) -> Find:
    return Find.NOTHING if face == 1 else FINDS[min(max(face + modifier, 2), 6)]


def slaves_of(townsmen: int, inhabitants: int) -> int:
    return townsmen + inhabitants // INHABITANTS_PER_SLAVE


def traced_up_to(slaves: int, burnt: int) -> int:
    """The highest face on which D6 - slaves + burnt buildings is 1 or less; 0 if there is none."""
    return min(max(1 + slaves - burnt, 0), 6)
