"""The battle board: who stands where, who touches whom, and where there is room."""

from rules.mission import tables
from rules.mission.model import FRONT, MIDDLE, Mission, Place, Terrain, Unit, slot
from rules.mission.tables import Area, Force


def side_by_side(one: Area | None, other: Area | None) -> bool:
    return {one, other} in ({Area.LEFT, Area.CENTRE}, {Area.CENTRE, Area.RIGHT})


def seen_by(force: Force, unit: Unit) -> Place:
    return unit.place if unit.force is force else unit.place.mirrored


def standing_in(mission: Mission, force: Force, place: Place) -> list[Unit]:
    """Both sides' units in the slot that `force` calls `place`."""
    return [unit for unit in mission.units if seen_by(force, unit) is place]


def in_contact(one: Unit, other: Unit) -> bool:
    if not (one.in_line and other.in_line):
        return False
    here, there = one.place, seen_by(one.force, other)
    if here.area is there.area:
        return abs(here.depth - there.depth) <= 1
    # A unit that has entered an enemy front slot fights sideways, along that line.
    along_a_front = one.force is not other.force and here.depth == there.depth != MIDDLE
    return along_a_front and side_by_side(here.area, there.area)


def is_engaged(mission: Mission, unit: Unit) -> bool:
    return any(other.force is not unit.force and in_contact(unit, other) for other in mission.units)


def has_room(mission: Mission, force: Force, place: Place) -> bool:
    if place.area is None:
        return True
    there = standing_in(mission, force, place)
    if place.depth == MIDDLE:
        there = [unit for unit in there if unit.force is force]
    return len(there) < tables.UNITS_IN_A_SLOT


def vacant_areas(mission: Mission, force: Force) -> list[Area]:
    manned = {unit.place.area for unit in mission.units_of(force)}
    return [area for area in Area if area not in manned]


def line_of_retreat(mission: Mission, unit: Unit) -> Place:
    """One slot back, or further if that one is full."""
    if area := unit.place.area:
        for depth in range(unit.place.depth - 1, FRONT - 1, -1):
            if has_room(mission, unit.force, slot(area, depth)):
                return slot(area, depth)
    return Place.RESERVE


def supporter_of(mission: Mission, unit: Unit) -> Unit | None:
    helpers = (each for each in mission.units if each.supports == unit.id)
    return next((each for each in helpers if each.place is Place.RESERVE), None)


def is_taken(mission: Mission, terrain: Terrain) -> bool:
    """Whether the aggressor holds it."""
    holder = terrain.holder
    return holder is not None and mission.units[holder].force is mission.aggressor.force


def is_garrison(mission: Mission, unit: Unit) -> bool:
    manor = mission.manor
    return manor is not None and manor.holder == unit.id and not is_taken(mission, manor)


def put(mission: Mission, *moves: tuple[Unit, Place]) -> None:
    """Move units, all at once, and hand on any terrain that they leave."""
    for unit, place in moves:
        unit.place = place
        mission.middle_entered |= place.depth >= MIDDLE
    for terrain in mission.terrain:
        there = standing_in(mission, mission.aggressor.force, terrain.place)
        last = None if terrain.holder is None else mission.units[terrain.holder]
        if last not in there:
            friends = [unit for unit in there if last and unit.force is last.force]
            terrain.holder = next((unit.id for unit in friends or there), None)
    if mission.manor and not is_taken(mission, mission.manor):
        mission.turns_in_manor = 0
