"""Turning a message's rows into a discord.py view, which only shows them.

The desk answers every press, from the control's id. Building a view of eight buttons takes as long
as most rules do, so one that has been sent is kept and relabelled for the next card of its shape.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, TypeGuard

from discord import ButtonStyle, ui

SHAPES = 16
SPARES = 50  # of one shape


@dataclass(slots=True)
class Face:
    """A button as Discord is told of it."""

    style: ButtonStyle
    label: str
    custom_id: str


Row = list[Face] | list[ui.Select[ui.View]]
Shape = tuple[int, ...]  # the buttons in each row; 0 is a menu


def has_buttons(row: Row) -> TypeGuard[list[Face]]:
    return isinstance(row[0], Face)


class _View(ui.View):
    def __init__(self, rows: Sequence[Row], shape: Shape) -> None:
        super().__init__(timeout=None)
        self.shape = shape
        for number, row in enumerate(rows):
            for each in row:
                item: ui.Item[ui.View] = _button(each) if isinstance(each, Face) else each
                item.row = number
                self.add_item(item)
        self.stop()  # or discord.py would keep it for ever


@lru_cache(SHAPES)
def _spares(_: Shape) -> deque[_View]:
    return deque(maxlen=SPARES)


def view_of(rows: Sequence[Row]) -> ui.View:
    """Return a view of the rows, which is the caller's alone until it is recycled."""
    shape = tuple([len(row) if has_buttons(row) else 0 for row in rows])
    if not (all(shape) and (spares := _spares(shape))):
        return _View(rows, shape)
    view = spares.pop()
    button: Any
    face: Any
    for button, face in zip(view.children, chain(*rows), strict=True):
        button.style, button.label, button.custom_id = face.style, face.label, face.custom_id
    return view


def recycle(view: ui.View | None) -> None:
    """Take back a view that has been sent."""
    if not isinstance(view, _View):
        return
    if all(view.shape):
        _spares(view.shape).append(view)
    else:
        view.clear_items()  # they hold each other, and would wait for the collector


def _button(face: Face) -> ui.Button[ui.View]:
    return ui.Button(style=face.style, label=face.label, custom_id=face.custom_id)
