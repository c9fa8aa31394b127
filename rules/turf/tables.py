"""Turf War's scenario tables, its rout chart and its rules for the table top."""

from enum import StrEnum
from itertools import compress

from rules.combat import Switches, rout_threshold
from rules.core import Dice, Roll


class Ground(StrEnum):
    """How a street stood when the moves brought a brawl to it."""

    UNCONTROLLED = "uncontrolled"
    OCCUPIED = "occupied"  # by its owner
    UNOCCUPIED = "unoccupied"  # its owner has a free party next to it
    LOST = "lost"  # its owner had none, or gave it up


SKIRMISH, SURPRISE, CHANCE = "Skirmish", "Surprise Attack", "Chance Encounter"
STREET_BRAWL = "Street Brawl"

# By the face of a D6.
FOR_TWO = {
    Ground.UNCONTROLLED: (SKIRMISH, SKIRMISH, "Street Fight", CHANCE, "Occupy", SURPRISE),
    Ground.OCCUPIED: (SKIRMISH, SKIRMISH, "Defend the Find", "Breakthrough", "Occupy", SURPRISE),
    Ground.UNOCCUPIED: (SKIRMISH, SKIRMISH, CHANCE, CHANCE, SURPRISE, SURPRISE),
}
FOR_MORE = {
    Ground.UNCONTROLLED: (*[STREET_BRAWL] * 3, "The Pool", "The Pool", "Treasure Hunt"),
    Ground.OCCUPIED: (*[STREET_BRAWL] * 3, *["Ambush!"] * 3),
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


def roll_scenario(
    dice: Dice, ground: Ground, warbands: int, street: str
) -> tuple[str, Roll | None]:
    table = (FOR_TWO if warbands == 2 else FOR_MORE).get(ground)
    if table is None:
        return STREET_BRAWL, None
    roll = dice.roll(f"Scenario in {street}")
    return table[roll.total - 1], roll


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
