"""Turf War's scenario tables, its rout chart and its rules for the table top."""

from enum import StrEnum
from itertools import compress

from rules.combat import Switches, rout_threshold
from rules.core import Dice, Roll
from rules.effects import Row, Table, rulebook_tables


class Ground(StrEnum):
    """How a street stood when the moves brought a brawl to it."""

    UNCONTROLLED = "uncontrolled"
    OCCUPIED = "occupied"  # by its owner
    UNOCCUPIED = "unoccupied"  # its owner has a free party next to it
    LOST = "lost"  # its owner had none, or gave it up


STREET_BRAWL = "Street Brawl"

# The rulebook's tables that pick the scenario. Where there is none, it is a Street Brawl.
_CHARTS_FOR_TWO = {
    Ground.UNCONTROLLED: "turf_uncontrolled",
    Ground.OCCUPIED: "turf_occupied",
    Ground.UNOCCUPIED: "turf_unoccupied",
}
_CHARTS_FOR_MORE = {
    Ground.UNCONTROLLED: "turf_uncontrolled_multiplayer",
    Ground.OCCUPIED: "turf_occupied_multiplayer",
}

ARRIVES_ON = 4
HIGHEST_ROUT_NUMBER = 6
STREETS_PER_DIE = 2

HOUSE_RULES = (
    "House rules",
    "• Rout by choice only when a test is due",
    "• Cover: −1 if a quarter of the body is hidden, or another enemy is in the way",
    "• Equal Initiative: both strike at once",
    "• Knocked down: falls happen at sharp edges, not at windows",
)


def chart_for(ground: Ground, warbands: int) -> str | None:
    return (_CHARTS_FOR_TWO if warbands == 2 else _CHARTS_FOR_MORE).get(ground)


def roll_scenario(
    dice: Dice, ground: Ground, warbands: int, street: str
) -> tuple[str, Roll | None]:
    """Roll on the rulebook's chart. A brawl rolls on its campaign's, with `roll_chart`."""
    if (chart := chart_for(ground, warbands)) is None:
        return STREET_BRAWL, None
    row, roll = roll_chart(dice, rulebook_tables()[chart], street)
    return row.name, roll


def roll_chart(dice: Dice, chart: Table, street: str) -> tuple[Row, Roll]:
    roll, result = chart.throw(dice, f"Scenario in {street}")
    return chart.row(result), roll


def rout_number(warriors: int, switches: Switches | None = None) -> int:
    """How many out of action bring Rout tests. The chart's last row is for any larger number."""
    return rout_threshold(min(warriors, 4 * HIGHEST_ROUT_NUMBER), switches or Switches())


def house_rules_in_force(switches: Switches) -> list[str]:
    heading, *rules = HOUSE_RULES
    on = (
        not switches.early_rout,
        switches.quarter_cover,
        switches.simultaneous,
        switches.sharp_edges,
    )
    return [heading, *compress(rules, on)] if any(on) else []
