"""The raid's numbers. Its Townsfolk and Search tables are with the rulebook's."""

# The counters that those two tables award.
INHABITANTS, TOWNSMEN, SEARCH = "Inhabitants", "Townsmen", "Search"
JEWELLERY, NEXT_SEARCH = "Jewellery", "Next search"

INHABITANT = {"M": 4, "WS": 2, "BS": 2, "S": 3, "T": 2, "W": 1, "I": 2, "A": 1, "Ld": 5}
TOWNSMAN = {"M": 4, "WS": 2, "BS": 2, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 6}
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
