from collections.abc import Sequence
from dataclasses import replace

from cogs.kit import Button, Card, Choice, Form, Menu, Question, buttons, card, plain_buttons
from cogs.kit.controls import name_choices
from cogs.kit.layout import fits_a_screen
from cogs.kit.text import bold, code
from cogs.postbattle.reports import Brevity, report_card
from cogs.warband import roster_button
from rules.core import Offer
from rules.postbattle import Report
from rules.postbattle.answering import AnswerForm
from rules.postbattle.clerk import Options
from rules.postbattle.commands import Choose, Explore, SeekListed, Sell, ShowSequence
from rules.postbattle.steps import QUESTIONS_SHOWN, Played
from rules.postbattle.views import ExploreForm, Outstanding, RareForm

MOST_SALES = 3  # as buttons; with more, all but the biggest lot go in a menu
MOST_CHOICES = 10
# How many of the player's own choices to show, and how briefly to put the rest.
_VERSIONS = (
    (QUESTIONS_SHOWN, Brevity.FULL),
    (1, Brevity.FULL),
    (1, Brevity.RUN_ON),
    (1, Brevity.NO_DICE),
)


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
    """Show the fullest version that fits a phone. The choices left out follow one by one."""
    for most, brevity in _VERSIONS:
        if fits_a_screen(shown := _played(event, most, brevity)):
            break
    return shown


def _played(event: Played, most: int, brevity: Brevity) -> Card:
    questions = [*event.report.questions, *event.still_asked]
    later = [each for each in questions if each.player == event.player][most:]
    others = event.other_choices
    if later:
        others = Offer(label="More choices", command=ShowSequence(warband=event.warband))
    report = event.report.model_copy(update={"questions": [q for q in questions if q not in later]})
    controls = [*_controls(event.offers), *plain_buttons([others] if others else [])]
    shown = report_card(f"{event.name}: {event.what}", report, event.game, controls, brevity)
    lines = list(shown.lines)
    if event.next_game:
        lines += ["", f"Next come the steps of {bold(event.next_game)}."]
    if event.final_rating is not None:
        lines += ["", f"No step is left. Rating {bold(event.final_rating)}."]
        roster = [roster_button(event.warband)] if event.warband else []
        shown = replace(shown, controls=[*shown.controls, *roster])
    return replace(shown, lines=lines)


@card
def outstanding(event: Outstanding) -> Card:
    """Show as many of the choices as fit a phone, and at least a few."""
    most = min(len(event.questions), MOST_CHOICES)
    while not fits_a_screen(shown := _outstanding(event, most)) and most > QUESTIONS_SHOWN:
        most -= 1
    return replace(shown, is_long=True)


def _outstanding(event: Outstanding, most: int) -> Card:
    lines = [
        line
        for each in event.games
        for line in (bold(each.game), *(f"• {step}" for step in each.steps))
    ]
    if not (lines or event.questions):
        lines = ["Nothing is owed."]
    report = Report(results=lines, questions=event.questions[:most])
    controls = [*_controls(event.offers), *plain_buttons(event.other_games)]
    shown = report_card(f"{event.name}: still to do", report, controls=controls)
    whose = ["", f"The buttons are for {bold(event.next_game)}."] if event.next_game else []
    later = len(event.questions) - most
    more = [f"And {later} more: after these, or with {code('/postbattle choose')}."] * bool(later)
    return replace(shown, lines=[*shown.lines, *more, *whose])


@card
def answer_form(event: AnswerForm) -> Form:
    menus = _menus("picked", [each for each in event.options if not each.is_free])
    offered = next((name for each in event.options for name in each.choices), None)
    box = Question("typed", event.answer.asks, event.prompt, default=offered, required=True)
    asks = [*menus, Question("typed", "Or type it", event.answer.asks)] if menus else [box]
    return Form(
        event.answer.label,
        Choose(question=event.question, key=event.answer.key),
        [*asks, *_menus("then", event.then)],
    )


def _menus(field: str, options: Sequence[Options]) -> list[Question]:
    return [
        Question(
            f"{field}.{index}",
            menu.label,
            menu.hint or None,
            [Choice(name, name, about or None) for name, about in menu.choices.items()],
            most=menu.picks,
        )
        for index, menu in enumerate(options)
    ]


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
            Question("modifier", "Modifier to the roll", "2 for Streetwise unless given"),
            Question("hero", "Who searches", "The first hero unless chosen", heroes),
        ],
    )
