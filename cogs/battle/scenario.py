"""A scenario in words: its briefing on a battle's card, and its question on the form."""

from collections.abc import Iterator

from cogs.kit import Question, bold
from rules.battle.accounts import ObjectiveInWords
from rules.battle.model import Battle
from rules.battle.scenarios import Achiever, FirstTurn, Objective, Scenario

LONGEST_AWARD = 60  # characters; a longer list is only called a reward
FIRST_TURN = {
    FirstTurn.ROLL_OFF: "a roll-off",
    FirstTurn.ATTACKER: "the attacker",
    FirstTurn.DEFENDER: "the defender",
    FirstTurn.INITIATIVE: "the highest D6 plus leader's Initiative",
}


def briefing(battle: Battle, scenario: Scenario) -> Iterator[str]:
    if scenario.briefing or battle.opening:
        yield f"{bold('Set-up:')} {scenario.briefing}".strip()
    yield from (f"• {line}" for line in battle.opening)
    first = battle.side(battle.first)
    who = first.name if first else FIRST_TURN[scenario.first_turn]
    yield f"{bold('First turn:')} {who}{', then clockwise' * (len(battle.sides) > 2)}."
    rules = [
        f"{scenario.turns} turns each." if scenario.turns else "",
        "" if scenario.rout_tests else "No rout tests.",
        scenario.extras,
    ]
    awards = [
        ("Taking part", scenario.taking_part),
        ("Winning", scenario.winning),
        ("The winner's loot", scenario.loot),
        *((each.name + _cap(each), each.award) for each in scenario.objectives),
    ]
    parts = {
        "To win:": scenario.victory,
        "Rules:": " ".join(filter(None, rules)),
        "Awards:": " ".join(f"{what}: {_award(award)}." for what, award in awards if award),
    }
    yield from (f"{bold(title)} {words}" for title, words in parts.items() if words)


def _cap(objective: Objective) -> str:
    is_capped = objective.most != Objective.model_fields["most"].default
    return f" (up to {objective.most})" * (is_capped and objective.most > 1)


def _award(effects: str) -> str:
    if len(effects) > LONGEST_AWARD:
        return "paid by the bot after the game"
    return effects.replace(";", ",")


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
