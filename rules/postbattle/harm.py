"""Deaths, and the injury roll of those who are not heroes."""

from rules.core import Draft, Model, Roll, Section, chronicle
from rules.warband import Kind, Warband, Warrior, strike_off

OLD_BATTLE_WOUND = "Old Battle Wound"
"""The note of a warrior who rolls a D6 before each battle, and misses it on a 1."""

DIES_UP_TO = 2


class HenchmanInjury(Model):
    name: str
    roll: Roll
    dead: bool


def injure_henchman(draft: Draft, warband: Warband, warrior: Warrior, where: str) -> HenchmanInjury:
    """Roll for one model of a group, or a hired sword. `where` names the game in the chronicle."""
    roll = draft.dice.roll(warrior.name)
    if dead := roll.total <= DIES_UP_TO:
        who = f"One of {warrior.name}" if warrior.kind is Kind.HENCHMEN else warrior.name
        chronicle(draft, Section.DEATHS, f"{who} ({warband.name}) died: {where}.")
        strike_off(draft, warband, warrior)
    return HenchmanInjury(name=warrior.name, roll=roll, dead=dead)
