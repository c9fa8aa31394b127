"""What the campaign hears of ambushes."""

from rules.ambush.bidding import ambush_orders
from rules.ambush.contest import resolve_bids
from rules.ambush.settling import lapse_unlisted, late_lists
from rules.core import Family

# An Ambuscade is a battle, so the battle's own family waits for it and lists it.
FAMILY = Family(reveal=resolve_bids, close=lapse_unlisted, waiting=late_lists, orders=ambush_orders)
