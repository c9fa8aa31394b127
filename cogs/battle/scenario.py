"""A scenario in words: its briefing on a battle's card, and its question on the form."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cogs.kit import Card, Question, Tone, bold, card, faces, rolled
from rules.battle.accounts import ObjectiveInWords
from rules.battle.briefing import ScenarioShown
from rules.battle.model import Battle
from rules.battle.monsters import MONSTERS
from rules.battle.scenarios import Achiever, FirstTurn, Objective, Roles, Scenario
from rules.core import Roll

ROLES = {
    Roles.NORMAL: "Of two, the lower rating chooses. Of more, the highest defends.",
    Roles.FEWEST_DEFEND: "Of two, the fewer models defend. Of more, the highest rating.",
}
FIRST_TURN = {
    FirstTurn.ROLL_OFF: "a roll-off",
    FirstTurn.ATTACKER: "the attacker",
    FirstTurn.DEFENDER: "the defender",
    FirstTurn.INITIATIVE: "the highest D6 plus leader's Initiative",
}


def briefing(scenario: Scenario, battle: Battle | None) -> Iterator[str]:
    """Yield what is needed to begin: the set-up, the first turn and the victory condition."""
    opening = battle.opening if battle else []
    if scenario.briefing or opening:
        yield f"{bold('Set-up:')} {scenario.briefing}".strip()
    yield from (f"• {line}" for line in opening)
    first = battle.side(battle.first) if battle else None
    who = first.name if first else FIRST_TURN[scenario.first_turn]
    yield f"{bold('First turn:')} {who}{', then clockwise' * bool(battle and battle.sides[2:])}."
    end = [
        scenario.victory,
        f"{scenario.turns} turns each." if scenario.turns else "",
        "No rout tests." * (not scenario.rout_tests),
    ]
    if any(end):
        yield f"{bold('To win:')} {' '.join(filter(None, end))}"


def details(scenario: Scenario, battle: Battle | None) -> Iterator[str]:
    if scenario.extras:
        yield f"{bold('Rules:')} {scenario.extras}"
    for monster in MONSTERS:
        if battle and monster.name == battle.monster:
            yield f"{bold(f'{monster.name}:')} {monster.rules}"
    awards = [
        ("Taking part", scenario.taking_part),
        ("Winning", scenario.winning),
        ("The winner's loot", scenario.loot),
        *((each.name + _cap(each), each.award) for each in scenario.objectives),
    ]
    yield from (f"{bold(f'{what}:')} {award}" for what, award in awards if award)


@card
def scenario_shown(event: ScenarioShown) -> Card:
    scenario, battle = event.scenario, event.battle
    lines = [*briefing(scenario, battle), *details(scenario, battle)]
    if scenario.has_roles and not battle:
        lines.insert(0, f"{bold('Roles:')} {ROLES[scenario.roles]}")
    return Card(scenario.name, lines=lines, tone=Tone.GAME, is_long=True)


def opening_dice(rolls: Sequence[Roll]) -> list[str]:
    """Write the rolls as one paragraph, in which those of one roll-off share a heading."""
    parts = []
    for purpose, group in groupby(rolls, lambda roll: roll.purpose.partition(", ")[0]):
        alike = list(group)
        if len(alike) == 1:
            parts.append(rolled(alike[0]))
        else:
            parts.append(f"{purpose} {' '.join(map(faces, alike))}")
    return [" · ".join(parts)] if parts else []


def _cap(objective: Objective) -> str:
    is_capped = objective.most != Objective.model_fields["most"].default
    return f" (up to {objective.most})" * (is_capped and objective.most > 1)


def objectives_question(objectives: list[ObjectiveInWords]) -> Question:
    if len(objectives) == 1:
        [only] = objectives
        return Question("objectives", only.name, _hint(only), default=only.answer or None)
    lines = "\n".join(f"{each.name}: {each.answer}" for each in objectives)
    kinds = ("yes or a number" if each.by is Achiever.WARBAND else "names" for each in objectives)
    hint = f"After each, in turn: {'; '.join(kinds)}. Leave it empty if not met."
    return Question("objectives", "Objectives", hint, default=lines, long=True)


def _hint(objective: ObjectiveInWords) -> str:
    if objective.by is Achiever.WARBAND:
        return "Yes or no." if objective.is_single else "How many? Type a number."
    if objective.is_single:
        return f"Name the {objective.by}, if one of yours."
    return "Who of yours? Names, with a number if more than once: Captain 2, Hans."
