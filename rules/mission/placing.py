"""Placing a unit by hand, for whatever the rules leave to the players."""

from rules.core import Draft, Refusal, named, rule
from rules.mission.board import put
from rules.mission.lookup import (
    InMission,
    MissionEvent,
    move_on,
    require_no_combat,
    require_side,
    unit_named,
)
from rules.mission.model import SLOTS, Mission, Place, Unit
from rules.mission.orders import against_crowding
from rules.mission.tables import Troop

ROUTED = "routed"
DESTINATIONS = (*SLOTS, Place.RESERVE, ROUTED, Place.ELIMINATED)


class PlaceUnit(InMission):
    tag = "mission.place"

    unit: str
    to: str = ""


class Placed(MissionEvent):
    tag = "mission.placed"

    unit: int
    was: str
    now: str


def _whereabouts(unit: Unit) -> str:
    return ROUTED if unit.routed else unit.place


def _objection(mission: Mission, unit: Unit, to: str) -> str | None:
    if unit.troop is Troop.MONKS:
        return "The monks stay in reserve for the whole game."
    if unit.place is Place.AWAY:
        return f"{unit.name} has left the board with a marker, and does not come back."
    if to == _whereabouts(unit):
        return f"{unit.name} is already there. Name another place."
    return None if to == ROUTED else against_crowding(mission, unit.force, Place(to))


def destinations(mission: Mission, unit: Unit) -> list[str]:
    """Where a unit can be put by hand."""
    if mission.combat:
        return []
    return [str(to) for to in DESTINATIONS if not _objection(mission, unit, to)]


@rule
def place_unit(draft: Draft, command: PlaceUnit) -> None:
    mission = move_on(draft, command)
    unit = unit_named(mission, command.unit)
    require_side(draft, mission, unit.force)
    require_no_combat(mission)
    was, to = _whereabouts(unit), named(command.to, DESTINATIONS, "place", str)
    if reason := _objection(mission, unit, to):
        raise Refusal(reason)
    unit.routed = to == ROUTED
    put(mission, (unit, Place.RESERVE if unit.routed else Place(to)))
    draft.announce(Placed(mission=mission, unit=unit.id, was=was, now=to))
