"""The warband rating."""

from typing import NamedTuple

from rules.core import folded
from rules.warband.model import Kind, Warband, Warrior

ORDINARY = 5
LARGE = 20


class HiredSword(NamedTuple):
    name: str
    rating: int
    upkeep: int


HIRED_SWORDS = (
    HiredSword("Pit Fighter", 22, 15),
    HiredSword("Ogre Bodyguard", 25, 30),
    HiredSword("Halfling Scout", 5, 5),
    HiredSword("Warlock", 16, 15),
    HiredSword("Freelancer", 21, 20),
    HiredSword("Elf Ranger", 12, 20),
    HiredSword("Dwarf Troll Slayer", 12, 10),
)


def hired_sword(warrior: Warrior) -> HiredSword | None:
    """The rulebook's entry for a hired sword, known by his type or else his name."""
    if warrior.kind is not Kind.HIRED_SWORD:
        return None
    called = folded(warrior.type or warrior.name)
    return next((sword for sword in HIRED_SWORDS if folded(sword.name) == called), None)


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
