from itertools import product

from rules.core import Dice


def typed(*faces):
    """Dice for a table function that fail the test if it rolls more than these."""

    def no_more(*_):
        raise AssertionError(f"rolled more than {faces}")

    return Dice(no_more, no_more, faces)


def every_roll(count, sides=6):
    return product(range(1, sides + 1), repeat=count)
