"""An `Attack`: all that is known before the first die, ready to be rolled or to have its odds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from rules.combat.fighter import Condition, Fighter, Situation, State, View
from rules.combat.modifiers import NEVER, Modifiers, Rule, Slot, combined
from rules.combat.steps import Blow, Tally, Volley
from rules.core import Refusal, counted

T = TypeVar("T")

MOST_ATTACKS = 24  # by one model on one target: twice the highest A, and extras


@dataclass(frozen=True)
class Attack:
    target: Fighter
    volleys: tuple[Volley, ...]
    names: tuple[str, ...]  # what makes each attack, from number 1
    attacker: Condition | None = None  # once he has made it
    weapons: tuple[str, ...] = ()  # what is in his hands
    notes: tuple[str, ...] = ()
    not_applied: tuple[str, ...] = ()

    @property
    def start(self) -> Tally:
        return Tally(self.target.state, self.target.wounds, self.target.always.charm < NEVER)

    def after(self, earlier: "Attack") -> "Attack":
        """Return both as one attack, for their odds."""
        volleys, names = (*earlier.volleys, *self.volleys), (*earlier.names, *self.names)
        return replace(self, volleys=volleys, names=names)


class Swing(NamedTuple):
    """One attack, before it meets a target."""

    name: str
    effects: Modifiers
    first: bool = False  # it strikes first, whenever the others do


def require_target(target: Fighter) -> None:
    if target.state is State.OUT_OF_ACTION:
        raise Refusal(f"{target.name} is already out of action.")
    target.require("T", "W")


def require_able(fighter: Fighter, to: str) -> None:
    if fighter.state is not State.STANDING:
        raise Refusal(f"{fighter.name} is {fighter.state.words}, and cannot {to}.")


def require_few(attacks: int) -> None:
    if attacks > MOST_ATTACKS:
        raise Refusal(f"That is {attacks} attacks on one target; the limit is {MOST_ATTACKS}.")


def shared_out(attacks: Sequence[T], situation: Situation, name: str) -> list[T]:
    """Return the attacks that go at this target."""
    if any(not 1 <= number <= len(attacks) for number in situation.share):
        raise Refusal(f"{name} has {counted(len(attacks), 'attack')}, numbered from 1.")
    return [
        each for n, each in enumerate(attacks, 1) if not situation.share or n in situation.share
    ]


def general(situation: Situation) -> Modifiers:
    return Modifiers(
        hit=situation.hit,
        strength=situation.strength,
        save=situation.save,
        injury=situation.injury,
        no_criticals=not situation.switches.criticals,
    )


def coated(fighter: Fighter, weapon: Rule) -> Fighter:
    """Put his poison on this weapon, unless another has it."""
    if fighter.carried(Slot.COATING) and weapon.takes_coating and not fighter.condition.coated:
        return fighter.having(fighter.condition.but(coated=weapon.name))
    return fighter


def swing(view: View, weapon: Rule, *more: Modifiers, poisoned: bool = False) -> Swing:
    coating = view.fighter.carried(Slot.COATING) if poisoned else []
    total = view.total((*view.fighter.personal, weapon, *coating), weapon)
    return Swing(weapon.label, combined((total, *more)))


def strength_of(effects: Modifiers, attacker: Fighter | None) -> int:
    base = effects.fixed_strength
    if attacker and not base:
        base = attacker.stat("S") + effects.user_strength
    return min(max(base + effects.strength, 1), 10)


def wound_chart(strength: int, toughness: int) -> int:
    lead = strength - toughness
    return NEVER if lead <= -4 else min(max(4 - lead, 2), 6)


def blow_on(
    target: Fighter,
    defence: Modifiers,
    effects: Modifiers,
    strength: int,
    hit: int | None = None,
    parryable: bool = False,
) -> Blow:
    felt = max(strength + defence.enemy_strength, 1)
    chart = wound_chart(felt, target.stat("T") + defence.toughness)
    armour = defence.armour if effects.magical else min(defence.armour, defence.aura)
    save = armour - defence.armour_bonus + min(max(strength - 3, 0), 6) - effects.save
    return Blow(
        hit=None if effects.hits_automatically else hit,
        reroll=effects.reroll_misses,
        parryable=parryable and not effects.unparryable,
        chart=chart,
        wound=min(chart if chart == NEVER else chart - effects.wound, effects.wounds_on),
        critical_on=NEVER if effects.no_criticals else effects.critical_on,
        save=NEVER if effects.no_save else save,
        effects=effects,
    )


def volley_of(blows: Sequence[Blow], defence: Modifiers, first: int = 1) -> Volley:
    """Number the attacks, and let neighbours that are alike share one blow."""
    require_few(len(blows))
    kinds: list[Blow] = []
    attacks = []
    for number, blow in enumerate(blows, first):
        if kinds[-1:] != [blow]:
            kinds.append(blow)
        attacks.append((len(kinds) - 1, number))
    return Volley(tuple(attacks), tuple(kinds), defence, criticals=MOST_ATTACKS)


def reminders(rules: Iterable[Rule]) -> list[str]:
    return list(dict.fromkeys(f"{r.label}: {r.reminder}." for r in rules if r.reminder))


def not_applied(*fighters: Fighter) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for fighter in fighters for name in fighter.not_applied))
