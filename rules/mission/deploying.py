"""What a side can choose before the first turn: its command unit, deployment and garrison."""

import re
from collections.abc import Sequence
from itertools import product

from rules.core import Draft, Refusal, counted, listed, named, rule
from rules.mission import tables
from rules.mission.board import has_room, is_taken, put, standing_in
from rules.mission.lookup import InMission, MissionEvent, move_on, require_side, unit_named
from rules.mission.model import FRONT, Mission, Unit, slot
from rules.mission.tables import Area, Force, Troop

_INITIALS = {area[0]: area for area in Area}


def require_set_up(mission: Mission) -> None:
    if mission.turn:
        raise Refusal(
            "That is chosen before the first turn. A unit can still be moved with /mission place."
        )


class Appoint(InMission):
    tag = "mission.appoint"

    troop: str


class Appointed(MissionEvent):
    tag = "mission.appointed"

    force: Force


def name_units(units: Sequence[Unit]) -> None:
    """Name one force's units, the command unit first."""
    troops = [unit.troop for unit in units]
    for number, unit in enumerate(units):
        alone = number and troops.count(unit.troop) == 1
        unit.name = str(unit.troop) if alone else f"{unit.troop} {number or 'Command'}"


def appointable(mission: Mission) -> list[Troop]:
    """Units of one kind are alike, so it is the kind that is chosen."""
    leading = [mission.commander(force).troop for force in Force]
    return [troop for troop in tables.COMMANDERS if troop not in leading and not mission.turn]


def commanding_troop(typed: str) -> Troop:
    troop = named(typed, Troop, "kind of unit", str)
    if troop not in tables.COMMANDERS:
        why = "are mercenaries, and " if troop is Troop.KILLERS else ""
        raise Refusal(f"The {troop} {why}cannot command. Choose {listed(tables.COMMANDERS, 'or')}.")
    return troop


def give_command(mission: Mission, troop: Troop) -> None:
    """The old command unit takes the new one's place in the line."""
    units = [unit for unit in mission.units if unit.force is tables.COMMANDERS[troop]]
    other = next(unit for unit in reversed(units) if unit.troop is troop)
    units[0].troop, other.troop = troop, units[0].troop
    name_units(units)


@rule
def appoint(draft: Draft, command: Appoint) -> None:
    mission, troop = move_on(draft, command), commanding_troop(command.troop)
    force = tables.COMMANDERS[troop]
    require_side(draft, mission, force)
    require_set_up(mission)
    if troop not in appointable(mission):
        raise Refusal(f"{mission.commander(force).name} already leads the {force}.")
    give_command(mission, troop)
    draft.announce(Appointed(mission=mission, force=force))


class Deploy(InMission):
    tag = "mission.deploy"

    areas: str = ""
    side: str | None = None


class Deployed(MissionEvent):
    tag = "mission.deployed"

    force: Force


def line_units(mission: Mission, force: Force) -> list[Unit]:
    """Those that deploy in a front slot."""
    units = mission.units_of(force)
    return [
        unit for unit in units if not (unit.commands or unit.routed or unit.troop is Troop.MONKS)
    ]


def _room(mission: Mission, force: Force) -> dict[Area, int]:
    line = {unit.id for unit in line_units(mission, force)}
    return {
        area: tables.UNITS_IN_A_SLOT
        - sum(unit.id not in line for unit in standing_in(mission, force, slot(area, FRONT)))
        for area in Area
    }


def formations(mission: Mission, force: Force) -> list[tuple[Area, ...]]:
    """Each way to deploy that really differs: an area for each of `line_units`."""
    troops, room = [unit.troop for unit in line_units(mission, force)], _room(mission, force)
    if mission.turn or not troops:
        return []
    found: dict[tuple[tuple[Troop, Area], ...], tuple[Area, ...]] = {}
    for areas in product(Area, repeat=len(troops)):
        if all(areas.count(area) <= most for area, most in room.items()):
            found.setdefault(tuple(sorted(zip(troops, areas, strict=True))), areas)
    return list(found.values())


def draw_up(mission: Mission, force: Force, typed: str) -> None:
    """Deploy as `typed` says: an area, or its initial, for each unit in order."""
    units, words = line_units(mission, force), re.findall(r"[^\s,;]+", typed)
    if len(words) != len(units):
        raise Refusal(
            f"Name {counted(len(units), 'area')}, for {listed(unit.name for unit in units)} "
            "in that order, such as: left left centre centre right."
        )
    areas = [_INITIALS.get(word.lower()) or named(word, Area, "area", str) for word in words]
    for area, most in _room(mission, force).items():
        if areas.count(area) > most:
            raise Refusal(f"The {area} front has room for {most}. Send the rest elsewhere.")
    put(mission, *zip(units, (slot(area, FRONT) for area in areas), strict=True))


def deploying_force(mission: Mission, player: int, side: str | None) -> Force:
    return named(side, Force, "side", str) if side else mission.force_of(player)


@rule
def deploy(draft: Draft, command: Deploy) -> None:
    mission = move_on(draft, command)
    force = deploying_force(mission, draft.player, command.side)
    require_side(draft, mission, force)
    require_set_up(mission)
    draw_up(mission, force, command.areas)
    draft.announce(Deployed(mission=mission, force=force))


class Garrison(InMission):
    tag = "mission.garrison"

    unit: str = ""


class Garrisoned(MissionEvent):
    tag = "mission.garrisoned"

    unit: int


def garrison_choices(mission: Mission) -> list[Unit]:
    """The defenders who could take the manor over before the first turn."""
    manor = mission.manor
    if manor is None or mission.turn or is_taken(mission, manor):
        return []
    units = mission.units_of(mission.defender.force)
    return [
        unit
        for unit in units
        if unit.troop is not Troop.MONKS and not unit.routed and unit.id != manor.holder
    ]


@rule
def garrison(draft: Draft, command: Garrison) -> None:
    mission = move_on(draft, command)
    force, manor = mission.defender.force, mission.manor
    require_side(draft, mission, force)
    if manor is None:
        raise Refusal("Only a Terror mission has a manor to garrison.")
    require_set_up(mission)
    unit = unit_named(mission, command.unit)
    if unit not in garrison_choices(mission):
        raise Refusal(f"{unit.name} cannot take over the {manor.ground}. Pick another defender.")
    moves = [(unit, manor.place.mirrored)]
    if manor.holder is not None:
        # The command unit leaves no gap in the line, so the old garrison takes the free place.
        fronts = [] if unit.in_line else [slot(area, FRONT) for area in Area]
        free = (place for place in fronts if has_room(mission, force, place))
        moves.append((mission.units[manor.holder], next(free, unit.place)))
    put(mission, *moves)
    manor.holder = unit.id
    draft.announce(Garrisoned(mission=mission, unit=unit.id))
