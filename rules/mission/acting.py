"""Giving an order, from a menu or by name, and carrying it out."""

from rules.core import Draft, Refusal, Roll, Rolling, named, rule
from rules.mission import tables
from rules.mission.board import put
from rules.mission.combat import declare, settle
from rules.mission.ending import finish
from rules.mission.lookup import (
    InMission,
    MissionEvent,
    move_on,
    offer_to_show,
    require_side,
    unit_named,
)
from rules.mission.model import MIDDLE, Ending, Mission, Place, Unit, Verdict, slot
from rules.mission.orders import (
    Order,
    Verb,
    conceivable,
    is_charge,
    is_leader_action,
    leaders_duty,
    objection,
)
from rules.mission.tables import Force, Troop


class PickOrder(InMission):
    tag = "mission.pick"

    order: str = ""
    menu: int = 0  # Discord wants the menus of one card to differ


class GiveOrder(InMission, Rolling):
    tag = "mission.order"

    verb: Verb
    unit: str | None = None  # the command unit or the monks, if the order can only be theirs
    target: str | None = None
    to: str | None = None
    outcome: str | None = None  # of an attack, which is then settled at once


class Ordered(MissionEvent):
    tag = "mission.ordered"

    order: Order
    charge: bool
    roll: Roll | None


@rule
def pick_order(draft: Draft, command: PickOrder) -> None:
    mission = move_on(draft, command)
    order = next((each for each in conceivable(mission) if each.code == command.order), None)
    if order is None:
        raise Refusal("That order is not on offer. Pick another.", offer_to_show(mission))
    _obey(draft, mission, order)


@rule
def give_order(draft: Draft, command: GiveOrder) -> None:
    mission = move_on(draft, command)
    unit = unit_named(mission, command.unit) if command.unit else _implied(mission, command.verb)
    target = unit_named(mission, command.target) if command.target else unit
    order = Order(command.verb, unit.id, target.id)
    if command.to:
        order = order._replace(to=named(command.to, Place, "place", str))
    _obey(draft, mission, order, command.outcome, rolls=bool(command.dice))


def _implied(mission: Mission, verb: Verb) -> Unit:
    if verb is not Verb.ASSASSINATE:
        return mission.commander(mission.acting)
    for unit in mission.units:
        if unit.troop is Troop.MONKS:
            return unit
    raise Refusal("This mission has no Benaudi Monks. They join the Free Riders in Sharuun.")


def _obey(
    draft: Draft, mission: Mission, order: Order, outcome: str | None = None, rolls: bool = False
) -> None:
    require_side(draft, mission, mission.units[order.unit].force)
    if reason := objection(mission, order):
        raise Refusal(reason, offer_to_show(mission))
    charge = is_charge(mission, order)
    roll = _carry_out(draft, mission, order)
    if order.verb is Verb.ASSASSINATE and roll and roll.total >= tables.ASSASSINATION:
        put(mission, (mission.commander(Force.SHADOW), Place.ELIMINATED))
        finish(draft, mission, Verdict(ending=Ending.ASSASSINATION, winner=Force.RIDERS), roll)
    elif order.verb in (Verb.ATTACK, Verb.SHOOT) and (outcome or rolls or mission.always_rolls):
        settle(draft, mission, outcome, charge)
    else:
        draft.announce(Ordered(mission=mission, order=order, charge=charge, roll=roll))


def do_leaders_duty(draft: Draft, mission: Mission) -> Place | None:
    """Move a hunted commander who has only one slot to fill, and return where he went."""
    duties = leaders_duty(mission)
    if len(duties) != 1:
        return None
    _carry_out(draft, mission, duties[0])
    return duties[0].to


def _carry_out(draft: Draft, mission: Mission, order: Order) -> Roll | None:
    if order.verb is not Verb.PASS:
        mission.active.actions -= 1
        mission.active.leader_actions += is_leader_action(mission, order)
    unit, target = mission.units[order.unit], mission.units[order.target]
    match order.verb:
        case Verb.MOVE:
            _march(mission, (unit, order.to))
        case Verb.SWITCH:
            _march(mission, (unit, target.place), (target, unit.place))
        case Verb.ATTACK | Verb.SHOOT:
            if is_charge(mission, order) and unit.place.area:
                _march(mission, (unit, slot(unit.place.area, MIDDLE)))
            declare(mission, unit, target, shooting=order.verb is Verb.SHOOT)
        case Verb.SUPPORT:
            unit.supports = target.id
        case Verb.PASS:
            mission.markers_on(unit)[0].carrier = target.id
        case Verb.RALLY:
            roll = draft.dice.roll("Rally")
            mission.active.has_rallied = True
            target.routed = roll.total < tables.RALLY
            return roll
        case Verb.ASSASSINATE:
            mission.monks_tried = True
            return draft.dice.roll("Assassination")
    return None


def _march(mission: Mission, *moves: tuple[Unit, Place]) -> None:
    for unit, _ in moves:
        unit.moved = True
        unit.left_reserve |= unit.place is Place.RESERVE
    put(mission, *moves)
