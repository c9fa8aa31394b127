"""Carrying out an order: the engine's attacks, in their order, and what they leave behind."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rules.combat import (
    Attack,
    Fighter,
    Situation,
    State,
    Strike,
    Working,
    backlash,
    dose,
    free_hit,
    hates,
    melee,
    opening,
    resolve,
    shooting,
    strike_order,
)
from rules.core import Dice, Model, folded
from rules.fight.forces import Figure
from rules.fight.model import Bout, Order, bout_key
from rules.fight.scene import Scene
from rules.warband import Warband


class Blow(Model):
    """What one model's attacks, or a hazard, did to a target."""

    by: str  # empty for a hazard
    target: str
    was: State
    state: State
    lost: int
    wounds: int  # left
    working: Working


def land(scene: Scene, attack: Attack, target: Figure, by: Figure | None = None) -> Blow:
    """Roll an attack and store what it does."""
    outcome = resolve(attack, scene.draft.dice)
    if by and outcome.attacker:
        scene.fight.keep(by.id, outcome.attacker)
    last = next((die.attack for die in reversed(outcome.working.dice) if die.attack), 1)
    scene.keep(target, outcome.target, by, attack.names[last - 1])
    return Blow(
        by=by.label if by else "",
        target=target.label,
        was=attack.target.state,
        state=outcome.state,
        lost=outcome.lost,
        wounds=outcome.wounds,
        working=outcome.working,
    )


def is_new_round(scene: Scene, order: Order) -> bool:
    """Whether the attacker has had all his attacks on this target since the turn was passed."""
    is_whole = not (order.shot or order.free or order.situation.share)
    return is_whole and bout_key(order.attacker, order.target) in scene.fight.bouts


def start_round(scene: Scene, order: Order) -> None:
    """Give two models a new round of their own, for players who do not pass the turn."""
    fight = scene.fight
    for one, other in ((order.attacker, order.target), (order.target, order.attacker)):
        fight.bouts.pop(bout_key(one, other), None)
        fight.keep(one, fight.condition(one).but(parried=False, scored_critical=False))


def _with(situation: Situation, **changes: Any) -> Situation:
    return situation.model_copy(update=changes)


def situation_of(scene: Scene, attacker: Figure, target: Figure, said: Situation) -> Situation:
    """Add what the fight knows to what the player said."""
    fight = scene.fight
    own, theirs = (
        fight.bouts.get(bout_key(one.id, other.id))
        for one, other in ((attacker, target), (target, attacker))
    )
    return _with(
        said,
        switches=scene.switches,
        hated=said.hated or _hates(scene, attacker, target),
        charging=said.charging or attacker.is_charging,
        charged=said.charged or target.is_charging or bool(theirs and theirs.charging),
        already_fighting=said.already_fighting or _is_held(scene, attacker, target),
        target_was=own.was if own and said.share else None,
    )


def _is_held(scene: Scene, figure: Figure, newcomer: Figure) -> bool:
    """Whether another enemy whom he fought in the last turn is still there."""
    foes = scene.foes(figure, earlier_only=True)
    return any(scene.can_be_hit(each) for each in foes if each is not newcomer)


def _hates(scene: Scene, attacker: Figure, target: Figure) -> bool:
    enemy = scene.force_of(target).warband
    if not (attacker.warrior and attacker.warrior.hatreds and target.warrior and enemy):
        return False
    hated = (scene.draft.find(Warband, each.warband or 0) for each in attacker.warrior.hatreds)
    faction = folded(enemy.faction)
    alike = [each.id for each in hated if each and faction and folded(each.faction) == faction]
    return hates(attacker.warrior, target.warrior, enemy, alike)


def prepared(scene: Scene, order: Order) -> Attack:
    """Return the order's own attack, for the dice or for the odds."""
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    situation = situation_of(scene, attacker, target, order.situation)
    if is_owed_a_blow(scene, order):
        situation = _with(situation, simultaneous=True)
    kind = shooting if order.shot else free_hit if order.free else melee
    return kind(scene.fighter(attacker, order.weapons), scene.fighter(target), situation)


def _facing(scene: Scene, order: Order) -> list[tuple[Figure, Fighter, Situation]]:
    """Return both models, the active side's first."""
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    ours = situation_of(scene, attacker, target, order.situation)
    theirs = situation_of(scene, target, attacker, ours.reversed())
    both = [
        (attacker, scene.fighter(attacker, order.weapons), ours),
        (target, scene.fighter(target), theirs),
    ]
    is_theirs = ours.charged or target.side == (scene.fight.active or scene.first)
    return both[::-1] if is_theirs and not ours.charging else both


def strikes_of(scene: Scene, order: Order, dice: Dice | None = None) -> list[tuple[Figure, Strike]]:
    """Put the order's two models in the order of striking. Without dice, ties share a place."""
    both = _facing(scene, order)
    strikes = strike_order([(fighter, situation) for _, fighter, situation in both], dice)
    return [(both[strike.who][0], strike) for strike in strikes]


def is_owed_a_blow(scene: Scene, order: Order) -> bool:
    """Whether the target has just felled the attacker, in a combat that is simultaneous."""
    bouts = scene.fight.bouts
    theirs = bouts.get(bout_key(order.target, order.attacker))
    if order.shot or not (scene.switches.simultaneous and theirs and theirs.was is State.STANDING):
        return False
    if bout_key(order.attacker, order.target) in bouts:
        return False
    if not scene.fight.state(order.attacker).is_down:
        return False
    upright = [
        (fighter.having(fighter.condition.but(state=State.STANDING)), situation)
        for _, fighter, situation in _facing(scene, order)
    ]
    return len({strike.place for strike in strike_order(upright, None)}) == 1


def carry_out(scene: Scene, order: Order) -> list[Blow]:
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    attack = prepared(scene, order)  # first, for its refusals
    if order.shot or order.free:
        return [land(scene, attack, target, attacker)]
    if order.weapons:
        scene.fight.hands[attacker.id] = order.weapons
    else:
        scene.fight.hands.pop(attacker.id, None)
    orders = {attacker.id: order}
    if order.both and not scene.has_struck(target, other_than=attacker):
        orders[target.id] = answer_to(scene, order)
    blows = [blow for each in orders.values() for blow in _opening(scene, each)]
    if target.id not in orders:
        return [*blows, *_strike(scene, order)]
    for figure in (attacker, target):
        scene.fight.keep(figure.id, dose(scene.fighter(figure), scene.draft.dice))
    _note_charge(scene, order)
    strikes = strikes_of(scene, order, scene.draft.dice)
    for _, together in groupby(strikes, lambda each: each[1].place):
        for figure, strike in [each for each in together if scene.can_act(each[0])]:
            own = orders[figure.id]
            share = strike.share or own.situation.share
            situation = _with(own.situation, share=share, simultaneous=True)
            blows += _strike(scene, own.model_copy(update={"situation": situation}))
    return blows


def _note_charge(scene: Scene, order: Order) -> None:
    """Record the bout, with the target's state as the attacker first found it in this round."""
    said = order.situation
    charging = said.charging or said.diving or scene.figure(order.attacker).is_charging
    bout = Bout(was=scene.fight.state(order.target), charging=charging)
    scene.fight.bouts.setdefault(bout_key(order.attacker, order.target), bout)


def answer_to(scene: Scene, order: Order) -> Order:
    """Return the order by which the target strikes back."""
    return Order(
        attacker=order.target,
        target=order.attacker,
        weapons=scene.fight.hands.get(order.target, []),
        situation=order.situation.reversed(),
    )


def _opening(scene: Scene, order: Order) -> Iterator[Blow]:
    """Roll Spines and a crossbow pistol, which come before anyone strikes."""
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    if bout_key(attacker.id, target.id) in scene.fight.bouts:
        return
    if scene.can_be_hit(attacker) and scene.can_be_hit(target):
        situation = situation_of(scene, attacker, target, order.situation)
        if attack := opening(scene.fighter(attacker), scene.fighter(target), situation):
            yield land(scene, attack, target, attacker)


def _strike(scene: Scene, order: Order) -> Iterator[Blow]:
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    if not scene.can_be_hit(target):
        return
    attack = prepared(scene, order)
    _note_charge(scene, order)
    yield (blow := land(scene, attack, target, attacker))
    if blow.lost and scene.can_be_hit(attacker):
        situation = Situation(switches=scene.switches)
        if spurt := backlash(scene.fighter(target), scene.fighter(attacker), blow.lost, situation):
            yield land(scene, spurt, attacker, target)
