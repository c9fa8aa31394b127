"""Discovered Treasure's numbers."""

from enum import StrEnum
from typing import NamedTuple

SCENARIO = "Discovered Treasure"
ZONES = 8  # two on each edge, numbered clockwise, so also the most warbands
EDGES = ("north", "east", "south", "west")


def edge_of(zone: int) -> str:
    return EDGES[(zone - 1) // 2]


def reinforcements_need(turn: int, fast: bool) -> int | None:
    """The lowest D6 that brings a group on in this turn; None if there is no roll."""
    if fast:
        return max(6 - turn, 1)
    return 4 if turn > 1 else None


class Face(StrEnum):
    """What is under a counter."""

    WYRDSTONE = "wyrdstone"
    ARTEFACT = "artefact"
    GEMS = "gems"
    WEAPONS = "weapons"
    CHAOS_BEAST = "chaos_beast"
    DIRE_WOLF = "dire_wolf"


COUNTERS = (
    Face.WYRDSTONE,
    Face.ARTEFACT,
    *[Face.GEMS] * 2,
    *[Face.WEAPONS] * 2,
    *[Face.CHAOS_BEAST] * 2,
    *[Face.DIRE_WOLF] * 2,
)
GOLD_PER_GEM_PIP = 5


class Amount(NamedTuple):
    name: str
    sides: int
    times: int = 1


AMOUNTS = {Face.WYRDSTONE: Amount("Shards", 3), Face.GEMS: Amount("Gems", 6, GOLD_PER_GEM_PIP)}


class Monster(NamedTuple):
    name: str
    profile: tuple[int, ...]  # M WS BS S T W I A Ld
    rules: str


MONSTERS = {
    Face.CHAOS_BEAST: Monster(
        "Chaos Beast", (6, 4, 0, 4, 3, 1, 4, 1, 5), "It fights as a Warhound."
    ),
    Face.DIRE_WOLF: Monster(
        "Dire Wolf",
        (9, 3, 0, 4, 3, 1, 2, 1, 4),
        "Two attacks on the charge. It causes fear, cannot run, ignores psychology and poison, "
        "and is knocked down instead of stunned.",
    ),
}
MONSTERS_HAVE = {  # rows of the combat rulebook
    Face.CHAOS_BEAST: ("Animal",),
    Face.DIRE_WOLF: (
        "Animal", "Undead", "Charge", "Fear", "No Pain", "Immune to Psychology", "Immune to Poison",
    ),
}  # fmt: skip
