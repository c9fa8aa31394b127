"""Hits that are no ordinary attack: falls, spells, and what a model's body does to his enemies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.combat.attack import (
    Attack,
    Swing,
    blow_on,
    general,
    not_applied,
    require_few,
    require_target,
    strength_of,
    volley_of,
)
from rules.combat.fighter import Fighter, Situation, State, View
from rules.combat.hands import at_close_quarters
from rules.combat.modifiers import Modifiers, Slot, When, combined
from rules.combat.shooting import aiming, defence_at_range, shot_at, shot_with
from rules.core import Refusal

FALL_DIE = 3


def fall(target: Fighter, inches: float, situation: Situation) -> Attack:
    """Prepare a fall: D3 hits at a Strength of its height."""
    if not inches >= 1:
        raise Refusal('A fall of less than 1" does no harm.')
    effects = Modifiers(fixed_strength=int(min(inches, 10)), no_save=True, no_criticals=True)
    hits = _hits(target, [Swing("Fall", effects)] * FALL_DIE, situation)
    return replace(hits, volleys=(hits.volleys[0]._replace(hits_die=FALL_DIE),))


def spell_hits(
    target: Fighter, name: str, effects: Modifiers, hits: int, situation: Situation
) -> Attack:
    """Prepare a spell's damage. `effects` has its `fixed_strength`, and perhaps `no_save`."""
    require_few(hits)
    magic = combined((effects, Modifiers(magical=True, no_criticals=True)))
    return _hits(target, [Swing(name, magic)] * hits, situation)


def opening(attacker: Fighter, target: Fighter, situation: Situation) -> Attack | None:
    """Prepare what comes before anyone strikes, if he has any: Spines, a crossbow pistol's shot."""
    swings = list(_own_attacks(attacker, "opening"))
    pistol = next((w for w in attacker.carried(Slot.MISSILE) if w.opening_hit is not None), None)
    if attacker.state is not State.STANDING or When.FIRST_ROUND not in situation.moments:
        pistol = None
    if not (swings or pistol):
        return None
    attack = _hits(target, swings, situation, attacker)
    if pistol:
        shot = shot_with(aiming(attacker, pistol, situation, target), pistol, situation)
        volley = shot_at(
            attacker, target, shot, situation, pistol.opening_hit or 0, len(swings) + 1
        )
        return replace(attack, volleys=(*attack.volleys, volley), names=(*attack.names, shot.name))
    return attack


def backlash(wounded: Fighter, target: Fighter, lost: int, situation: Situation) -> Attack | None:
    """Prepare Black Blood's hits on one model in contact, for the Wounds just lost in melee."""
    swings = list(_own_attacks(wounded, "backlash")) * lost
    return _hits(target, swings, situation, wounded) if swings else None


def _own_attacks(fighter: Fighter, moment: str) -> Iterator[Swing]:
    for rule in fighter.personal:
        for row in View(fighter, "melee").rows([rule]):
            if row.own_attack == moment:
                yield Swing(rule.label, row)


def _hits(
    target: Fighter, swings: Sequence[Swing], situation: Situation, enemy: Fighter | None = None
) -> Attack:
    require_target(target)
    if enemy:
        defence = at_close_quarters(target, situation.reversed(), enemy).overall
    else:
        defence = defence_at_range(target, phase="")
    effects = [combined((each.effects, general(situation))) for each in swings]
    blows = [blow_on(target, defence, each, strength_of(each, enemy)) for each in effects]
    return Attack(
        target,
        (volley_of(blows, defence),),
        names=tuple(each.name for each in swings),
        not_applied=not_applied(target),
    )
