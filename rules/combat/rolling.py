"""Rolls an attack, and keeps each die with the number that it needed."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.combat.attack import Attack
from rules.combat.fighter import Condition, State
from rules.combat.modifiers import NEVER
from rules.combat.steps import Step, Tally, stages
from rules.core import Dice
from rules.core.frozen import Frozen


class Die(NamedTuple):
    attack: int  # from 1; 0 belongs to no single attack
    step: Step
    face: int  # 0: it could not succeed, so none was rolled
    need: int | None = None
    bonus: int = 0

    @property
    def passed(self) -> bool:
        if self.need is None or not self.face:
            return False
        return self.face <= self.need if self.step.rolls_under else self.face >= self.need

    def __str__(self) -> str:
        """Write it as `hit 3+ [5]` or `injury [2]+1`."""
        if not self.face:
            return f"{self.step} impossible"
        if self.need is None:
            return f"{self.step} [{self.face}]" + (f"{self.bonus:+}" if self.bonus else "")
        if self.step.rolls_under:
            return f"{self.step} ≤{self.need} [{self.face}]"
        return f"{self.step} {max(self.need, 1)}{'+' * (self.need < 6)} [{self.face}]"


class Working(Frozen):
    """What a card shows of an attack. An event can hold it."""

    names: tuple[str, ...]  # what made each attack
    dice: tuple[Die, ...]  # in the order of rolling
    weapons: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    not_applied: tuple[str, ...] = ()

    def lines(self) -> Iterator[tuple[str, str]]:
        """Yield each attack's name and dice. A die of no single attack has a nameless line."""
        lines: dict[object, list[Die]] = {}
        for index, die in enumerate(self.dice):
            lines.setdefault(die.attack or (index,), []).append(die)
        for dice in lines.values():
            name = self.names[dice[0].attack - 1] if dice[0].attack else ""
            yield name, " · ".join(map(str, dice))


class Outcome(NamedTuple):
    target: Condition
    attacker: Condition | None  # None where nothing changes for him, as in a fall
    wounds: int  # that the target has left
    lost: int  # Wounds that this took from him
    working: Working

    @property
    def state(self) -> State:
        return self.target.state


class _Recorder:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolled: list[Die] = []

    def roll(self, step: Step, attack: int, need: int | None = None, bonus: int = 0) -> int:
        hopeless = need is not None and need >= NEVER and not step.rolls_under
        face = 0 if hopeless else self._dice.roll(step.value).total
        self.rolled.append(Die(attack, step, face, need, bonus))
        return face

    def passes(self, step: Step, attack: int, need: int) -> bool:
        self.roll(step, attack, need)
        return self.rolled[-1].passed

    def count(self, step: Step, attack: int, sides: int) -> int:
        face = self._dice.roll(step.value, sides=sides).total
        self.rolled.append(Die(attack, step, face))
        return face


def resolve(attack: Attack, dice: Dice) -> Outcome:
    """Roll an attack. Nothing is changed: the outcome has both models' new conditions."""
    recorder, tally = _Recorder(dice), attack.start
    for volley in attack.volleys:
        for stage in stages(volley):
            if stage.whole:
                tally = stage.whole(volley, tally, recorder)
            elif stage.each:
                hits, tally = tally.hits, tally._replace(hits=())
                for hit in hits:
                    tally = stage.each(volley, hit, tally, recorder)
    rolled, attacker = recorder.rolled, attack.attacker
    if attacker and attack.volleys[0].melee and any(die.step is Step.CRITICAL for die in rolled):
        attacker = attacker.but(scored_critical=True)
    working = Working(
        names=attack.names,
        dice=tuple(rolled),
        weapons=attack.weapons,
        notes=attack.notes,
        not_applied=attack.not_applied,
    )
    lost = attack.target.wounds - tally.wounds
    return Outcome(_afterwards(attack, tally, rolled), attacker, tally.wounds, lost, working)


def _afterwards(attack: Attack, tally: Tally, rolled: list[Die]) -> Condition:
    target, volley = attack.target, attack.volleys[0]
    before = target.condition
    charms = [rule.name for rule in target.personal if rule.charm < NEVER and not tally.charm]
    landed = any(die.passed for die in rolled if die.step in (Step.HIT, Step.REROLL))
    landed = landed or any(blow.hit is None for blow in volley.blows)
    return before.but(
        state=tally.state,
        lost=target.stat("W") - tally.wounds,
        spent=(*before.spent, *charms),
        calmed=before.calmed or (tally.state.is_down and target.always.frenzy),
        netted=2 if tally.netted else before.netted,
        parried=before.parried or (bool(volley.parries) and landed),
    )
