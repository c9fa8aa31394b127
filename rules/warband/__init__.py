"""Warbands: rosters, ratings, purses and whose secrets they are."""

from rules.warband.approval import by_hand
from rules.warband.family import FAMILY
from rules.warband.founding import (
    CreateWarband,
    RenameWarband,
    RetireWarband,
    before_retiring,
    may_retire,
    renamed,
    retire,
)
from rules.warband.hiring import Dismiss, EditWarrior, Recruit, before_joining
from rules.warband.lookup import (
    banner_of,
    hero_names,
    own_warband,
    player_of,
    player_warbands,
    rival_names,
    warband_named,
    warband_names,
    warband_of,
    warbands,
    warrior_named,
    warrior_names,
)
from rules.warband.model import STATS, Absence, Alignment, Kind, Purse, Stat, Warband, Warrior
from rules.warband.rating import rating
from rules.warband.roster import enlist, roster_changed, strike_off
from rules.warband.secrets import announce_peeks, look_at, own_secrets, recipient_of, viewer_of
from rules.warband.treasury import before_trading, earn, purse_of, spend, take
from rules.warband.views import ShowWarband

__all__ = [
    "FAMILY", "STATS", "Absence", "Alignment", "CreateWarband", "Dismiss", "EditWarrior", "Kind",
    "Purse", "Recruit", "RenameWarband", "RetireWarband", "ShowWarband", "Stat", "Warband",
    "Warrior", "announce_peeks", "banner_of", "before_joining", "before_retiring", "before_trading",
    "by_hand", "earn", "enlist", "hero_names", "look_at", "may_retire", "own_secrets",
    "own_warband", "player_of", "player_warbands",
    "purse_of", "rating", "recipient_of", "renamed", "retire",
    "rival_names", "roster_changed", "spend", "strike_off", "take", "viewer_of", "warband_named",
    "warband_names", "warband_of", "warbands", "warrior_named", "warrior_names",
]  # fmt: skip
