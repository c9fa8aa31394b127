"""Each family's `tests/rules/<name>/story.py`, for the tests that go through all of them.

`story(game)` yields the (actor, command) steps of one whole game, after `founding_three`.
`typed(pick)` yields commands that anybody might type at any time, made from a `Pick`.
"""

from importlib import import_module
from random import Random
from typing import NamedTuple

from rules.families import GAMES

STORIES = {
    name: import_module(f"tests.rules.{name}.story")
    for name in ("battle", "fight", "meeting", "book", *GAMES, "warband")
}


class Pick(NamedTuple):
    """Random values for a command's options."""

    random: Random
    warband: str
    warrior: str
    number: int  # 1 to 6
    dice: str | None
