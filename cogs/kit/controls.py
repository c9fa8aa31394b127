"""Buttons, menus and forms. Each carries its whole command in its id and holds no other state."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args, get_origin

import discord
from discord import ButtonStyle, ui

from cogs.kit.cards import Button, Choice, Form, Menu, Question
from cogs.kit.height import fit_across
from cogs.kit.text import Voice, size
from cogs.kit.views import Face, Row, has_buttons
from rules.core import Command, Refusal
from rules.core.typed import is_nothing, whole_number

ROWS = 5
BUTTONS_IN_ROW = 5
BUTTONS_ACROSS_A_PHONE = 3  # with labels of a word each
CHOICES = 25
ID_LENGTH = 100
TYPED_LENGTH = 4000


def name_choices(names: Sequence[str]) -> list[Choice]:
    """Turn names into choices, as many as one question of a form can offer."""
    return [Choice(name, name) for name in names[:CHOICES]]


def shortened(text: str, limit: int) -> str:
    if 2 * len(text) <= limit or size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def custom_id(campaign: int, command: Command | str, field: str = "") -> str:
    if isinstance(command, str):
        return command
    id = f"{campaign}|{command.tag}|{field}|{command.model_dump_json(exclude_defaults=True)}"
    if len(id) > ID_LENGTH:
        raise ValueError(f"Too long for a button; name things by id: {id}")
    return id


def bind_to_seat(control: object, seat: int) -> None:
    """Make a control act for that seat, whichever its GM has taken since."""
    if isinstance(control, Face | ui.Select | ui.Modal) and control.custom_id:
        id = re.sub(r"^(\d+)\|", rf"\1@{seat}|", control.custom_id)
        control.custom_id = id if len(id) <= ID_LENGTH else control.custom_id


def bound_seat(data: Mapping[str, Any]) -> int | None:
    match = re.match(r"\d+@(0|-\d+)\|", data.get("custom_id", ""))
    return int(match[1]) if match else None


def read_control(data: Mapping[str, Any]) -> tuple[int, Command]:
    """The campaign and command of a pressed button, a picked menu or a sent form."""
    try:
        campaign, tag, field, written = data["custom_id"].split("|", 3)
        kind, fields, id = Command.tagged(tag), json.loads(written), int(campaign.partition("@")[0])
    except ValueError:
        raise Refusal("This bot does not know that button. Use a newer card.") from None
    answers: dict[str, list[str]] = defaultdict(list)
    for name, values in [(field, data.get("values", []))] if field else form_answers(data):
        answers[name.partition(".")[0]] += values
    for name, values in answers.items():
        annotation = kind.model_fields[name].annotation
        if list in map(get_origin, (annotation, *get_args(annotation))):
            fields[name] = values
        elif values and (value := _as_meant(name, annotation, values[0])) is not None:
            fields[name] = value
    return id, kind.model_validate(fields)


def _as_meant(name: str, annotation: Any, typed: str) -> str | int | None:
    """Read `60 gc` as a number, and `none` as an empty box, where numbers or dice are wanted."""
    is_number = annotation in (int, int | None)
    if (is_number or name == "dice") and is_nothing(typed):
        return None
    number = whole_number(typed) if is_number else None
    return typed if number is None else number


def form_answers(data: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
    """Yield each question of a sent form, with what was typed or picked."""
    for label in data.get("components", ()):
        answer = label["component"]
        typed = (answer.get("value") or "").strip()
        yield answer["custom_id"], answer.get("values") or ([typed] if typed else [])


def rows_of(controls: Sequence[Button | Menu], campaign: int, voice: Voice) -> list[Row]:
    """Arrange controls in rows: short ones, which suit a phone, unless that makes too many."""
    rows = _rows(controls, campaign, voice, may_wrap=False)
    return rows if len(rows) <= ROWS else _rows(controls, campaign, voice, may_wrap=True)


def _rows(
    controls: Sequence[Button | Menu], campaign: int, voice: Voice, may_wrap: bool
) -> list[Row]:
    rows: list[Row] = []
    last: list[Face] = []
    for control in controls:
        if isinstance(control, Menu):
            rows += [[select] for select in _selects(control, campaign, voice)]
            last = []
            continue
        face = _face(control, campaign, voice)
        if 0 < len(last) < BUTTONS_IN_ROW and (may_wrap or fit_across([*last, face])):
            last.append(face)
        else:
            rows.append(last := [face])
    return rows


def add_button(rows: list[Row], button: Button, campaign: int, voice: Voice) -> None:
    """Add a last button to a message's rows, unless they have no room left."""
    face = _face(button, campaign, voice)
    roomy = [row for row in rows if has_buttons(row) and len(row) < BUTTONS_IN_ROW]
    fits_last = roomy and roomy[-1] is rows[-1] and fit_across([*roomy[-1], face])
    if len(rows) < ROWS and not fits_last:
        rows.append([face])
    elif roomy:
        roomy[-1].append(face)


def modal_of(form: Form, campaign: int, voice: Voice) -> ui.Modal:
    title = shortened(voice.plain(form.title), 45)
    modal = ui.Modal(title=title, custom_id=custom_id(campaign, form.command))
    for question in form.questions:
        modal.add_item(
            ui.Label(
                text=shortened(voice.plain(question.label), 45),
                description=question.hint and shortened(voice.plain(question.hint), 100),
                component=_input(question, voice),
            )
        )
    modal.stop()  # or discord.py would keep it until it is sent back
    return modal


def _face(button: Button, campaign: int, voice: Voice) -> Face:
    usual = ButtonStyle.primary if button.primary else ButtonStyle.secondary
    style = ButtonStyle.danger if button.danger else usual
    label = shortened(voice.plain(button.label), 80)
    return Face(style, label, custom_id(campaign, button.command))


def _selects(menu: Menu, campaign: int, voice: Voice) -> Iterator[ui.Select[ui.View]]:
    for part, start in enumerate(range(0, len(menu.choices), CHOICES)):
        choices = menu.choices[start : start + CHOICES]
        span = f" ({start + 1}–{start + len(choices)})" if len(menu.choices) > CHOICES else ""
        yield ui.Select(
            custom_id=custom_id(campaign, menu.command, f"{menu.field}.{part}"),
            placeholder=shortened(voice.plain(menu.placeholder), 135) + span,
            options=_options(choices, voice),
            min_values=min(menu.least, len(choices)),
            max_values=min(menu.most, len(choices)),
        )


def _input(question: Question, voice: Voice) -> ui.Item[Any]:
    if question.choices:
        return ui.Select(
            custom_id=question.field,
            options=_options(question.choices, voice),
            min_values=int(question.required),
            max_values=min(question.most, len(question.choices)),
            required=question.required,
        )
    return ui.TextInput(
        custom_id=question.field,
        default=question.default if size(question.default or "") <= TYPED_LENGTH else None,
        required=question.required,
        style=discord.TextStyle.long if question.long else discord.TextStyle.short,
    )


def _options(choices: Sequence[Choice], voice: Voice) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=shortened(voice.plain(choice.label), 100),
            value=str(choice.value),
            description=choice.description and shortened(voice.plain(choice.description), 100),
            default=choice.chosen,
        )
        for choice in choices
    ]
