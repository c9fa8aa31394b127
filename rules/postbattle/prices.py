"""What wyrdstone fetches, and what hired swords cost to keep."""

from rules.warband import Kind, Warband, Warrior
from rules.warband.rating import hired_sword

# For the whole lot. A row for each number of shards; columns for 1-3 warriors, 4-6 and so on.
WYRDSTONE_PRICES = (
    (45, 40, 35, 30, 30, 25),
    (60, 55, 50, 45, 40, 35),
    (75, 70, 65, 60, 55, 50),
    (90, 80, 70, 65, 60, 55),
    (110, 100, 90, 80, 70, 65),
    (120, 110, 100, 90, 80, 70),
    (145, 130, 120, 110, 100, 90),
    (155, 140, 130, 120, 110, 100),
)
BIGGEST_LOT = len(WYRDSTONE_PRICES)  # more shards fetch no more


def mouths(warband: Warband) -> int:
    """The warriors who count for the price."""
    return sum(warrior.count for warrior in warband.of_kind(Kind.HERO, Kind.HENCHMEN))


def wyrdstone_price(shards: int, warriors: int) -> int:
    prices = WYRDSTONE_PRICES[min(shards, BIGGEST_LOT) - 1]
    return prices[min(max(warriors - 1, 0) // 3, len(prices) - 1)]


def upkeep_of(warrior: Warrior) -> int | None:
    """None if it was never entered and the rulebook does not know him."""
    if warrior.upkeep is not None:
        return warrior.upkeep
    sword = hired_sword(warrior)
    return sword.upkeep if sword else None
