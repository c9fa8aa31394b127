"""Close combat: a model's attacks on one target, and who strikes when."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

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
from rules.combat.fighter import Fighter, Situation, State, View
from rules.combat.hands import at_close_quarters, borrowed, misfits
from rules.combat.modifiers import NEVER, Modifiers, Rule, Slot, When, combined
from rules.combat.steps import Blow
from rules.core import Dice, Refusal, highest_first

FIRST, USUAL, LAST, STOOD_UP = 1, 2, 3, 4  # the bands of the strike order


def melee(attacker: Fighter, target: Fighter, situation: Situation) -> Attack:
    """Prepare all of a model's close combat attacks on one target."""
    if not situation.simultaneous:
        require_able(attacker, "attack")
    if attacker.condition.stupefied:
        raise Refusal(f"{attacker.name} failed a stupidity test, and cannot attack.")
    attacker.require("WS", "S", "A")
    require_target(target)
    target.require("WS", "S")
    view, guard = _facing(attacker, target, situation)
    swings = shared_out(_swings(view, situation, guard.overall), situation, attacker.name)
    was = situation.target_was or target.state
    blows = [_blow(view, guard, each.effects, was) for each in swings]
    return _attack(view, guard, swings, blows, was)


def free_hit(attacker: Fighter, target: Fighter, situation: Situation) -> Attack:
    """Prepare the automatic hit that each enemy lands on a model who breaks from a fight."""
    require_able(attacker, "attack")
    require_target(target)
    view, guard = _facing(attacker, target, situation)
    hit = _swings(view, situation)[0]
    blow = blow_on(target, guard.overall, hit.effects, strength_of(hit.effects, attacker))
    return _attack(view, guard, [hit], [blow], State.STANDING)


def _facing(attacker: Fighter, target: Fighter, situation: Situation) -> tuple[View, View]:
    view = at_close_quarters(attacker, situation, target)
    view = replace(view, fighter=coated(attacker, view.hands[0]))
    return view, at_close_quarters(target, situation.reversed(), attacker)


def _attack(
    view: View, guard: View, swings: Sequence[Swing], blows: Sequence[Blow], was: State
) -> Attack:
    attacker, target, defence = view.fighter, guard.fighter, guard.overall
    may_parry = defence.parry and was is State.STANDING and not target.condition.parried
    volley = volley_of(blows, defence)._replace(
        melee=True,
        fallen=was,
        parries=1 + defence.parry_reroll if may_parry else 0,
        criticals=0 if attacker.condition.scored_critical else 1,
        nerve=initiative(view) if view.overall.timid else None,
    )
    return Attack(
        target,
        (volley,),
        names=tuple(each.name for each in swings),
        attacker=attacker.condition,
        weapons=tuple(each.label for each in view.hands),
        notes=(*misfits(attacker, view.hands), *borrowed(attacker), *reminders(view.hands)),
        not_applied=not_applied(attacker, target),
    )


def to_hit(skill: int, against: int) -> int:
    return 3 if skill > against else 5 if against > 2 * skill else 4


def _blow(view: View, guard: View, effects: Modifiers, was: State) -> Blow:
    attacker, target, defence = view.fighter, guard.fighter, guard.overall
    strength, skill = strength_of(effects, attacker), target.stat("WS")
    if was.is_down or skill == 0:
        return blow_on(target, defence, effects, strength)
    need = to_hit(attacker.stat("WS") + effects.weapon_skill, skill + defence.weapon_skill)
    need -= effects.hit + defence.enemy_hit
    if attacker.condition.afraid:
        need = max(need, NEVER - 1)
    return blow_on(target, defence, effects, strength, need, strength < 2 * target.stat("S"))


def _swings(view: View, situation: Situation, defence: Modifiers | None = None) -> list[Swing]:
    """List his attacks: the main weapon's, the second weapon's, then extras."""
    fighter = view.fighter
    hating = situation.hated and not fighter.ignores_psychology
    circumstances = Modifiers(
        hit=int(situation.diving),
        user_strength=int(situation.diving),
        reroll_misses=hating and When.FIRST_ROUND in view.moments,
    )
    more = (general(situation), circumstances)
    weapons = [each for each in view.hands if each.slot is not Slot.GUARD]
    poisoned = next((n for n, w in enumerate(weapons) if w.name == fighter.condition.coated), None)
    held = [(w, swing(view, w, *more, poisoned=n == poisoned)) for n, w in enumerate(weapons)]
    pistols = [each for weapon, each in held if weapon.sidearm]
    main = next((n for n, weapon in enumerate(weapons) if not weapon.sidearm), None)
    if main is None or len(pistols) > 1:
        return pistols
    if weapons[main].single:
        return [held[main][1]]
    swings = [
        each
        for n, (_, each) in enumerate(held)
        for _ in range(_characteristic(view) if n == main else 1)
    ]
    swings += _extras(view, held, main, more)
    if defence and situation.grappled and swings:
        del swings[: min(max(-defence.enemy_attacks, 0), len(swings) - 1)]
    if not swings:
        raise Refusal(f"{fighter.name} has no attacks.")
    return swings


def _characteristic(view: View) -> int:
    doubled = view.fighter.is_frenzied or view.overall.double_attacks
    return min(view.fighter.stat("A"), 10) * (2 if doubled else 1)


def _extras(
    view: View, held: Sequence[tuple[Rule, Swing]], main: int, more: Sequence[Modifiers]
) -> Iterator[Swing]:
    personal = view.fighter.personal
    for weapon, each in {weapon.name: (weapon, each) for weapon, each in reversed(held)}.values():
        own = view.total([weapon], weapon)
        yield from [each._replace(first=own.attacks_first)] * own.attacks
    yield from [held[main][1]] * view.total(personal, held[main][0]).attacks
    for rule in personal:
        for row in view.rows([rule]):
            if row.own_attack == "extra":
                yield Swing(rule.label, combined((view.total(personal), row, *more)))


def initiative(view: View) -> int:
    return view.fighter.stat("I") + view.overall.initiative + view.fighter.condition.quickened


class Strike(NamedTuple):
    """A model's moment in the round. Those with the same `place` strike simultaneously."""

    who: int  # his index among those given
    band: int
    initiative: int
    share: tuple[int, ...] = ()  # for `Situation.share`, where a whip divides his attacks
    place: int = 0


def strike_order(fighters: Sequence[tuple[Fighter, Situation]], dice: Dice | None) -> list[Strike]:
    """Put those who can fight in order. Give the active side's first, as they roll off first.

    Without dice, or where combat is simultaneous, those who tie share a place.
    """
    strikes = [
        strike
        for who, (fighter, situation) in enumerate(fighters)
        if fighter.state is State.STANDING and not fighter.condition.stupefied
        for strike in _strikes(who, fighter, situation, fighters[who - 1][0])
    ]
    strikes.sort(key=_speed)
    together = any(situation.switches.simultaneous for _, situation in fighters)
    places: list[list[Strike]] = []
    for _, group in groupby(strikes, _speed):
        tied = list(group)
        if dice is None or together:
            places.append(tied)
        else:
            won = highest_first(dice, tied, lambda each: f"roll-off: {fighters[each.who][0].name}")
            places += ([each] for each in won)
    return [each._replace(place=n) for n, tied in enumerate(places, 1) for each in tied]


def _speed(strike: Strike) -> tuple[int, int]:
    return strike.band, -strike.initiative


def _strikes(who: int, fighter: Fighter, situation: Situation, enemy: Fighter) -> Iterator[Strike]:
    view, guard = _facing(fighter, enemy, situation)
    own, speed = view.overall, initiative(view)
    if fighter.condition.stood_up:
        band = STOOD_UP
    elif own.strikes_last and not own.never_last:
        band = LAST
    else:
        band = FIRST if own.strikes_first or When.CHARGING in view.moments else USUAL
    swings = _swings(view, situation, guard.overall) if own.attacks_first and band == USUAL else []
    if early := tuple(n for n, each in enumerate(swings, 1) if each.first):
        yield Strike(who, FIRST, speed, early)
        if rest := tuple(n for n in range(1, len(swings) + 1) if n not in early):
            yield Strike(who, band, speed, rest)
    else:
        yield Strike(who, band, speed)
