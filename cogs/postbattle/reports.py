"""Showing a report: its results, its dice, and controls for the questions that it leaves."""

from collections.abc import Iterator, Sequence

from cogs.kit import Button, Card, Choice, Menu, Tone, person, rolled
from rules.postbattle import Report
from rules.postbattle.clerk import Asked
from rules.postbattle.commands import Choose, OpenAnswerForm

MOST_BUTTONS = 4  # for one question; more answers make a menu


def report_card(
    title: str, report: Report, heading: str = "", controls: Sequence[Button | Menu] = ()
) -> Card:
    prompts = [
        f"❓ {person(each.player) if each.player else 'GM'}: {each.prompt}"
        for each in report.questions
    ]
    return Card(
        title,
        "\n".join(report.results),
        [line for part in (map(rolled, report.rolls), prompts) for line in _paragraph([*part])],
        [*(control for each in report.questions for control in _answers(each)), *controls],
        heading=heading,
        tone=Tone.GAME,
    )


def _paragraph(lines: list[str]) -> list[str]:
    return ["", *lines] if lines else []


def _answers(asked: Asked) -> Iterator[Button | Menu]:
    plain = [answer for answer in asked.answers if not answer.asks]
    if in_menu := len(plain) > MOST_BUTTONS:
        choices = [Choice(answer.label, answer.key) for answer in plain]
        yield Menu(asked.prompt, Choose(question=asked.id), "key", choices)
    for answer in asked.answers:
        if answer.asks:
            yield Button(f"{answer.label}…", OpenAnswerForm(question=asked.id, key=answer.key))
        elif not in_menu:
            yield Button(answer.label, Choose(question=asked.id, key=answer.key))
