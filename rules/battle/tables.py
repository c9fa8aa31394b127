"""The rulebook's scenarios and its underdog bonus."""

from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from rules.core import Draft, folded
from rules.effects import rulebook_tables, table_called


class Roles(Enum):
    NONE = auto()
    NORMAL = auto()  # of two the lower rating chooses; of more the highest defends
    FEWEST_DEFEND = auto()


class Scenario(NamedTuple):
    name: str
    roles: Roles = Roles.NONE
    extras: str | None = None  # what its players should remember for their forms


_CARRIER = "+1 XP to a warrior who ends the game holding wyrdstone."

SCENARIOS = (
    Scenario("Skirmish"),
    Scenario("Street Fight", extras="+1 XP to the game's first hero to leave by the far edge."),
    Scenario(
        "Chance Encounter",
        extras="Each side brings D3 shards, drops one per hero it loses, and takes one per enemy "
        "hero it puts out, up to what the enemy brought.",
    ),
    Scenario("Occupy", extras="The side that holds more buildings wins."),
    Scenario("Surprise Attack", Roles.NORMAL),
    Scenario(
        "Defend the Find",
        Roles.FEWEST_DEFEND,
        "1 shard per hero inside the building at the end, up to 3 a side.",
    ),
    Scenario(
        "Breakthrough",
        Roles.NORMAL,
        "+1 XP to each warrior who gets through; a henchman earns it for the group.",
    ),
    Scenario("Hidden Treasure"),
    Scenario("Wyrdstone Hunt"),
    Scenario("Street Brawl", extras="Allies may share the win."),
    Scenario("The Pool", extras=f"The pool holds D3+3 shards. {_CARRIER}"),
    Scenario(
        "Treasure Hunt",
        extras=f"D3 counters per warband, each worth a shard. {_CARRIER} Allies may share the win.",
    ),
    Scenario("Ambush!", Roles.NORMAL, f"Each defending hero starts with D3 shards. {_CARRIER}"),
    Scenario("Monster Hunt"),
    Scenario("The Wizard's Mansion"),
    Scenario("The Lost Prince"),
)

# The least gap in rating for each point of extra experience.
UNDERDOG_GAPS = (51, 76, 101, 151, 301)


def scenario_called(name: str | None) -> Scenario | None:
    return next((each for each in SCENARIOS if folded(each.name) == folded(name or "")), None)


def scenario_table(sides: int) -> str:
    return "multiplayer_scenarios" if sides > 2 else "scenarios"


def table_for(sides: int, draft: Draft | None = None) -> list[str]:
    """Return the scenarios on the table for that many warbands: the campaign's, given a draft."""
    key = scenario_table(sides)
    table = table_called(draft, key) if draft else rulebook_tables()[key]
    return list(dict.fromkeys(row.name for row in table.rows if row.name))


def underdog_bonus(rating: int, ratings: list[int]) -> int:
    """Against the opponent's rating; with three or more, against the average of all."""
    mark = Fraction(sum(ratings), len(ratings)) if len(ratings) > 2 else max(ratings)
    return sum(mark - rating >= gap for gap in UNDERDOG_GAPS)
