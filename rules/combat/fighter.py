"""A model as the engine sees him, the state that he is in, and the situation of an attack."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

from pydantic import Field

from rules.combat.modifiers import Bonus, Modifiers, Nature, Rule, Slot, When, combined
from rules.core import Refusal, listed
from rules.core.frozen import Frozen
from rules.warband.model import Stat


class State(StrEnum):
    """From best to worst."""

    STANDING = "standing"
    FLEEING = "fleeing"
    KNOCKED_DOWN = "knocked_down"
    STUNNED = "stunned"
    OUT_OF_ACTION = "out_of_action"

    @property
    def words(self) -> str:
        return self.replace("_", " ")

    @property
    def is_down(self) -> bool:
        return self not in (State.STANDING, State.FLEEING)


_SEVERITY = {state: rank for rank, state in enumerate(State)}


def worse(one: State, other: State) -> State:
    return one if _SEVERITY[one] >= _SEVERITY[other] else other


class _Amendable(Frozen):
    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Condition(_Amendable):
    """All that a battle changes about a model. The engine returns a new one; a fight stores it."""

    state: State = State.STANDING
    lost: int = Field(default=0, ge=0)  # Wounds
    # For the battle
    spent: tuple[str, ...] = ()  # the names of rules that work once
    calmed: bool = False  # his frenzy is gone
    coated: str = ""  # the weapon that has his poison: the first that he uses
    quickened: int = 0  # Initiative from a drug
    # Until a recovery phase or a test
    fired: tuple[str, ...] = ()  # weapons that he will reload in his next turn
    reloading: tuple[str, ...] = ()
    netted: int = 0  # 2 until his next turn, and 1 during it
    stupefied: bool = False
    # For this turn's round of close combat
    stood_up: bool = False
    came_round: bool = False  # he was stunned as the turn began
    afraid: bool = False
    parried: bool = False
    scored_critical: bool = False

    def next_round(self) -> Self:
        """Return it as any side's turn begins, before the recovery phase."""
        passing = ("stood_up", "came_round", "afraid", "parried", "scored_critical")
        return self.but(**dict.fromkeys(passing, False))


class Switches(Frozen):
    """The house rules that the engine knows. The defaults are the rulebook's."""

    criticals: bool = True
    rout_percent: int = Field(default=25, ge=1, le=100)
    early_rout: bool = False  # two losses allow a rout by choice, which Turf War forbids
    simultaneous: bool = False  # Turf War: equal Initiative strikes together
    quarter_cover: bool = False  # Turf War
    sharp_edges: bool = False  # Turf War: nobody knocked down falls from a window

    @property
    def cover_means(self) -> str:
        """What the players should count as cover, since the bot never sees the table."""
        if self.quarter_cover:
            return "A quarter of the body is hidden, or another enemy is in the way"
        return "Any part of the target is hidden"


class Situation(_Amendable):
    """What the players say of an attack, from the attacker's side."""

    charging: bool = False
    charged: bool = False  # by the target, this turn
    first_round: bool = False  # implied by either
    already_fighting: bool = False  # so being charged brings no new first round
    diving: bool = False  # he passed the tests of a diving charge
    hated: bool = False  # he hates the target
    outnumbered: bool = False
    indoors: bool = False
    grappled: bool = True  # the target's Tentacle, if he has one, holds this attacker
    target_was: State | None = None  # when the attacker first struck in this round
    simultaneous: bool = False  # he strikes although the target has just felled him

    cover: bool = False
    long_range: bool = False
    moved: bool = False
    large: bool = False  # a big target without the rule
    shots: int | None = Field(default=None, ge=1)  # by default, all that cost no penalty
    one_barrel: bool = False
    same_shot: bool = False  # a further target of a shot or volley already fired

    share: tuple[int, ...] = ()  # which attacks go at this target, from 1; by default all

    # General modifiers, for whatever the engine does not apply
    hit: Bonus = 0
    strength: Bonus = 0
    save: Bonus = 0  # the target's: -1 is worse for him
    injury: Bonus = 0

    switches: Switches = Switches()

    @property
    def moments(self) -> frozenset[When]:
        charging = self.charging or self.diving
        drawn_in = self.charged and not self.already_fighting
        holds = {
            When.CHARGING: charging,
            When.CHARGED: self.charged,
            When.CHARGE_TURN: charging or self.charged,
            When.FIRST_ROUND: charging or drawn_in or self.first_round,
            When.OUTNUMBERED: self.outnumbered,
            When.INDOORS: self.indoors,
            When.UNMOVED: not self.moved,
            When.STEADY: not (self.moved or self.long_range),
        }
        return frozenset(moment for moment, so in holds.items() if so)

    def reversed(self) -> "Situation":
        """Return as much of it as is known from the target's side."""
        return Situation(
            charging=self.charged,
            charged=self.charging or self.diving,
            first_round=self.first_round,
            indoors=self.indoors,
        )


class MissingProfile(Refusal):
    """A characteristic is needed that the roster lacks. Catch it to offer a way to supply it."""

    def __init__(self, fighter: "Fighter", missing: Iterable[Stat]) -> None:
        self.fighter, self.missing = fighter, tuple(missing)
        super().__init__(f"I need {fighter.name}'s profile: it has no {listed(self.missing)}.")


@dataclass(frozen=True)
class Fighter:
    name: str
    profile: Mapping[Stat, int]
    rules: tuple[Rule, ...] = ()  # all that he carries, knows and is
    condition: Condition = field(default_factory=Condition)
    hands: tuple[Rule, ...] = ()  # the player's choice, main weapon first; else the usual one
    not_applied: tuple[str, ...] = ()
    listed_profile: Mapping[Stat, int] = field(default_factory=dict)  # his type's, to offer

    def having(self, condition: Condition) -> Self:
        return replace(self, condition=condition)

    def require(self, *stats: Stat) -> None:
        if missing := [stat for stat in stats if stat not in self.profile]:
            raise MissingProfile(self, missing)

    def stat(self, stat: Stat) -> int:
        self.require(stat)
        return self.profile[stat]

    @property
    def state(self) -> State:
        return self.condition.state

    @property
    def wounds(self) -> int:
        """How many he has left."""
        return max(self.stat("W") - self.condition.lost, 0)

    @property
    def is_frenzied(self) -> bool:
        own = self.always
        return own.frenzy and not (self.condition.calmed or own.immune_to_psychology)

    @property
    def ignores_psychology(self) -> bool:
        """Whether he does so with an enemy in reach."""
        return self.always.immune_to_psychology or self.is_frenzied

    def carried(self, *slots: Slot) -> list[Rule]:
        return [rule for rule in self.rules if rule.slot in slots]

    @cached_property
    def personal(self) -> tuple[Rule, ...]:
        """His armour, skills, special rules and items, less those that are spent."""
        return tuple(r for r in self.carried(Slot.PERSONAL) if r.name not in self.condition.spent)

    @cached_property
    def natures(self) -> frozenset[Nature]:
        kinds = {rule.nature for rule in self.rules if rule.nature} or {Nature.LIVING}
        proof = any(rule.immune_to_poison for rule in self.personal)
        return frozenset({*kinds, Nature.POISON_PROOF if proof else Nature.POISONABLE})

    @cached_property
    def always(self) -> Modifiers:
        """The sum of what holds for him outside any attack."""
        return View(self).total(self.personal)


@dataclass(frozen=True)
class View:
    """A fighter at one moment, which decides the rows that count."""

    fighter: Fighter
    phase: str = ""
    moments: frozenset[When] = frozenset()
    hands: tuple[Rule, ...] = ()
    other: Fighter | None = None

    @cached_property
    def _groups(self) -> set[str]:
        return {group for rule in (*self.fighter.personal, *self.hands) for group in rule.groups}

    def rows(self, rules: Iterable[Rule], weapon: Rule | None = None) -> Iterator[Modifiers]:
        """Yield the rows that count now, with that weapon."""
        theirs = self.other.natures if self.other else {Nature.LIVING, Nature.POISONABLE}
        for rule in rules:
            for row in rule.rows:
                if (
                    row.phase in ("any", self.phase)
                    and (row.when is When.ALWAYS or row.when in self.moments)
                    and (not row.using or (weapon and set(row.using) & set(weapon.groups)))
                    and (not row.having or row.having in self._groups)
                    and row.unless not in self._groups
                    and (not row.against or theirs.intersection(row.against))
                    and self.fighter.natures.isdisjoint(row.not_for)
                ):
                    yield row

    def total(self, rules: Iterable[Rule], weapon: Rule | None = None) -> Modifiers:
        return combined(row for row in self.rows(rules, weapon) if not row.own_attack)

    @cached_property
    def overall(self) -> Modifiers:
        """The sum of his own rules and all that he holds, two of a kind counting once."""
        held = {(rule.name, rule.also): rule for rule in self.hands}.values()
        return self.total((*self.fighter.personal, *held), next(iter(self.hands), None))
