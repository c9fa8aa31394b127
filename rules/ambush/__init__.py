"""Ambushes: sealed bids for the chance to plunder another warband's treasury."""

from rules.ambush.ambuscade import ChooseTerrain
from rules.ambush.bidding import BuyPoints, PlaceBid, WithdrawBid
from rules.ambush.family import FAMILY
from rules.ambush.fighting import CarryOff
from rules.ambush.informants import Benefit, Grant
from rules.ambush.model import Terrain
from rules.ambush.plunder import ListPlunder, OpenPlunder
from rules.ambush.views import ShowAmbush

__all__ = [
    "FAMILY", "Benefit", "BuyPoints", "CarryOff", "ChooseTerrain", "Grant", "ListPlunder",
    "OpenPlunder", "PlaceBid", "ShowAmbush", "Terrain", "WithdrawBid",
]  # fmt: skip
