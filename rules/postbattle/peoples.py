"""What follows from a warrior's race and his warband's faction."""

from rules.catalogue.loading import racial_maximums
from rules.warband import STATS, Kind, Stat, Warband, Warrior
from rules.warband.traits import Faction as Faction
from rules.warband.traits import Race, Trait

_MAXIMUMS = {each.name: tuple(each.profile[stat] for stat in STATS) for each in racial_maximums()}
MAXIMUM_PROFILES: dict[Race, tuple[int, ...]] = {
    race: _MAXIMUMS[race.label] for race in Race if race is not Race.OTHER
}

_MEMBERS = {Faction.SKAVEN: Race.SKAVEN, Faction.ZEALOTS: Race.HUMAN}


def faction_of(warband: Warband) -> Faction:
    return warband.trait(Faction) or Faction.OTHER


def race_of(warband: Warband, warrior: Warrior) -> Race | None:
    """Return his own race, else his warband's. With None, no maximum applies."""
    if own := warrior.trait(Race):
        return None if own is Race.OTHER else own
    if warrior.is_hired:
        return None
    faction = faction_of(warband)
    if faction in (Faction.UNDEAD, Faction.POSSESSED):
        # Without a type he could be the vampire.
        return Race.HUMAN if warrior.type or warrior.entry else None
    shared = _MEMBERS.get(faction) or warband.trait(Race)
    return None if shared is Race.OTHER else shared


def earns_experience(warrior: Warrior) -> bool:
    return warrior.kind is not Kind.DRAMATIS_PERSONAE and Trait.NO_EXPERIENCE not in warrior.traits


def maximums_of(warband: Warband, warrior: Warrior) -> dict[Stat, int]:
    """Return the highest profile that a warrior can reach. It is empty if his race is unknown."""
    race = race_of(warband, warrior)
    if race is None:
        return {}
    maximums = dict(zip(STATS, MAXIMUM_PROFILES[race], strict=True))
    maximums["WS"] += Trait.ARENA_TRAINED in warrior.traits
    return maximums


def can_raise(warband: Warband, warrior: Warrior, stat: Stat) -> bool:
    if warrior.kind is Kind.HENCHMEN and warrior.changes.get(stat, 0) > 0:
        return False
    maximums = maximums_of(warband, warrior)
    return not maximums or stat not in warrior.profile or warrior.profile[stat] < maximums[stat]
