"""A combat: the modifiers that apply, and an outcome that is entered or rolled."""

from typing import NamedTuple

from rules.core import Dice, Draft, Refusal, Roll, Rolling, named, rule
from rules.mission import tables
from rules.mission.board import is_engaged, is_garrison, line_of_retreat, put, supporter_of
from rules.mission.lookup import InMission, MissionEvent, move_on, require_either_side
from rules.mission.model import Combat, Mission, Modifier, Place, Unit
from rules.mission.tables import Harm, Weather


class Outcome(NamedTuple):
    harm: Harm
    to_attacker: bool = False

    @property
    def name(self) -> str:
        if self.harm is Harm.NONE:
            return self.harm
        return f"{'attacker' if self.to_attacker else 'target'} {self.harm}"

    def loser(self, combat: Combat) -> int:
        return combat.attacker if self.to_attacker else combat.target


OUTCOMES = (
    Outcome(Harm.NONE),
    *(
        Outcome(harm, to_attacker)
        for to_attacker in (False, True)
        for harm in (Harm.RECOIL, Harm.ROUT, Harm.ELIMINATED)
    ),
)


class SettleCombat(InMission, Rolling):
    tag = "mission.combat"

    outcome: str | None = None  # without one, the house table is rolled
    always: bool = False  # and so is every later attack, as it is made


class CombatSettled(MissionEvent):
    tag = "mission.combat_settled"

    combat: Combat
    outcome: Outcome
    rolls: list[Roll]  # the attacker's and the target's, if the house table was used
    stood_firm: bool  # the manor's defender ignored it
    new_garrison: int | None
    charge: bool = False  # known only if it was settled as it was declared


class StopRolling(InMission):
    tag = "mission.stop_rolling"


class RollingStopped(MissionEvent):
    tag = "mission.rolling_stopped"


def declare(mission: Mission, attacker: Unit, target: Unit, *, shooting: bool) -> None:
    attacker.fought = target.was_attacked = True
    modifiers = _support(mission, attacker, from_flank=not shooting)
    # Taken off both dice, fog would change nothing.
    if mission.weather is Weather.FOG:
        modifiers.append(Modifier(amount=-1, reason="fog"))
    if mission.weather is Weather.RAIN and shooting:
        modifiers.append(Modifier(amount=-1, reason="rain"))
    mission.combat = Combat(
        attacker=attacker.id,
        target=target.id,
        shooting=shooting,
        attacker_modifiers=modifiers,
        target_modifiers=[] if shooting else _support(mission, target, from_flank=True),
    )


def _support(mission: Mission, unit: Unit, *, from_flank: bool) -> list[Modifier]:
    reasons = ["reserve support"] if supporter_of(mission, unit) else []
    if from_flank and any(
        friend is not unit
        and friend.place.area is unit.place.area
        and not is_engaged(mission, friend)
        for friend in mission.units_of(unit.force)
    ):
        reasons.append("flank support")
    return [Modifier(amount=1, reason=reason) for reason in reasons]


def score(roll: Roll, modifiers: list[Modifier]) -> int:
    return roll.total + sum(modifier.amount for modifier in modifiers)


def possible_outcomes(mission: Mission, combat: Combat) -> list[Outcome]:
    return [
        outcome
        for outcome in OUTCOMES
        if not (combat.shooting and outcome.to_attacker)
        and not _is_ignored(mission, combat, outcome)
    ]


def _is_ignored(mission: Mission, combat: Combat, outcome: Outcome) -> bool:
    driven_off = outcome.harm in (Harm.RECOIL, Harm.ROUT)
    return driven_off and is_garrison(mission, mission.units[outcome.loser(combat)])


@rule
def settle_combat(draft: Draft, command: SettleCombat) -> None:
    mission = move_on(draft, command)
    require_either_side(draft, mission)
    mission.always_rolls |= command.always
    settle(draft, mission, command.outcome)


@rule
def stop_rolling(draft: Draft, command: StopRolling) -> None:
    mission = move_on(draft, command)
    require_either_side(draft, mission)
    mission.always_rolls = False
    draft.announce(RollingStopped(mission=mission))


def settle(draft: Draft, mission: Mission, entered: str | None, charge: bool = False) -> None:
    """Settle the waiting combat by the outcome that was entered, or else on the house table."""
    if (combat := mission.combat) is None:
        raise Refusal("No combat is waiting. Begin one with /mission attack or /mission shoot.")
    if entered:
        outcome, rolls = named(entered, OUTCOMES, "outcome"), list[Roll]()
        if combat.shooting and outcome.to_attacker:
            raise Refusal("A shooter comes to no harm. Enter what happens to the target, or none.")
    else:
        outcome, rolls = _roll_house_table(draft.dice, mission, combat)
    loser = mission.units[outcome.loser(combat)]
    held_manor, stood_firm = is_garrison(mission, loser), _is_ignored(mission, combat, outcome)
    if not stood_firm:
        _suffer(mission, loser, outcome.harm)
    mission.combat = None
    heirs = (each for each in mission.units if each is not loser and is_garrison(mission, each))
    draft.announce(
        CombatSettled(
            mission=mission,
            combat=combat,
            outcome=outcome,
            rolls=rolls,
            stood_firm=stood_firm,
            new_garrison=next((each.id for each in heirs if held_manor), None),
            charge=charge,
        )
    )


def _roll_house_table(dice: Dice, mission: Mission, combat: Combat) -> tuple[Outcome, list[Roll]]:
    attack, defence = (dice.roll(mission.units[id].name) for id in (combat.attacker, combat.target))
    lead = score(attack, combat.attacker_modifiers) - score(defence, combat.target_modifiers)
    if combat.shooting:
        lead = max(lead, 0)
    return Outcome(tables.house_harm(abs(lead)), to_attacker=lead < 0), [attack, defence]


def _suffer(mission: Mission, unit: Unit, harm: Harm) -> None:
    match harm:
        case Harm.RECOIL:
            put(mission, (unit, line_of_retreat(mission, unit)))
        case Harm.ROUT:
            unit.routed = True
            put(mission, (unit, Place.RESERVE))
        case Harm.ELIMINATED:
            put(mission, (unit, Place.ELIMINATED))
