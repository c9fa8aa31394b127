"""Raids: a warband plunders a settlement against the clock."""

from rules.raid.ending import EndRaid
from rules.raid.family import FAMILY
from rules.raid.fighting import Capture, Lose
from rules.raid.lookup import RaidEvent, ShowRaid
from rules.raid.model import Raid
from rules.raid.plunder import Burn, Search, Throw
from rules.raid.starting import StartRaid
from rules.raid.townsfolk import EndTurn, PlayTownsfolk, RollInitiative
from rules.raid.views import Ask

__all__ = [
    "FAMILY", "Ask", "Burn", "Capture", "EndRaid", "EndTurn", "Lose", "PlayTownsfolk", "Raid",
    "RaidEvent", "RollInitiative", "Search", "ShowRaid", "StartRaid", "Throw",
]  # fmt: skip
