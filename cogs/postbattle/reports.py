"""Showing a report: its results, its dice, and controls for the questions that it leaves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto

from cogs.kit import Button, Card, Choice, Menu, Tone, person, rolled
from cogs.kit.text import faces
from rules.core import counted
from rules.postbattle import Report
from rules.postbattle.clerk import Asked
from rules.postbattle.commands import Choose, OpenAnswerForm

MOST_BUTTONS = 4  # for one question; more answers make a menu


class Brevity(Enum):
    FULL = auto()  # a line for each result and each roll
    RUN_ON = auto()  # in paragraphs
    NO_DICE = auto()  # and the dice are left to the log


def report_card(
    title: str,
    report: Report,
    heading: str = "",
    controls: Sequence[Button | Menu] = (),
    brevity: Brevity = Brevity.FULL,
) -> Card:
    dice = {
        Brevity.FULL: [*map(rolled, report.rolls)],
        Brevity.RUN_ON: [" · ".join(f"{roll.purpose} {faces(roll)}" for roll in report.rolls)],
        Brevity.NO_DICE: [f"The log has the dice of {counted(len(report.rolls), 'roll')}."],
    }
    questions = list(_told_apart(report.questions))
    answers = [control for each in questions for control in _answers(each)]
    return Card(
        title,
        ("\n" if brevity is Brevity.FULL else " ").join(report.results),
        [*(["", *dice[brevity]] if report.rolls else []), *_prompts(questions)],
        _first_is_primary([*answers, *controls]),
        heading=heading,
        tone=Tone.GAME,
    )


def _first_is_primary(controls: Sequence[Button | Menu]) -> list[Button | Menu]:
    first = next((each for each in controls if isinstance(each, Button)), None)
    return [
        replace(each, primary=each is first) if isinstance(each, Button) else each
        for each in controls
    ]


def _told_apart(questions: Sequence[Asked]) -> Iterator[Asked]:
    """Number a question and its answers if any of its words repeat an earlier one's."""
    uses: Counter[str] = Counter()
    for asked in questions:
        words = {asked.prompt, *(answer.label for answer in asked.answers)}
        number = max(uses[each] for each in words) + 1
        uses |= Counter(dict.fromkeys(words, number))
        mark = f"({number}) " * (number > 1)
        answers = [each.model_copy(update={"label": mark + each.label}) for each in asked.answers]
        yield asked.model_copy(update={"prompt": mark + asked.prompt, "answers": answers})


def _prompts(questions: Sequence[Asked]) -> Iterator[str]:
    for player in dict.fromkeys(each.player for each in questions):
        yield ""
        yield f"❓ For {person(player) if player else 'a GM'}:"
        yield from (each.prompt for each in questions if each.player == player)


def _answers(asked: Asked) -> Iterator[Button | Menu]:
    plain = [answer for answer in asked.answers if not answer.asks]
    if in_menu := len(plain) > MOST_BUTTONS:
        choices = [Choice(answer.label, answer.key) for answer in plain]
        yield Menu(asked.prompt, Choose(question=asked.id), "key", choices)
    for answer in asked.answers:
        if answer.asks:
            label = answer.caption or answer.label
            yield Button(f"{label}…", OpenAnswerForm(question=asked.id, key=answer.key))
        elif not in_menu:
            yield Button(answer.label, Choose(question=asked.id, key=answer.key))
