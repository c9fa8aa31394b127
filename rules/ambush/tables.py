"""The numbers of an ambush."""

COST_DIE = 3  # the sides of a success's die
LOSES_A_POINT = 3  # or less, on a failure's D6
FEWEST_TO_HALVE = 2  # points; a failure with fewer rolls instead
