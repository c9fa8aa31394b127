"""The exact chances of an attack, from running its steps on every way that their dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import factorial
from typing import NamedTuple

from rules.combat.attack import Attack
from rules.combat.fighter import State
from rules.combat.modifiers import NEVER
from rules.combat.steps import Hit, Roller, Stage, Step, Tally, Volley, stages
from rules.core import Refusal

MOST_CASES = 100_000  # that one answer may follow
_DICE_AN_ATTACK = 24  # more than one can roll

Branches = list[tuple[Tally, int, int]]  # a result, in so many ways out of so many


class Odds(NamedTuple):
    """The first four add up to 1."""

    no_harm: Fraction  # he is left in the state that he was in
    knocked_down: Fraction
    stunned: Fraction
    out_of_action: Fraction
    wounded: Fraction  # the part of `no_harm` in which he still loses Wounds


def either(chance: Fraction, one: Odds, otherwise: Odds) -> Odds:
    """Return the odds of what goes `one` way with that chance."""
    pairs = zip(one, otherwise, strict=True)
    return Odds._make(chance * this + (1 - chance) * that for this, that in pairs)


def percent(chance: Fraction) -> str:
    """Write a chance to one decimal, a half rounding up."""
    return f"{int(chance * 1000 + Fraction(1, 2)) / 10:.1f}%"


class _Explorer:
    """A roller that runs a step again and again, until it has given every sequence of answers."""

    def __init__(self) -> None:
        self._path: list[list[int]] = []  # for each die so far: the answer's index, and the last
        self._depth = self._ways = self._of = self._cases = 0

    def spend(self, cases: int) -> None:
        self._cases += cases
        if self._cases > MOST_CASES:
            raise Refusal(
                f"Those attacks can fall in too many ways: I follow at most {MOST_CASES:,} cases "
                "for the odds. Ask about fewer attacks. Rolling them still works."
            )

    def branches(self, step: Callable[[Roller], Tally]) -> Branches:
        found: dict[tuple[Tally, int], int] = defaultdict(int)
        while True:
            self._depth, self._ways, self._of = 0, 1, 1
            result = step(self)
            found[result, self._of] += self._ways
            self.spend(1)
            while self._path and self._path[-1][0] == self._path[-1][1]:
                self._path.pop()
            if not self._path:
                return [(tally, ways, of) for (tally, of), ways in found.items()]
            self._path[-1][0] += 1

    def _choose(self, answers: int) -> int:
        if self._depth == len(self._path):
            self._path.append([0, answers - 1])
        self._depth += 1
        return self._path[self._depth - 1][0]

    def roll(self, step: Step, attack: int, need: int | None = None, bonus: int = 0) -> int:
        return 0 if need is not None and need >= NEVER else self.count(step, attack, 6)

    def passes(self, step: Step, attack: int, need: int) -> bool:
        faces = need if step.rolls_under else NEVER - need
        if not 0 < faces < 6:
            return faces > 0
        passed = self._choose(2) == 1
        self._ways *= faces if passed else 6 - faces
        self._of *= 6
        return passed

    def count(self, step: Step, attack: int, sides: int) -> int:
        self._of *= sides
        return self._choose(sides) + 1


def odds(attack: Attack) -> Odds:
    """Work out an attack's chances. It may take some tenths of a second, so use a thread."""
    # Chances are whole parts of a number that every path's denominator divides: fractions are slow.
    attacks = len(attack.names) + 1
    whole = 6 ** (_DICE_AN_ATTACK * attacks) * factorial(attacks) ** 2
    explorer, start = _Explorer(), attack.start
    chances = {start: whole}
    for volley in attack.volleys:
        alike = volley._replace(attacks=tuple((blow, 0) for blow, _ in volley.attacks))
        for stage in stages(alike):
            chances = _through(stage, alike, chances, explorer)
    ends: Counter[State | None] = Counter()
    wounded = 0
    for tally, chance in chances.items():
        unchanged = tally.state is start.state
        ends[None if unchanged else tally.state] += chance
        wounded += chance if unchanged and tally.wounds < start.wounds else 0
    states = (None, State.KNOCKED_DOWN, State.STUNNED, State.OUT_OF_ACTION)
    return Odds._make(Fraction(part, whole) for part in (*(ends[s] for s in states), wounded))


def _through(
    stage: Stage, volley: Volley, chances: dict[Tally, int], explorer: _Explorer
) -> dict[Tally, int]:
    after: dict[Tally, int] = defaultdict(int)
    if stage.whole:
        for tally, chance in chances.items():
            for result, ways, of in explorer.branches(partial(stage.whole, volley, tally)):
                after[result] += chance * ways // of
        return after
    assert stage.each
    # Longest queue first, so that all the ways into a position have met before it is left.
    waiting: dict[int, dict[tuple[tuple[Hit, ...], Tally], int]] = defaultdict(Counter)
    for tally, chance in chances.items():
        waiting[len(tally.hits)][tally.hits, tally._replace(hits=())] += chance
    known: dict[tuple[Hit, Tally], Branches] = {}
    for length in range(max(waiting), 0, -1):
        shorter = waiting[length - 1]
        for (queue, tally), chance in waiting.pop(length, {}).items():
            for hit, rest, share in _next_hits(queue, chance, stage.unordered):
                if (branches := known.get((hit, tally))) is None:
                    branches = explorer.branches(partial(stage.each, volley, hit, tally))
                    known[hit, tally] = branches
                explorer.spend(len(branches))
                for result, ways, of in branches:
                    shorter[rest, result] += share * ways // of
    return {tally: chance for (_, tally), chance in waiting[0].items()}


def _next_hits(
    queue: tuple[Hit, ...], chance: int, unordered: bool
) -> list[tuple[Hit, tuple[Hit, ...], int]]:
    """Return each hit that may be next, with those left and its share of the chance.

    Attacks of one kind are alike, so their hits were as likely to come in any order.
    """
    if not unordered:
        return [(queue[0], queue[1:], chance)]
    rivals = [hit for hit in queue if hit.blow == queue[0].blow]
    places = {hit: index for index, hit in enumerate(rivals)}
    return [
        (hit, queue[:index] + queue[index + 1 :], chance * rivals.count(hit) // len(rivals))
        for hit, index in places.items()
    ]
