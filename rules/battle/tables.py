"""The tables that pick a scenario, and the underdog bonus."""

from fractions import Fraction

from rules.battle.scenarios import Roles, Scenario, rulebook_scenarios, scenario_called
from rules.core import Draft
from rules.effects import rulebook_tables, table_called

__all__ = [
    "SCENARIOS", "UNDERDOG_GAPS", "Roles", "Scenario", "lone_underdog_bonus", "scenario_called",
    "scenario_table", "table_for", "underdog_bonus",
]  # fmt: skip

SCENARIOS = tuple(rulebook_scenarios().values())

# The least gap in rating for each point of extra experience.
UNDERDOG_GAPS = (51, 76, 101, 151, 301)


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


def lone_underdog_bonus(rating: int, ratings: list[int]) -> int:
    """Only the lowest rating has one, by its gap to the second lowest."""
    return underdog_bonus(rating, sorted(ratings)[:2])
