"""Discovered Treasure: two to eight warbands arrive piecemeal, and the last one standing wins."""

from rules.treasure.deploying import Deploy
from rules.treasure.family import FAMILY
from rules.treasure.gathering import JoinHunt, LeaveHunt, SetVariants, ShowGroups, Split, StartHunt
from rules.treasure.lookup import HuntEvent, ShowHunt
from rules.treasure.model import Hunt
from rules.treasure.rewards import TurnCounter
from rules.treasure.turns import EndTurn, Falter
from rules.treasure.views import Ask

__all__ = [
    "FAMILY", "Ask", "Deploy", "EndTurn", "Falter", "Hunt", "HuntEvent", "JoinHunt", "LeaveHunt",
    "SetVariants", "ShowGroups", "ShowHunt", "Split", "StartHunt", "TurnCounter",
]  # fmt: skip
