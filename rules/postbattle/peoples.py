"""What follows from a warrior's race and his warband's faction."""

from rules.warband import STATS, Kind, Stat, Warband, Warrior
from rules.warband.traits import Faction as Faction
from rules.warband.traits import Race, Trait

MAXIMUM_PROFILES = {
    Race.POSSESSED: (6, 8, 0, 6, 6, 4, 7, 5, 10),
    Race.VAMPIRE: (6, 8, 6, 7, 6, 4, 9, 4, 10),
    Race.GHOUL: (5, 5, 2, 4, 5, 3, 5, 5, 7),
    Race.OGRE: (6, 6, 5, 5, 5, 5, 6, 5, 9),
    Race.HALFLING: (4, 5, 7, 3, 3, 3, 9, 4, 10),
    Race.ELF: (5, 7, 7, 4, 4, 3, 9, 4, 10),
    Race.DWARF: (3, 7, 6, 4, 5, 3, 5, 4, 10),
    Race.GOBLIN: (4, 5, 6, 4, 4, 3, 6, 4, 7),
    Race.ORC: (4, 6, 6, 4, 5, 3, 5, 4, 9),
    Race.SKAVEN: (6, 6, 6, 4, 4, 3, 7, 4, 7),
    Race.HUMAN: (4, 6, 6, 4, 4, 3, 6, 4, 9),
}

_MEMBERS = {Faction.SKAVEN: Race.SKAVEN, Faction.ZEALOTS: Race.HUMAN}
ARENA_TRAINED = Trait.ARENA_TRAINED.note


def faction_of(warband: Warband) -> Faction:
    return warband.trait(Faction) or Faction.OTHER


def race_of(warband: Warband, warrior: Warrior) -> Race | None:
    """Return his own race, else his warband's. With None, no maximum applies."""
    if own := warrior.trait(Race):
        return None if own is Race.OTHER else own
    if warrior.kind in (Kind.HIRED_SWORD, Kind.DRAMATIS_PERSONAE):
        return None
    faction = faction_of(warband)
    if faction in (Faction.UNDEAD, Faction.POSSESSED):
        return Race.HUMAN if warrior.type else None  # without a type he could be the vampire
    shared = _MEMBERS.get(faction) or warband.trait(Race)
    return None if shared is Race.OTHER else shared


def earns_experience(warrior: Warrior) -> bool:
    return warrior.kind is not Kind.DRAMATIS_PERSONAE and Trait.NO_EXPERIENCE not in warrior.traits


def can_raise(warband: Warband, warrior: Warrior, stat: Stat) -> bool:
    if warrior.kind is Kind.HENCHMEN and warrior.changes.get(stat, 0) > 0:
        return False
    race = race_of(warband, warrior)
    if race is None or stat not in warrior.profile:
        return True
    trained = stat == "WS" and Trait.ARENA_TRAINED in warrior.traits
    return warrior.profile[stat] < MAXIMUM_PROFILES[race][STATS.index(stat)] + trained
