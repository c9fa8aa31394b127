"""Ambushes: sealed bids for the chance to plunder another warband's treasury."""

from rules.ambush.ambuscade import ChooseTerrain
from rules.ambush.bidding import BuyPoints, PlaceBid, WithdrawBid, ambush_orders
from rules.ambush.contest import resolve_bids
from rules.ambush.informants import Benefit, Grant
from rules.ambush.model import Terrain
from rules.ambush.plunder import ListPlunder, OpenPlunder
from rules.ambush.settling import lapse_unlisted, late_lists
from rules.ambush.views import ShowAmbush
from rules.core import Family

# An Ambuscade is a battle, so the battle's own family waits for it and lists it.
FAMILY = Family(reveal=resolve_bids, close=lapse_unlisted, waiting=late_lists, orders=ambush_orders)

__all__ = [
    "FAMILY", "Benefit", "BuyPoints", "ChooseTerrain", "Grant", "ListPlunder", "OpenPlunder",
    "PlaceBid", "ShowAmbush", "Terrain", "WithdrawBid",
]  # fmt: skip
