"""A player's form, and the card that shows what it said."""

from collections.abc import Sequence

from cogs.battle.scenario import objectives_question
from cogs.battle.sheet import form_button
from cogs.kit import Card, Choice, Form, Menu, Question, Tone, bold, buttons, card
from cogs.kit.controls import CHOICES
from rules.battle import GiveAccount, GiveTakedowns, OpenTakedowns
from rules.battle.accounts import WYRDSTONE, AccountGiven, AccountInWords, Fighter, FormOpened
from rules.battle.takedowns import TakedownsOpened
from rules.core import counted

QUESTIONS = 5  # in one of Discord's forms


def _menus(field: str, label: str, fighters: Sequence[Fighter]) -> list[Question]:
    """A line for each model, in as many menus as that takes."""
    choices = [
        Choice(
            each.name + f" ({model})" * (each.models > 1),
            f"{each.id}.{model}",
            chosen=model <= each.out_of_action,
        )
        for each in fighters
        for model in range(1, each.models + 1)
    ]
    return [
        Question(
            f"{field}.{start}",
            "And who else?" if start else label,
            choices=choices[start : start + CHOICES],
            most=CHOICES,
        )
        for start in range(0, len(choices), CHOICES)
    ]


@card
def form(event: FormOpened) -> Form:
    account = event.account
    questions = _menus("fallen", "Who of yours went out of action?", account.fighters)
    if account.takedowns:
        lines = [f"{hero}: {victims}" for hero, victims in account.takedowns.items()]
        questions.append(
            Question(
                "took_out",
                "Whom did your heroes put out of action?",
                "Add a number or names after a hero. Or skip this: the next card has menus for it.",
                default="\n".join(lines)[:4000],
                long=True,
            )
        )
    if account.objectives:
        questions.append(objectives_question(account.objectives))
    if account.asks_extras:
        questions += _extra_questions(account, QUESTIONS - len(questions))
    title = f"Battle {event.battle}: {event.name}"
    return Form(title, GiveAccount(battle=event.battle, warband=event.warband), questions)


def _extra_questions(account: AccountInWords, room: int) -> list[Question]:
    """For a scenario that the bot does not know, and for what was typed into the command."""
    extras, shards = _extras(account), account.wyrdstone
    if room < 2:
        both = ", ".join(filter(None, [extras, f"{WYRDSTONE} {shards}"]))
        label, hint = "Extra experience and wyrdstone", f"Such as Captain 1, {WYRDSTONE} 2."
        return [Question("experience", label, hint, default=both)][:room]
    typed = str(shards) if shards or account.says_shards else None
    return [
        Question(
            "experience",
            "Extra experience from the scenario",
            "Such as Captain 1, Lads 1. Survival, the win and kills are counted for you.",
            default=extras or None,
        ),
        Question("wyrdstone", "Shards won in the scenario", default=typed),
    ]


@card
def takedowns_form(event: TakedownsOpened) -> Form:
    return Form(
        event.name,
        GiveTakedowns(battle=event.battle, warband=event.warband, hero=event.hero),
        _menus("victims", "Whom did this hero put out of action?", event.enemies),
    )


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
    lines += [f"{each.name}: {each.answer}" for each in account.objectives if each.answer]
    if account.experience:
        lines.append(f"Extra experience: {_extras(account)}")
    if shards := account.shards_won or account.wyrdstone:
        lines.append(f"Wyrdstone: {counted(shards, 'shard')}")
    takedowns = Menu(
        "Pick a hero who put enemies out",
        OpenTakedowns(battle=event.battle, warband=event.warband),
        "hero",
        [Choice(name, id) for id, name in event.heroes.items()],
    )
    return Card(
        f"{event.name} count the cost",
        f"Out of action: {bold(', '.join(fallen) or 'nobody')}.",
        lines,
        [takedowns, *buttons(event.offers), form_button(event.battle)],
        heading=f"Battle {event.battle} · {event.title}",
        tone=Tone.GAME,
    )
