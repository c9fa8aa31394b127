"""Shooting: a model's shots at one target, each of which runs the steps afresh."""

from rules.combat.attack import (
    Attack,
    Swing,
    blow_on,
    coated,
    general,
    not_applied,
    reminders,
    require_able,
    require_target,
    shared_out,
    strength_of,
    swing,
    volley_of,
)
from rules.combat.fighter import Condition, Fighter, Situation, View
from rules.combat.hands import borrowed, in_hand, is_loaded, missile_weapon
from rules.combat.modifiers import NEVER, Modifiers, Rule, Slot, When
from rules.combat.steps import Volley
from rules.core import Refusal, counted


def shooting(attacker: Fighter, target: Fighter, situation: Situation) -> Attack:
    """Prepare all of a model's shots at one target."""
    require_able(attacker, "shoot")
    weapon = missile_weapon(attacker, situation.moved)
    _require_ready(attacker, weapon, situation)
    require_target(target)
    attacker = coated(attacker, weapon)
    view = aiming(attacker, weapon, situation, target)
    shot = shot_with(view, weapon, situation)
    effects, count = shot.effects, situation.shots or shot.effects.shots
    if count > (most := max(effects.shots, effects.hasty_shots)):
        raise Refusal(f"{attacker.name} has {counted(most, 'shot')} with {weapon.label} here.")
    shots = len(shared_out(range(count), situation, attacker.name))
    haste = -1 if count > effects.shots else 0
    notes = [*borrowed(attacker), *reminders([weapon])]
    if situation.moved and effects.move_or_fire and not effects.fires_on_the_move:
        notes.append(f"By the rules {weapon.label} cannot move and fire.")
    return Attack(
        target,
        tuple(shot_at(attacker, target, shot, situation, haste, n + 1) for n in range(shots)),
        names=(weapon.label,) * shots,
        attacker=_having_fired(view, weapon, effects, count),
        weapons=(weapon.label,),
        notes=tuple(notes),
        not_applied=not_applied(attacker, target),
    )


def _require_ready(fighter: Fighter, weapon: Rule, situation: Situation) -> None:
    if fighter.condition.netted == 1:
        raise Refusal(f"{fighter.name} is caught in a net, and cannot shoot this turn.")
    if fighter.condition.stupefied:
        raise Refusal(f"{fighter.name} failed a stupidity test, and cannot shoot.")
    if not (situation.same_shot or is_loaded(fighter, weapon)):
        if weapon.reload == "battle":
            raise Refusal(f"{fighter.name} has used the {weapon.label}: it works once a battle.")
        raise Refusal(f"{fighter.name} must reload the {weapon.label}, which takes a whole turn.")


def aiming(fighter: Fighter, weapon: Rule, situation: Situation, target: Fighter | None) -> View:
    alike = sum(each.name == weapon.name for each in fighter.hands or fighter.rules)
    carried = sum(each.name == weapon.name for each in fighter.rules)
    number = When.BRACE if max(alike, carried) > 1 else When.LONE
    moments = (situation.moments & {When.UNMOVED, When.STEADY}) | {number}
    return View(fighter, "missile", moments, (weapon,), target)


def shot_with(view: View, weapon: Rule, situation: Situation) -> Swing:
    poisoned = view.fighter.condition.coated == weapon.name
    shot = swing(view, weapon, general(situation), poisoned=poisoned)
    if situation.one_barrel:
        return shot._replace(effects=shot.effects.model_copy(update={"barrels": 1}))
    return shot


def defence_at_range(target: Fighter, phase: str, attacker: Fighter | None = None) -> Modifiers:
    """Return a model's defence out of close combat, where a shield needs no hand."""
    held = (*in_hand(target), *target.carried(Slot.GUARD))
    return View(target, phase, hands=held, other=attacker).overall


def shot_at(
    attacker: Fighter, target: Fighter, shot: Swing, situation: Situation, bonus: int, number: int
) -> Volley:
    effects, defence = shot.effects, defence_at_range(target, "missile", attacker)
    need = None
    if effects.hits_on < NEVER:
        need = effects.hits_on - situation.hit
    elif not effects.hits_automatically:
        penalties = (
            situation.cover and not effects.ignores_cover,
            situation.long_range and not effects.ignores_range,
            situation.moved and not effects.ignores_moving,
        )
        large = situation.large and not any(rule.enemy_hit > 0 for rule in target.personal)
        bonus += effects.hit + defence.enemy_hit + large - sum(penalties)
        need = 7 - attacker.stat("BS") - bonus
    blow = blow_on(target, defence, effects, strength_of(effects, attacker), need)
    volley = volley_of([blow], defence, number)
    return volley._replace(escape=target.stat("S")) if effects.entangles else volley


def _having_fired(view: View, weapon: Rule, effects: Modifiers, shots: int) -> Condition:
    now = view.fighter.condition
    if not is_loaded(view.fighter, weapon):
        return now
    if weapon.reload == "battle":
        return now.but(spent=(*now.spent, weapon.name))
    alternates = weapon.sidearm and When.BRACE in view.moments and shots == 1
    if weapon.reload and not (effects.quick_reload or alternates):
        return now.but(fired=(*now.fired, weapon.name))
    return now


def range_of(fighter: Fighter) -> int:
    """Return how far he shoots, in inches. Long range is beyond half of that."""
    weapon = missile_weapon(fighter)
    effects = aiming(fighter, weapon, Situation(), None).overall
    if effects.range_per_strength:
        return effects.range + effects.range_per_strength * fighter.stat("S")
    return effects.range
