"""The warband rating."""

from typing import NamedTuple

from rules.warband.model import Kind, Warband, Warrior
from rules.warband.traits import Hireling

ORDINARY = 5
LARGE = 20


class HiredSword(NamedTuple):
    name: str
    rating: int
    upkeep: int


_TERMS = {
    Hireling.PIT_FIGHTER: (22, 15),
    Hireling.OGRE_BODYGUARD: (25, 30),
    Hireling.HALFLING_SCOUT: (5, 5),
    Hireling.WARLOCK: (16, 15),
    Hireling.FREELANCER: (21, 20),
    Hireling.ELF_RANGER: (12, 20),
    Hireling.DWARF_TROLL_SLAYER: (12, 10),
}
_SWORDS = {each: HiredSword(each.label, *terms) for each, terms in _TERMS.items()}
HIRED_SWORDS = tuple(_SWORDS.values())


def hired_sword(warrior: Warrior) -> HiredSword | None:
    """Return the rulebook's entry for a hired sword, if he is one of its seven."""
    which = warrior.trait(Hireling) if warrior.kind is Kind.HIRED_SWORD else None
    return _SWORDS[which] if which else None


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
