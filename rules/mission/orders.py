"""What a side may do with its actions. The menus and the refusals both come from `objection`."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from rules.mission import tables
from rules.mission.board import (
    has_room,
    in_contact,
    is_engaged,
    seen_by,
    side_by_side,
    standing_in,
    supporter_of,
    vacant_areas,
)
from rules.mission.lookup import COMBAT_WAITS
from rules.mission.model import ENEMY_FRONT, FRONT, MIDDLE, SLOTS, Mission, Place, Unit, slot
from rules.mission.tables import Force, Objective, Troop
from rules.mission.victory import is_decided


class Verb(StrEnum):
    ATTACK = "attack"  # a charge, if the unit must advance to reach its target
    SHOOT = "shoot"
    MOVE = "move"
    SWITCH = "switch"
    SUPPORT = "support"
    RALLY = "rally"
    WAIT = "wait"  # an action given to the leader, who need not use it
    ASSASSINATE = "assassinate"
    PASS = "pass"  # markers; it is free, and can be done at any time


class Order(NamedTuple):
    verb: Verb
    unit: int
    target: int  # the unit itself, where the order has no other
    to: Place = Place.RESERVE  # of a move

    @property
    def code(self) -> str:
        """How a menu names it."""
        return ":".join(map(str, self))


def legal_orders(mission: Mission) -> list[Order]:
    return leaders_duty(mission) or list(_allowed(mission))


def _allowed(mission: Mission) -> Iterator[Order]:
    return (order for order in conceivable(mission) if not _own_objection(mission, order))


def conceivable(mission: Mission) -> Iterator[Order]:
    """Every legal order, among others that `objection` weeds out."""
    for carrier in filter(mission.markers_on, mission.units):
        for friend in mission.units_of(carrier.force):
            yield Order(Verb.PASS, carrier.id, friend.id)
    if mission.combat or not mission.active.actions:
        return
    own, enemies = map(mission.units_of, (mission.acting, mission.enemy_of(mission.acting)))
    for unit in own:
        verbs = (Verb.ATTACK, Verb.SHOOT) if unit.in_line else (Verb.SWITCH, Verb.SUPPORT)
        for verb, target in product(verbs, enemies if unit.in_line else own):
            yield Order(verb, unit.id, target.id)
        for place in (*reversed(SLOTS), Place.RESERVE, Place.AWAY):
            if abs(place.depth - unit.place.depth) <= 1:
                yield Order(Verb.MOVE, unit.id, unit.id, place)
        yield from (Order(Verb.RALLY, unit.id, friend.id) for friend in own if friend.routed)
        yield from (Order(verb, unit.id, unit.id) for verb in (Verb.WAIT, Verb.ASSASSINATE))


def objection(mission: Mission, order: Order) -> str | None:
    """Why an order cannot be given now, if it cannot."""
    if reason := _own_objection(mission, order):
        return reason
    if (duties := leaders_duty(mission)) and order not in duties:
        return "The defender's command unit must first move into the vacant front slot."
    return None


def leaders_duty(mission: Mission) -> list[Order]:
    """In Kill the Leader, the moves by which the hunted commander must fill a vacant slot."""
    force = mission.defender.force
    leader = mission.commander(force)
    if mission.objective is not Objective.KILL_THE_LEADER or leader.place is not Place.RESERVE:
        return []
    gaps = [slot(area, FRONT) for area in vacant_areas(mission, force)]
    moves = [Order(Verb.MOVE, leader.id, leader.id, gap) for gap in gaps]
    return [move for move in moves if not _own_objection(mission, move)]


def must_go_on(mission: Mission) -> bool:
    """Whether the acting side has an action that it is not allowed to leave unspent."""
    if is_decided(mission):
        return False
    if leaders_duty(mission):
        return True
    optional = (Verb.PASS, Verb.ASSASSINATE)
    return mission.active.actions > spare_leader_actions(mission) and any(
        order.verb not in optional and not is_leader_action(mission, order)
        for order in _allowed(mission)
    )


def spare_leader_actions(mission: Mission) -> int:
    """How many more actions the acting side's commander can be given, to leave unused."""
    leader = mission.commander(mission.acting)
    if leader.routed or not leader.on_board:
        return 0
    return tables.LEADER_ACTIONS - mission.active.leader_actions


def is_leader_action(mission: Mission, order: Order) -> bool:
    """Whatever the command unit does, or being switched out of the line."""
    switches_him = order.verb is Verb.SWITCH and mission.units[order.target].commands
    return order.verb is not Verb.PASS and (mission.units[order.unit].commands or switches_him)


def is_charge(mission: Mission, order: Order) -> bool:
    unit, target = mission.units[order.unit], mission.units[order.target]
    return order.verb is Verb.ATTACK and not in_contact(unit, target)


def _own_objection(mission: Mission, order: Order) -> str | None:
    unit, target = mission.units[order.unit], mission.units[order.target]
    for each in (unit, target):
        if not each.on_board:
            return f"{each.name} is {each.place}."
    if order.verb is Verb.PASS:
        return _against_pass(mission, unit, target)
    if reason := _against_acting(mission, order, unit):
        return reason
    if order.verb is Verb.MOVE:
        return _against_moving(mission, unit) or _against_route(mission, unit, order.to)
    return _CHECKS[order.verb](mission, unit, target)


def _against_acting(mission: Mission, order: Order, unit: Unit) -> str | None:
    side = mission.active
    if not mission.turn:
        return "The battle has not begun. Begin it with /mission turn."
    if mission.combat:
        return COMBAT_WAITS
    if unit.force is not side.force:
        return f"It is the turn of the {side.force}, so {unit.name} must wait."
    if not side.actions:
        return "No actions are left. End the turn with /mission turn."
    if unit.troop is Troop.MONKS and order.verb is not Verb.ASSASSINATE:
        return "The monks stay in reserve. All they can do is their one assassination attempt."
    if unit.routed and not (order.verb is Verb.RALLY and order.target == unit.id):
        return f"{unit.name} is routed, and does nothing until rallied."
    if is_leader_action(mission, order) and side.leader_actions >= tables.LEADER_ACTIONS:
        return f"The command unit has had its {tables.LEADER_ACTIONS} leader actions this turn."
    return None


def _is_held(mission: Mission, unit: Unit) -> bool:
    return unit.in_line and unit.place.area is mission.side(unit.force).holds


def _against_moving(mission: Mission, unit: Unit) -> str | None:
    if _is_held(mission, unit):
        return f"The {unit.place.area} holds this turn, so {unit.name} cannot act."
    if unit.supports is not None:
        return f"{unit.name} is giving support, and stays in reserve this turn."
    if unit.moved and not unit.commands:
        return f"{unit.name} has already moved this turn."
    return None


def _against_route(mission: Mission, unit: Unit, to: Place) -> str | None:
    here = unit.place
    if to is Place.AWAY:
        may_leave = here is Place.RESERVE and mission.markers_on(unit)
        return None if may_leave else "Only a unit in reserve that has a marker leaves the board."
    by_reserve = {here.depth, to.depth} == {0, FRONT} and Place.RESERVE in (here, to)
    straight = here.area is to.area and abs(here.depth - to.depth) == 1
    sideways = side_by_side(here.area, to.area) and here.depth == to.depth != MIDDLE
    if not (by_reserve or straight or sideways):
        return (
            f"{unit.name} cannot go from the {here} to “{to}”. A move is one slot forward or "
            "back, or from a front slot to the one beside it."
        )
    if (sideways or to is Place.RESERVE) and is_engaged(mission, unit):
        return f"{unit.name} is in contact with the enemy, and cannot leave that area."
    enemy = mission.enemy_of(unit.force)
    if to.depth == ENEMY_FRONT and to.area not in vacant_areas(mission, enemy):
        return f"That slot is not vacant: the {enemy} still have a unit in the {to.area}."
    if straight and to.depth > here.depth:
        company = standing_in(mission, unit.force, here)
        if any(each.force is enemy for each in company):
            return f"{unit.name} shares a slot with the enemy, and cannot advance past them."
    return against_crowding(mission, unit.force, to)


def against_crowding(mission: Mission, force: Force, place: Place) -> str | None:
    if has_room(mission, force, place):
        return None
    return f"The {place} slot is full: it takes {tables.UNITS_IN_A_SLOT} units."


def _against_switch(mission: Mission, unit: Unit, target: Unit) -> str | None:
    if unit.place is not Place.RESERVE or target.place.depth != FRONT:
        return "A switch is between a unit in reserve and one in its own front slot."
    if target.force is not unit.force:
        return f"{target.name} is an enemy. Switch with a unit of your own."
    if is_engaged(mission, target):
        return f"{target.name} is in contact with the enemy, and cannot be switched out."
    if target.moved and not target.commands:
        return f"{target.name} has already moved this turn."
    return _against_moving(mission, unit)


def _against_combat(mission: Mission, unit: Unit, target: Unit) -> str | None:
    if target.force is unit.force:
        return f"{target.name} is on your own side."
    if not (unit.in_line and target.in_line):
        return "Units in reserve neither attack nor can be attacked."
    if _is_held(mission, unit) and not (unit.left_reserve and unit.troop is Troop.RIDER):
        return (
            f"The {unit.place.area} holds this turn. "
            "Only cavalry that has just come from the reserve can attack there."
        )
    if unit.fought:
        return f"{unit.name} has already attacked this turn."
    if target.was_attacked:
        return f"{target.name} has already been attacked this turn."
    return None


def _against_attack(mission: Mission, unit: Unit, target: Unit) -> str | None:
    if (reason := _against_combat(mission, unit, target)) or in_contact(unit, target):
        return reason
    area = unit.place.area
    if not area or seen_by(unit.force, target) is not slot(area, ENEMY_FRONT):
        return f"{target.name} is out of reach. Attack a unit in contact, or charge straight ahead."
    if is_engaged(mission, unit):
        return f"{unit.name} is in contact with another enemy, and cannot charge."
    return against_crowding(mission, unit.force, slot(area, MIDDLE))


def _against_shot(mission: Mission, unit: Unit, target: Unit) -> str | None:
    if reason := _against_combat(mission, unit, target):
        return reason
    if is_engaged(mission, unit):
        return f"{unit.name} is in contact with the enemy, and cannot shoot."
    area = unit.place.area
    if not area or target.place.area is not area:
        return f"{target.name} is in another area. Shoot straight ahead."
    if standing_in(mission, unit.force, slot(area, MIDDLE)):
        return "Friends in the middle slot block the shot."
    return None


def _against_support(mission: Mission, unit: Unit, target: Unit) -> str | None:
    if unit.place is not Place.RESERVE or not target.in_line or target.force is not unit.force:
        return "Support is given by a unit in reserve to a friend in the battle line."
    if unit.supports is not None:
        return f"{unit.name} already supports a unit this turn."
    if supporter_of(mission, target):
        return f"{target.name} already has support from the reserve, and +1 is the most."
    if unit.commands and mission.active.has_rallied:
        return "A commander who has rallied cannot give support in the same turn."
    return None


def _against_rally(mission: Mission, unit: Unit, target: Unit) -> str | None:
    if not (unit.commands and target.routed and target.force is unit.force):
        return f"{target.name} is not a routed unit of yours."
    if unit.supports is not None:
        return "A commander who is giving support cannot rally in the same turn."
    return None


def _against_wait(mission: Mission, unit: Unit, target: Unit) -> str | None:
    return None if unit.commands else "Only the command unit can leave an action unused."


def _against_assassination(mission: Mission, unit: Unit, target: Unit) -> str | None:
    if unit.troop is not Troop.MONKS:
        return "Only the Benaudi Monks can assassinate."
    if mission.monks_tried:
        return "The monks have had their one attempt."
    if not mission.commander(Force.SHADOW).on_board:
        return "The Shadow's leader is no longer on the board."
    return None


def _against_pass(mission: Mission, unit: Unit, target: Unit) -> str | None:
    if not mission.markers_on(unit):
        return f"{unit.name} carries no marker."
    together = unit.place is target.place or in_contact(unit, target)
    if target is unit or target.force is not unit.force or not together:
        return "A marker is passed to a friend in the same slot, or the next one in that area."
    return "The monks carry no markers." if target.troop is Troop.MONKS else None


_CHECKS: dict[Verb, Callable[[Mission, Unit, Unit], str | None]] = {
    Verb.ATTACK: _against_attack,
    Verb.SHOOT: _against_shot,
    Verb.SWITCH: _against_switch,
    Verb.SUPPORT: _against_support,
    Verb.RALLY: _against_rally,
    Verb.WAIT: _against_wait,
    Verb.ASSASSINATE: _against_assassination,
}
