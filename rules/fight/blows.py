"""Carrying out an order: the engine's attacks, in their order, and what they leave behind."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rules.combat import (
    Attack,
    Fighter,
    Situation,
    Slot,
    State,
    Strike,
    Working,
    backlash,
    dose,
    free_hit,
    hates,
    is_loaded,
    melee,
    opening,
    resolve,
    shooting,
    strike_order,
)
from rules.core import Dice, Model, folded
from rules.fight.forces import Figure
from rules.fight.model import Bout, Order, bout_key, pair_of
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
    if by and target.is_quarry and outcome.lost:
        scene.fight.dealt[by.id] = scene.fight.dealt.get(by.id, 0) + outcome.lost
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
        fight.openings.pop(bout_key(one, other), None)
        fight.keep(one, fight.condition(one).but(parried=False, scored_critical=False))


def situation_of(scene: Scene, attacker: Figure, target: Figure, said: Situation) -> Situation:
    """Add what the fight knows to what the player said."""
    fight = scene.fight
    own, theirs = (
        fight.bouts.get(bout_key(one.id, other.id))
        for one, other in ((attacker, target), (target, attacker))
    )
    # Nobody both fells and finishes an enemy in one round.
    found = fight.openings.get(bout_key(attacker.id, target.id))
    earlier_foes = scene.foes(attacker, earlier_only=True)
    return said.but(
        switches=scene.switches,
        hated=said.hated or _hates(scene, attacker, target),
        charging=said.charging or attacker.is_charging,
        charged=said.charged or target.is_charging or bool(theirs and theirs.charging),
        already_fighting=said.already_fighting or any(each is not target for each in earlier_foes),
        target_was=found or (own.was if own and said.share else None),
    )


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
        situation = situation.but(simultaneous=True)
    kind = shooting if order.shot else free_hit if order.free else melee
    return kind(scene.fighter(attacker, order.weapons), scene.fighter(target), situation)


def _facing(scene: Scene, orders: Sequence[Order]) -> list[tuple[Order, Fighter, Situation]]:
    """Return each order's attacker and his situation, the active side's first."""
    active = scene.active
    facing = []
    for order in orders:
        attacker, target = scene.figure(order.attacker), scene.figure(order.target)
        situation = situation_of(scene, attacker, target, order.situation)
        facing.append((order, scene.fighter(attacker, order.weapons), situation))
    return sorted(
        facing,
        key=lambda each: (not each[2].charging, scene.figure(each[0].attacker).side != active),
    )


def strikes_of(
    scene: Scene, orders: Sequence[Order], dice: Dice | None = None
) -> list[tuple[Order, Strike]]:
    """Put orders in the order of striking. Without dice, ties share a place."""
    facing = _facing(scene, orders)
    strikes = strike_order([(fighter, situation) for _, fighter, situation in facing], dice)
    return [(facing[strike.who][0], strike) for strike in strikes]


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
        for _, fighter, situation in _facing(scene, [order, answer_to(scene, order)])
    ]
    return len({strike.place for strike in strike_order(upright, None)}) == 1


def answer_to(scene: Scene, order: Order) -> Order:
    """Return the order by which the target strikes back."""
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    return Order(
        attacker=target.id,
        target=attacker.id,
        weapons=scene.fight.hands.get(target.id, []),
        situation=situation_of(scene, attacker, target, order.situation).reversed(),
    )


def carry_out(scene: Scene, order: Order) -> list[Blow]:
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    attack = prepared(scene, order)  # first, for its refusals
    if order.free:
        return [land(scene, attack, target, attacker)]
    if order.shot:
        return list(_volley(scene, order))
    if order.weapons:
        scene.fight.hands[attacker.id] = order.weapons
    else:
        scene.fight.hands.pop(attacker.id, None)
    if order.both and not scene.has_struck(target):
        return exchange(scene, [order, answer_to(scene, order)])
    is_owed = is_owed_a_blow(scene, order)
    blows = _open(scene, order)
    return [*blows, *(_strike(scene, order) if is_owed or scene.can_act(attacker) else ())]


def can_shoot(scene: Scene, figure: Figure) -> bool:
    if not scene.can_act(figure):
        return False
    fighter = scene.fighter(figure, [])
    is_free = fighter.condition.netted != 1
    return is_free and any(is_loaded(fighter, each) for each in fighter.carried(Slot.MISSILE))


def yet_to_shoot(scene: Scene, figure: Figure) -> list[Figure]:
    """Return those of his group who can shoot, are not in a combat, and have not in this turn."""
    return [
        each
        for each in scene.force_of(figure).figures
        if each.group_id == figure.group_id
        and each.id not in scene.fight.have_shot
        and can_shoot(scene, each)
        and not scene.foes(each)
    ]


def _volley(scene: Scene, order: Order) -> Iterator[Blow]:
    """Shoot, one model after another. Once the target falls, the rest may want another."""
    first, target = scene.figure(order.attacker), scene.figure(order.target)
    fight, was = scene.fight, scene.state(target)
    for shooter in dict.fromkeys([first, *(yet_to_shoot(scene, first) if order.group else ())]):
        if scene.state(target) is not was:
            return
        attack = prepared(scene, order.model_copy(update={"attacker": shooter.id}))
        fight.have_shot = list(dict.fromkeys([*fight.have_shot, shooter.id]))
        yield land(scene, attack, target, shooter)


def quickened(scene: Scene, figure: Figure) -> Fighter:
    """Return him once any drug's Initiative is rolled and stored."""
    scene.fight.keep(figure.id, dose(scene.fighter(figure), scene.draft.dice))
    return scene.fighter(figure)


def exchange(scene: Scene, orders: Sequence[Order]) -> list[Blow]:
    """Fight one combat's round, in strike order. One who is felled before his time loses it."""
    blows = [blow for order in orders for blow in _open(scene, order)]
    able = [each for each in (scene.figure(o.attacker) for o in orders) if scene.can_act(each)]
    for figure in able:
        quickened(scene, figure)
    is_contested = len({figure.side for figure in able}) > 1
    strikes = strikes_of(scene, orders, scene.draft.dice if is_contested else None)
    for _, together in groupby(strikes, lambda each: each[1].place):
        fit = [each for each in together if scene.can_act(scene.figure(each[0].attacker))]
        for order, strike in sorted(fit, key=lambda each: orders.index(each[0])):
            said = order.situation
            situation = said.but(share=strike.share or said.share, simultaneous=True)
            blows += _strike(scene, order.model_copy(update={"situation": situation}))
    return blows


def opening_of(scene: Scene, order: Order) -> Attack | None:
    """Prepare the attacker's Spines and crossbow pistol, unless this round has had them."""
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    opened = [whom for by, whom in map(pair_of, scene.fight.openings) if by == attacker.id]
    if target.id in opened or not (scene.can_be_hit(attacker) and scene.can_be_hit(target)):
        return None
    situation = situation_of(scene, attacker, target, order.situation)
    if opened:  # Spines reach every enemy, but the pistol has one shot
        situation = Situation(switches=scene.switches)
    return opening(scene.fighter(attacker), scene.fighter(target), situation)


def _open(scene: Scene, order: Order) -> list[Blow]:
    """Roll what both models have before anyone strikes."""
    blows = []
    both = [(each, opening_of(scene, each)) for each in (order, answer_to(scene, order))]
    for each, attack in both:
        if attack:
            scene.fight.openings[bout_key(each.attacker, each.target)] = attack.target.state
            blows.append(land(scene, attack, *map(scene.figure, (each.target, each.attacker))))
    return blows


def _strike(scene: Scene, order: Order) -> Iterator[Blow]:
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    if not scene.can_be_hit(target):
        return
    attack, said = prepared(scene, order), order.situation
    charging = said.charging or said.diving or attacker.is_charging
    bout = Bout(was=scene.state(target), charging=charging)
    scene.fight.bouts.setdefault(bout_key(attacker.id, target.id), bout)
    yield (blow := land(scene, attack, target, attacker))
    if blow.lost and scene.can_be_hit(attacker):
        situation = Situation(switches=scene.switches)
        if spurt := backlash(scene.fighter(target), scene.fighter(attacker), blow.lost, situation):
            yield land(scene, spurt, attacker, target)
