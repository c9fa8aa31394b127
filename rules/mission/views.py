"""Looking at a mission, and the suggestions for its commands."""

from rules.core import Draft, Event, Query, folded, rule
from rules.mission.combat import possible_outcomes
from rules.mission.deploying import (
    appointable,
    deploying_force,
    formations,
    garrison_choices,
    require_set_up,
)
from rules.mission.ending import is_unplayed_solo, may_abandon
from rules.mission.lookup import (
    AboutMission,
    MissionEvent,
    ShowBoard,
    find_mission,
    require_either_side,
    unit_named,
)
from rules.mission.model import Mission, Unit
from rules.mission.orders import Verb, legal_orders
from rules.mission.placing import destinations
from rules.mission.tables import Force


class BoardShown(MissionEvent):
    tag = "mission.board_shown"

    words: bool | None = None


@rule
def show_board(draft: Draft, command: ShowBoard) -> None:
    id = command.mission  # a button also shows how a finished mission ended
    mission = find_mission(draft, command) if id is None else draft.get(Mission, id)
    draft.tell(BoardShown(mission=mission, words=command.words))


class ShowSetUp(AboutMission, Query):
    tag = "mission.set_up"


class SetUpShown(MissionEvent):
    tag = "mission.set_up_shown"

    forces: list[Force]


@rule
def show_set_up(draft: Draft, command: ShowSetUp) -> None:
    mission = find_mission(draft, command)
    if not draft.is_gm:
        require_either_side(draft, mission)
    require_set_up(mission)
    own = [side.force for side in mission.sides if side.player == draft.player]
    draft.tell(SetUpShown(mission=mission, forces=own or list(Force)))


class ShowRules(Query):
    tag = "mission.rules"


class RulesShown(Event):
    tag = "mission.rules_shown"


@rule
def show_rules(draft: Draft, command: ShowRules) -> None:
    draft.tell(RulesShown())


class ShowMore(AboutMission, Query):
    """This mission's rules in brief, and the rarer things that this player can do."""

    tag = "mission.more"

    unit: str | None = None  # one that is about to be placed by hand


class MoreShown(MissionEvent):
    tag = "mission.more_shown"

    placeable: list[int]
    concedes: Force | None
    may_abandon: bool
    may_pass: bool = False  # markers, while the enemy acts


class PlacesOffered(MissionEvent):
    tag = "mission.places_offered"

    unit: int
    places: list[str]


@rule
def show_more(draft: Draft, command: ShowMore) -> None:
    mission = find_mission(draft, command)
    if command.unit:
        unit = unit_named(mission, command.unit)
        draft.tell(PlacesOffered(mission=mission, unit=unit.id, places=destinations(mission, unit)))
        return
    has_a_say = draft.is_gm or draft.player in mission.players
    may_concede = has_a_say and not is_unplayed_solo(mission)
    is_aggressor = draft.is_gm or draft.player == mission.aggressor.player
    draft.tell(
        MoreShown(
            mission=mission,
            placeable=[unit.id for unit in _placeable(draft, mission)],
            concedes=mission.force_of(draft.player) if may_concede else None,
            may_abandon=may_abandon(draft, mission),
            may_pass=is_aggressor and mission.active is mission.defender,
        )
    )


def _placeable(draft: Draft, mission: Mission) -> list[Unit]:
    return [
        unit
        for unit in mission.units
        if (draft.is_gm or mission.side(unit.force).player == draft.player)
        and destinations(mission, unit)
    ]


def _meant(draft: Draft, battle: str) -> Mission:
    return find_mission(draft, AboutMission(battle=battle))


def able_units(verb: Verb, draft: Draft, battle: str) -> list[str]:
    mission = _meant(draft, battle)
    return [mission.units[order.unit].name for order in legal_orders(mission) if order.verb is verb]


def aims(verb: Verb, draft: Draft, battle: str, unit: str = "") -> list[str]:
    """The places or units that such an order can be aimed at; by `unit`, once that is filled in."""
    mission = _meant(draft, battle)
    return [
        str(order.to) if verb is Verb.MOVE else mission.units[order.target].name
        for order in legal_orders(mission)
        if order.verb is verb and folded(unit) in ("", folded(mission.units[order.unit].name))
    ]


def outcome_names(draft: Draft, battle: str) -> list[str]:
    mission = _meant(draft, battle)
    outcomes = possible_outcomes(mission, mission.combat) if mission.combat else []
    return [str(outcome.name) for outcome in outcomes]


def commander_names(draft: Draft, battle: str) -> list[str]:
    return list(map(str, appointable(_meant(draft, battle))))


def formation_names(draft: Draft, battle: str, side: str) -> list[str]:
    mission = _meant(draft, battle)
    return list(map(" ".join, formations(mission, deploying_force(mission, draft.player, side))))


def garrison_names(draft: Draft, battle: str) -> list[str]:
    return [unit.name for unit in garrison_choices(_meant(draft, battle))]


def placeable_names(draft: Draft, battle: str) -> list[str]:
    return [unit.name for unit in _placeable(draft, _meant(draft, battle))]


def destination_names(draft: Draft, battle: str, unit: str) -> list[str]:
    mission = _meant(draft, battle)
    return destinations(mission, unit_named(mission, unit))
