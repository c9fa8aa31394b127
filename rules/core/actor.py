"""Who gives a command, and where."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Actor:
    user: int | None
    server: int | None = None  # None in a DM, as is the channel
    channel: int | None = None
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    for_user: int | None = None  # the `player` option
    seat: int | None = None  # for which a GM's private card was made; 0 is the GM himself
    pressed: bool = False  # by a button or a menu, and so perhaps by a slip of the thumb
    from_card: bool = False  # pressed, or by a form that a card opened


CLOCK = Actor(user=None)
"""Deadlines act with a GM's rights."""
