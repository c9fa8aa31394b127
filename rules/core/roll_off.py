"""The roll-off: a D6 each, and again among those who tie."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rules.core.dice import Dice

T = TypeVar("T")


def highest_first(dice: Dice, rivals: Sequence[T], purpose: Callable[[T], str]) -> Iterator[T]:
    """Yield the rivals, winner first. A tie is rolled again only when its place is asked for."""
    if len(rivals) == 1:
        yield rivals[0]
        return
    faces = [dice.roll(purpose(rival)).total for rival in rivals]
    for high in sorted(set(faces), reverse=True):
        tied = [rival for rival, face in zip(rivals, faces, strict=True) if face == high]
        yield from highest_first(dice, tied, purpose)
