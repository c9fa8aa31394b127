"""The raid's numbers. Its Townsfolk and Search tables are with the rulebook's."""

from rules.warband import STATS

# The counters that those two tables award.
INHABITANTS, TOWNSMEN, SEARCH = "Inhabitants", "Townsmen", "Search"
JEWELLERY, NEXT_SEARCH = "Jewellery", "Next search"

INHABITANT = dict(zip(STATS, (4, 2, 2, 3, 2, 1, 2, 1, 5), strict=True))
TOWNSMAN = dict(zip(STATS, (4, 2, 2, 3, 3, 1, 3, 1, 6), strict=True))
INHABITANT_HAS = ("Household Goods", "No Fighter")  # rows of the combat rulebook
TOWNSMAN_HAS = ("Farm Tools",)

BUILDINGS_BEYOND_D3 = 3
TURNS_BEYOND_D6 = 2
FIRE_CATCHES = 4
THROWN_FIRE_CATCHES = 6
LONGEST_THROW = 12
FIRST_REINFORCEMENT = 6
REINFORCEMENT_DICE = 3
INHABITANTS_PER_SLAVE = 3
GAMES_IN_THE_PILLORY = 2


def slaves_of(townsmen: int, inhabitants: int) -> int:
    return townsmen + inhabitants // INHABITANTS_PER_SLAVE


def traced_up_to(slaves: int, burnt: int) -> int:
    """The highest face on which D6 - slaves + burnt buildings is 1 or less; 0 if there is none."""
    return min(max(1 + slaves - burnt, 0), 6)
