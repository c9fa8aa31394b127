"""The turn: both sides roll, the aggressor acts, the defender acts, and victory is judged."""

from rules.core import Draft, Refusal, Roll, Rolling, Route, counted, rule
from rules.core.event import Summons
from rules.mission import tables
from rules.mission.acting import do_leaders_duty
from rules.mission.board import is_taken
from rules.mission.ending import finish
from rules.mission.lookup import (
    InMission,
    MissionEvent,
    move_on,
    offer_to_show,
    require_either_side,
    require_no_combat,
    require_side,
)
from rules.mission.model import MIDDLE, Mission, Place, slot
from rules.mission.orders import leaders_duty, must_go_on, spare_leader_actions
from rules.mission.tables import Force, Weather
from rules.mission.victory import is_decided, judge


class EndTurn(InMission, Rolling):
    """Begin the battle, or end the acting side's part of a turn."""

    tag = "mission.turn"


class Conclude(InMission):
    """End the turn for both sides, once nothing can change the result."""

    tag = "mission.conclude"


class TurnBegan(MissionEvent):
    tag = "mission.turn_began"

    rolls: list[Roll]
    weather_before: Weather
    picked_up_by: list[int]  # at the end of the turn before

    def summons(self) -> Summons:
        return [self.mission.active.player]


class HandedOver(MissionEvent):
    tag = "mission.handed_over"

    leader_went_to: Place | None = None

    def summons(self) -> Summons:
        return [self.mission.active.player]


class HourReported(MissionEvent):
    tag = "mission.hour_reported"
    route = Route.POST


@rule
def end_turn(draft: Draft, command: EndTurn) -> None:
    mission = move_on(draft, command)
    if not mission.turn:
        require_either_side(draft, mission)
        _begin_turn(draft, mission, [])
        return
    require_side(draft, mission, mission.acting)
    _require_actions_spent(mission)
    mission.active.actions = 0
    if mission.active is mission.aggressor:
        if command.dice:
            raise Refusal("Both sides rolled when this turn began, so send it again without dice.")
        _activate(mission, mission.defender.force)
        # Whoever types the commands types that move too.
        went = do_leaders_duty(draft, mission) if draft.actor.from_card else None
        draft.announce(HandedOver(mission=mission, leader_went_to=went))
    else:
        _close_turn(draft, mission)


@rule
def conclude(draft: Draft, command: Conclude) -> None:
    mission = move_on(draft, command)
    require_either_side(draft, mission)
    require_no_combat(mission)
    if not is_decided(mission):
        raise Refusal(
            "The result can still change. Play on, or /mission concede.", offer_to_show(mission)
        )
    _close_turn(draft, mission)


def _close_turn(draft: Draft, mission: Mission) -> None:
    picked_up_by = _pick_up_markers(mission)
    if mission.manor and is_taken(mission, mission.manor):
        mission.turns_in_manor += 1
    mission.quiet_turns = 0 if mission.middle_entered else mission.quiet_turns + 1
    if mission.turn % tables.TURNS_IN_AN_HOUR == 0:
        draft.announce(HourReported(mission=mission.model_copy(deep=True)))
    if verdict := judge(mission):
        finish(draft, mission, verdict)
    else:
        _begin_turn(draft, mission, picked_up_by)


def _require_actions_spent(mission: Mission) -> None:
    require_no_combat(mission)
    if not must_go_on(mission):
        return
    if leaders_duty(mission):
        raise Refusal(
            "Your command unit must first move into the vacant front slot.", offer_to_show(mission)
        )
    actions = mission.active.actions
    raise Refusal(
        f"The {mission.acting} have {counted(actions, 'action')} left, and must spend "
        f"{actions - spare_leader_actions(mission)} more before the turn can end. "
        "Give an order from the board's menus.",
        offer_to_show(mission),
    )


def _pick_up_markers(mission: Mission) -> list[int]:
    carriers = []
    for marker in mission.markers:
        for unit in mission.units_of(mission.aggressor.force):
            if marker.carrier is None and unit.place is slot(marker.area, MIDDLE):
                marker.carrier = unit.id
                carriers.append(unit.id)
    return carriers


def _begin_turn(draft: Draft, mission: Mission, picked_up_by: list[int]) -> None:
    mission.turn += 1
    mission.middle_entered = any(unit.place.depth >= MIDDLE for unit in mission.units)
    weather, rolls = mission.weather, []
    for side in mission.sides:
        actions = draft.dice.roll(f"{side.force}: actions", sides=4)
        area = draft.dice.roll(f"{side.force}: areas")
        side.actions, side.holds = actions.total, tables.HELD_AREA[area.total]
        if actions.total == 1:
            mission.weather = tables.WEATHER_AFTER_A_ONE.get(weather, weather)
        rolls += [actions, area]
    _activate(mission, mission.aggressor.force)
    draft.announce(
        TurnBegan(mission=mission, rolls=rolls, weather_before=weather, picked_up_by=picked_up_by)
    )


def _activate(mission: Mission, force: Force) -> None:
    """Support lasts until now, so that it also serves against the enemy's attacks."""
    mission.acting = force
    mission.active.leader_actions, mission.active.has_rallied = 0, False
    for unit in mission.units:
        if unit.force is force:
            unit.moved = unit.left_reserve = unit.fought = unit.was_attacked = False
            unit.supports = None
