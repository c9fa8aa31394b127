from collections.abc import Sequence
from dataclasses import replace

from cogs.kit import (
    Button,
    Card,
    Choice,
    Form,
    Menu,
    Question,
    bold,
    buttons,
    card,
    name_choices,
    plain_buttons,
)
from cogs.postbattle.reports import report_card
from rules.core import Offer
from rules.postbattle import Report
from rules.postbattle.answering import AnswerForm
from rules.postbattle.commands import Choose, Explore, SeekListed, Sell
from rules.postbattle.steps import Played
from rules.postbattle.views import ExploreForm, Outstanding, RareForm

MOST_SALES = 3  # as buttons; with more, all but the biggest lot go in a menu


def _controls(offers: Sequence[Offer]) -> list[Button | Menu]:
    lots = {
        each.command.shards: each
        for each in offers
        if isinstance(each.command, Sell) and each.command.shards
    }
    if len(lots) <= MOST_SALES:
        return [*buttons(offers)]
    biggest = lots.pop(max(lots))
    choices = [Choice(each.label, shards) for shards, each in lots.items()]
    others = [each for each in offers if each not in lots.values()]
    return [*buttons(others), Menu("Sell fewer", biggest.command, "shards", choices)]


@card
def played(event: Played) -> Card:
    offers = [*event.offers, *filter(None, [event.other_choices])]
    questions = [*event.report.questions, *event.still_asked]
    report = event.report.model_copy(update={"questions": questions})
    shown = report_card(f"{event.name}: {event.what}", report, event.game, _controls(offers))
    lines = list(shown.lines)
    if event.next_game:
        lines += ["", f"Next come the steps of {bold(event.next_game)}."]
    if event.final_rating is not None:
        lines += ["", f"No step is left. Rating {bold(event.final_rating)}."]
    return replace(shown, lines=lines)


@card
def outstanding(event: Outstanding) -> Card:
    lines = [
        line
        for each in event.games
        for line in (bold(each.game), *(f"• {step}" for step in each.steps))
    ]
    if not (lines or event.questions):
        lines = ["Nothing is owed."]
    report = Report(results=lines, questions=event.questions)
    controls = [*_controls(event.offers), *plain_buttons(event.other_games)]
    shown = report_card(f"{event.name}: still to do", report, controls=controls)
    whose = ["", f"The buttons are for {bold(event.next_game)}."] if event.next_game else []
    return replace(shown, lines=[*shown.lines, *whose])


@card
def answer_form(event: AnswerForm) -> Form:
    menus = [
        Question(
            f"picked.{index}",
            menu.label,
            menu.hint or None,
            [Choice(name, name, about or None) for name, about in menu.choices.items()],
            most=menu.picks,
        )
        for index, menu in enumerate(event.options)
    ]
    box = Question("typed", event.answer.asks, event.prompt, required=True)
    return Form(
        event.answer.label,
        Choose(question=event.question, key=event.answer.key),
        [*menus, Question("typed", "Or type it", event.answer.asks)] if menus else [box],
    )


@card
def explore_form(event: ExploreForm) -> Form:
    slaves = Question("slaves", "Slaves to spend", f"A die each. You have {event.slaves}.")
    return Form(
        "Explore",
        Explore(sequence=event.sequence),
        [
            *([slaves] if event.slaves else []),
            Question("extra", "Extra dice", "From skills or items"),
            Question("rerolls", "Re-rolls", "From skills or items, such as a Mordheim Map"),
            Question("modifiers", "Dice that you may change by 1", "Such as for an Elf Ranger"),
            Question("dice", "Real dice", "Such as 4 2 6. Leave it empty and the bot rolls."),
        ],
    )


@card
def rare_form(event: RareForm) -> Form:
    heroes = name_choices(event.heroes)
    return Form(
        "Seek a rare item",
        SeekListed(sequence=event.sequence),
        [
            Question("item", "Item", required=True),
            Question("rarity", "Its rarity", "What 2D6 must reach; the lists' unless given"),
            Question("price", "Its price", "Leave it empty to decide after the roll"),
            Question("modifier", "Modifier to the roll", "Such as 2 for Streetwise"),
            Question("hero", "Who searches", "The first hero unless chosen", heroes),
        ],
    )
