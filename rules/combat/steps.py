"""The steps from hit to injury, in the order of their dice. The roll and the odds both run them.

A step takes a `Tally` and returns the next, asking a `Roller` for its dice. The odds merge equal
tallies, so a step keeps in one only what a later step needs.
"""

from collections.abc import Callable, Iterator
from enum import IntEnum, StrEnum
from typing import NamedTuple, Protocol

from rules.combat.fighter import State, worse
from rules.combat.modifiers import NEVER, Modifiers


class Step(StrEnum):
    """What a die is rolled for, as a card calls it."""

    NERVE = "initiative"
    HITS = "hits"
    HIT = "hit"
    REROLL = "re-roll"
    PARRY = "parry"
    DODGE = "dodge"
    CHARM = "charm"
    NET = "escape"
    WOUND = "wound"
    CRITICAL = "critical"
    SAVE = "save"
    STEP_ASIDE = "step aside"
    WARD = "ward"
    REGENERATION = "regeneration"
    WOUNDS = "wounds"
    INJURY = "injury"
    STUN_SAVE = "stun save"

    @property
    def rolls_under(self) -> bool:
        return self in (Step.NERVE, Step.NET)


class Roller(Protocol):
    def roll(self, step: Step, attack: int, need: int | None = None, bonus: int = 0) -> int:
        """Return the face of a D6, or 0 without a die if it would need 7 or more."""

    def passes(self, step: Step, attack: int, need: int) -> bool:
        """Whether a D6 reaches the number, or stays within it for a step that rolls under."""

    def count(self, step: Step, attack: int, sides: int) -> int:
        """Return the face of a die that says how many."""


class Blow(NamedTuple):
    """One kind of attack on one target, with every modifier worked into its numbers."""

    hit: int | None  # None hits with no die
    reroll: bool
    parryable: bool
    chart: int  # what the wound chart asks, which decides criticals
    wound: int
    critical_on: int
    save: int
    effects: Modifiers


class Volley(NamedTuple):
    """Attacks that go through the steps together: a round's in melee, or one shot."""

    attacks: tuple[tuple[int, int], ...]  # the index of each one's blow, and its number
    blows: tuple[Blow, ...]
    defence: Modifiers
    melee: bool = False
    fallen: State = State.STANDING  # the state that makes melee attacks automatic
    parries: int = 0  # dice
    criticals: int = NEVER  # how many may count
    nerve: int | None = None  # the Initiative that the attacker must first test
    hits_die: int = 0  # the sides of a die that says how many of the attacks land
    escape: int = 0  # the target's Strength, against a net


class Mark(IntEnum):
    MISSED = 0
    PLAIN = 1
    SURE = 2  # a natural 6 to hit, with a weapon that then wounds
    CRITICAL = 3
    PIERCING = 4  # a critical that allows no armour save
    DEADLY = 5  # and adds 2 to its injuries


class Hit(NamedTuple):
    blow: int
    attack: int  # 0 in the odds, where attacks of one kind are alike
    mark: Mark = Mark.PLAIN


class Tally(NamedTuple):
    state: State
    wounds: int
    charm: bool  # unspent
    hits: tuple[Hit, ...] = ()
    best: tuple[int, Hit] | None = None  # the die to parry
    injury: State = State.STANDING
    netted: bool = False


class Stage(NamedTuple):
    """A step for the whole volley, or else one that takes the hits in turn and keeps some."""

    whole: Callable[[Volley, Tally, Roller], Tally] | None = None
    each: Callable[[Volley, Hit, Tally, Roller], Tally] | None = None
    unordered: bool = False  # it matters which hit is next, and the odds have forgotten


def stages(volley: Volley) -> Iterator[Stage]:
    """Yield the steps in order, leaving out those that can have no die."""
    defence = volley.defence
    yield Stage(_begin)
    yield Stage(each=_hit)
    if any(blow.reroll for blow in volley.blows):
        yield Stage(each=_reroll)
    yield Stage(_parry)
    if defence.dodge < NEVER:
        yield Stage(each=_saving(Step.DODGE, defence.dodge))
    if defence.charm < NEVER:
        yield Stage(each=_charm, unordered=True)
    yield Stage(each=_wound, unordered=True)
    yield Stage(each=_critical)
    if any(blow.save < NEVER for blow in volley.blows):
        yield Stage(each=_armour)
    if defence.step_aside < NEVER:
        yield Stage(each=_saving(Step.STEP_ASIDE, defence.step_aside))
    if defence.ward < NEVER:
        yield Stage(each=_saving(Step.WARD, defence.ward))
    if defence.regeneration < NEVER:
        yield Stage(each=_regenerate)
    yield Stage(each=_lose_wounds)
    yield Stage(each=_injure)
    yield Stage(_settle)


def _keep(tally: Tally, *hits: Hit) -> Tally:
    return Tally(tally.state, tally.wounds, tally.charm, (*tally.hits, *hits), *tally[4:])


def _keep_sorted(tally: Tally, *hits: Hit) -> Tally:
    """Keep hits in the order of their attacks, which in the odds makes like tallies equal."""
    kept = tuple(sorted((*tally.hits, *hits)))
    return Tally(tally.state, tally.wounds, tally.charm, kept, *tally[4:])


def _begin(volley: Volley, tally: Tally, dice: Roller) -> Tally:
    if tally.state is State.OUT_OF_ACTION:
        return tally
    if volley.nerve is not None and not dice.passes(Step.NERVE, 0, min(volley.nerve, 5)):
        return tally
    if volley.fallen is State.STUNNED:
        return tally._replace(state=State.OUT_OF_ACTION)
    landing = dice.count(Step.HITS, 0, volley.hits_die) if volley.hits_die else None
    return tally._replace(hits=tuple(Hit(*attack) for attack in volley.attacks[:landing]))


def _hit(volley: Volley, hit: Hit, tally: Tally, dice: Roller, step: Step = Step.HIT) -> Tally:
    blow = volley.blows[hit.blow]
    if blow.hit is None:
        return _keep(tally, hit)
    face = dice.roll(step, hit.attack, blow.hit)
    if face < max(blow.hit, 1):
        again = face and blow.reroll and step is Step.HIT
        return _keep_sorted(tally, Hit(hit.blow, hit.attack, Mark.MISSED)) if again else tally
    mark = Mark.SURE if face == 6 and blow.effects.six_to_hit else Mark.PLAIN
    hit = Hit(hit.blow, hit.attack, mark)
    if volley.parries and blow.parryable:
        high, earliest = tally.best or (0, hit)
        if face > high or (face == high and hit < earliest):
            tally = tally._replace(best=(face, hit))
    return _keep_sorted(tally, hit)


def _reroll(volley: Volley, hit: Hit, tally: Tally, dice: Roller) -> Tally:
    if hit.mark is Mark.MISSED:
        return _hit(volley, hit, tally, dice, Step.REROLL)
    return _keep_sorted(tally, hit)


def _parry(volley: Volley, tally: Tally, dice: Roller) -> Tally:
    if tally.best is None:
        return tally
    (face, hit), hits = tally.best, list(tally.hits)
    tries = volley.parries if face < 6 else 1
    if any(dice.passes(Step.PARRY, hit.attack, face + 1) for _ in range(tries)):
        hits.remove(hit)
    return tally._replace(hits=tuple(hits), best=None)


def _saving(step: Step, need: int) -> Callable[[Volley, Hit, Tally, Roller], Tally]:
    def save(volley: Volley, hit: Hit, tally: Tally, dice: Roller) -> Tally:
        return tally if dice.passes(step, hit.attack, need) else _keep(tally, hit)

    return save


def _charm(volley: Volley, hit: Hit, tally: Tally, dice: Roller) -> Tally:
    if tally.charm:
        tally = tally._replace(charm=False)
        if dice.passes(Step.CHARM, hit.attack, volley.defence.charm):
            return tally
    return _keep_sorted(tally, hit)


def _wound(volley: Volley, hit: Hit, tally: Tally, dice: Roller) -> Tally:
    blow, sure = volley.blows[hit.blow], hit.mark is Mark.SURE
    effects, plain = blow.effects, Hit(hit.blow, hit.attack)
    if effects.entangles and not dice.passes(Step.NET, hit.attack, volley.escape):
        tally = tally._replace(netted=True)
    if effects.harmless:
        return tally
    if effects.wounds_automatically or (sure and effects.six_to_hit == "wounds_unrolled"):
        return _keep(tally, plain)
    need = 1 if sure else blow.wound
    for _ in range(effects.barrels):
        face = dice.roll(Step.WOUND, hit.attack, need)
        if face >= max(need, 1):
            critical = (
                face >= blow.critical_on
                and face > blow.chart
                and sum(each.mark is Mark.CRITICAL for each in tally.hits) < volley.criticals
            )
            tally = _keep(tally, Hit(hit.blow, hit.attack, Mark.CRITICAL) if critical else plain)
    return tally


def _critical(volley: Volley, hit: Hit, tally: Tally, dice: Roller) -> Tally:
    if hit.mark is Mark.CRITICAL:
        bonus = volley.blows[hit.blow].effects.critical
        total = dice.roll(Step.CRITICAL, hit.attack, bonus=bonus) + bonus
        if total >= 3:
            hit = hit._replace(mark=Mark.DEADLY if total >= 5 else Mark.PIERCING)
    return _keep(tally, hit)


def _armour(volley: Volley, hit: Hit, tally: Tally, dice: Roller) -> Tally:
    need = volley.blows[hit.blow].save
    if hit.mark >= Mark.PIERCING or need >= NEVER or not dice.passes(Step.SAVE, hit.attack, need):
        # From here on a piercing critical is like any other.
        return _keep(tally, hit._replace(mark=Mark.CRITICAL) if hit.mark is Mark.PIERCING else hit)
    return tally


def _regenerate(volley: Volley, hit: Hit, tally: Tally, dice: Roller) -> Tally:
    burnt = volley.blows[hit.blow].effects.fire
    if burnt or not dice.passes(Step.REGENERATION, hit.attack, volley.defence.regeneration):
        return _keep(tally, hit)
    return tally


def _lose_wounds(volley: Volley, hit: Hit, tally: Tally, dice: Roller) -> Tally:
    """Take the hit's wounds, and keep it once for each injury that it causes."""
    if volley.fallen is State.KNOCKED_DOWN:
        return tally._replace(state=State.OUT_OF_ACTION, wounds=0)
    wounds = 2 if hit.mark >= Mark.CRITICAL else 1
    if sides := volley.blows[hit.blow].effects.wounds_die:
        wounds = max(wounds, dice.count(Step.WOUNDS, hit.attack, sides))
    injuries = wounds - max(tally.wounds - 1, 0)
    injury = hit if hit.mark is Mark.DEADLY else Hit(hit.blow, hit.attack)
    return _keep_sorted(tally._replace(wounds=max(tally.wounds - wounds, 0)), *[injury] * injuries)


def _injure(volley: Volley, hit: Hit, tally: Tally, dice: Roller) -> Tally:
    effects, defence = volley.blows[hit.blow].effects, volley.defence
    bonus = effects.injury + (2 if hit.mark is Mark.DEADLY else 0)
    total = dice.roll(Step.INJURY, hit.attack, bonus=bonus) + bonus
    concussed = effects.concussion and not defence.hard_head and total >= 2
    if total >= defence.out_from:
        injury = State.OUT_OF_ACTION
    elif total >= defence.stunned_from or concussed or effects.stuns:
        injury = State.STUNNED
    else:
        injury = State.KNOCKED_DOWN
    return tally._replace(injury=worse(tally.injury, injury))


def _settle(volley: Volley, tally: Tally, dice: Roller) -> Tally:
    injury, defence = tally.injury, volley.defence
    if injury is State.KNOCKED_DOWN and defence.jump_up:
        injury = State.STANDING
    elif injury is State.STUNNED and (
        defence.no_pain
        or (defence.stun_save < NEVER and dice.passes(Step.STUN_SAVE, 0, defence.stun_save))
    ):
        injury = State.KNOCKED_DOWN
    return tally._replace(state=worse(tally.state, injury), injury=State.STANDING)
