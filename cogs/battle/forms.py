"""A player's form, and the card that shows what it said."""

from collections.abc import Sequence

from cogs.kit import Button, Card, Choice, Form, Question, Tone, bold, buttons, card
from cogs.kit.controls import CHOICES
from rules.battle import GiveAccount, OpenForm
from rules.battle.accounts import WYRDSTONE, AccountGiven, AccountInWords, Fighter, FormOpened
from rules.core import counted

QUESTIONS = 5  # in one of Discord's forms


def out_of_action_questions(field: str, fighters: Sequence[Fighter]) -> list[Question]:
    """A line for each model, in up to three menus. Each answer reads `warrior.model`."""
    choices = [
        Choice(
            each.name + f" ({model} of {each.models})" * (each.models > 1),
            f"{each.id}.{model}",
            chosen=model <= each.out_of_action,
        )
        for each in fighters
        for model in range(1, each.models + 1)
    ]
    return [
        Question(
            f"{field}.{start}",
            "And who else?" if start else "Who of yours went out of action?",
            choices=choices[start : start + CHOICES],
            most=CHOICES,
        )
        for start in range(0, len(choices), CHOICES)
    ]


@card
def form(event: FormOpened) -> Form:
    account = event.account
    questions = out_of_action_questions("fallen", account.fighters)
    if account.takedowns:
        lines = [f"{hero}: {victims}" for hero, victims in account.takedowns.items()]
        questions.append(
            Question(
                "took_out",
                "Whom did your heroes put out of action?",
                "After each hero, a number or the enemies' names. Leave the rest as they are.",
                default="\n".join(lines)[:4000],
                long=True,
            )
        )
    extras, shards = _extras(account), account.wyrdstone
    if len(questions) + 2 <= QUESTIONS:
        questions += [
            Question(
                "experience",
                "Extra experience from the scenario",
                "Such as Captain 1, Lads 1. Survival, the win and kills are counted for you.",
                default=extras or None,
            ),
            Question("wyrdstone", "Shards won in the scenario", default=str(shards or "") or None),
        ]
    else:
        both = ", ".join(filter(None, [extras, f"{WYRDSTONE} {shards}"]))
        label, hint = "Extra experience and wyrdstone", f"Such as Captain 1, {WYRDSTONE} 2."
        questions.append(Question("experience", label, hint, default=both))
    return Form(event.name, GiveAccount(battle=event.battle, warband=event.warband), questions)


def _extras(account: AccountInWords) -> str:
    return ", ".join(f"{name} +{points}" for name, points in account.experience.items())


@card
def account_given(event: AccountGiven) -> Card:
    account = event.account
    fallen = [
        each.name + f" ×{each.out_of_action}" * (each.models > 1)
        for each in account.fighters
        if each.out_of_action
    ]
    lines = [f"{hero} put out: {victims}" for hero, victims in account.takedowns.items() if victims]
    if account.experience:
        lines.append(f"Extra experience: {_extras(account)}")
    if account.wyrdstone:
        lines.append(f"Wyrdstone: {counted(account.wyrdstone, 'shard')}")
    return Card(
        f"{event.name} count the cost",
        f"Out of action: {bold(', '.join(fallen) or 'nobody')}.",
        lines,
        [*buttons(event.offers), Button("My casualties", OpenForm(battle=event.battle))],
        heading=f"Battle {event.battle} · {event.title}",
        tone=Tone.GAME,
    )
