"""The warband rating."""

from typing import NamedTuple

from rules.catalogue.loading import rulebook_hired_swords
from rules.warband.model import Kind, Warband, Warrior

ORDINARY = 5
LARGE = 20


class HiredSword(NamedTuple):
    name: str
    rating: int
    upkeep: int | None


HIRED_SWORDS = tuple(
    HiredSword(each.name, each.base_rating, each.upkeep) for each in rulebook_hired_swords()
)


def hired_sword(warrior: Warrior) -> HiredSword | None:
    """Return a hired sword's rating and upkeep, if the lists know him."""
    terms = warrior.terms if warrior.kind is Kind.HIRED_SWORD else None
    return HiredSword(warrior.entry, terms.rating, terms.upkeep) if terms else None


def base_rating(warrior: Warrior) -> int:
    if warrior.base_rating is not None:
        return warrior.base_rating
    if sword := hired_sword(warrior):
        return sword.rating
    return LARGE if warrior.large else ORDINARY


def warrior_rating(warrior: Warrior) -> int:
    return warrior.count * (base_rating(warrior) + warrior.experience)


def rating(warband: Warband) -> int:
    """Warriors who are missing a game still count."""
    return sum(warrior_rating(warrior) for warrior in warband.warriors)
