"""The seats of the GM's warbands.

Rules know whoever acts by a player id. So each of the GM's warbands has one of its own, below 0,
with no person behind it: a seat, which any GM can take.
"""

from rules.core.document import FrozenDocument


def seat_of(warband: int) -> int:
    return -warband


def warband_at(seat: int) -> int:
    return -seat


def is_seat(player: int | None) -> bool:
    return player is not None and player < 0


class Seated(FrozenDocument):
    """The seat for which a GM's commands count, under the GM's own player id."""

    tag = "seated"
    undoable = False

    seat: int
