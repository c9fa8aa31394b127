"""How tall things are on a phone, in pixels, as estimated from the local table at 390 px."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from operator import attrgetter

import discord

from cogs.kit.cards import PICTURES
from cogs.kit.views import Face, Row, has_buttons

SCREEN = 760  # of a phone's 844, less Discord's header and message box
TEXT_ROOM = 440  # for a card's lines, beside its frame, its gist and two rows of buttons

ROW_WIDTH, EMBED_WIDTH = 302, 270
LINE, TITLE_LINE, BUTTON_ROW, MENU_ROW = 19.25, 22, 39, 47
FRAME, HEADING, TITLE_GAP, FOOTER, CODE_FRAME = 30, 26, 12, 24, 16
PICTURE_GAP, TALLEST_PICTURE, FILE = 15, 280, 90
ACROSS_GIST, ACROSS_TEXT, ACROSS_TITLE = 44, 39, 31  # letters

_LABEL = attrgetter("label")
_UNSEEN = re.compile(r"\*\*|\\|`|^-# |(?<=\])\(https:\S+\)|<(?=/)|:\d{15,}>")
_NAME, _TIME = re.compile(r"<[@#]&?\d+>"), re.compile(r"<t:\d+:(\w)>")
_TIME_LETTERS = {"F": 34, "f": 21, "D": 15, "R": 11}


def _lines(text: str, across: int) -> int:
    """Count the lines that markdown takes once it is wrapped."""
    return sum(_wrapped(line, across) for line in text.split("\n"))


@lru_cache(maxsize=512)  # a game's card keeps most of its lines from one action to the next
def _wrapped(line: str, across: int) -> int:
    line = _NAME.sub("x" * 9, _UNSEEN.sub("", line))
    line = _TIME.sub(lambda time: "x " * (_TIME_LETTERS.get(time[1], 9) // 2), line)
    count = 1
    while len(line) > across:
        count, line = count + 1, line[line.rfind(" ", 0, across + 1) + 1 or across :]
    return count


def text_height(markdown: str) -> float:
    fences = markdown.count("```")
    return (_lines(markdown, ACROSS_TEXT) - fences) * LINE + fences // 2 * CODE_FRAME


def screenfuls(lines: Iterable[str], room: float) -> Iterator[list[str]]:
    """Divide lines of markdown into runs that each fit the room."""
    run: list[str] = []
    filled = 0.0
    for line in lines:
        height = text_height(line)
        if run and filled + height > room:
            yield run
            run, filled = [], 0
        run.append(line)
        filled += height
    yield run


def gist_height(gist: str) -> float:
    return _lines(gist, ACROSS_GIST) * LINE if gist else 0


def embed_height(embed: discord.Embed) -> float:
    height = FRAME + HEADING * bool(embed.author.name) + FOOTER * bool(embed.footer.text)
    title = TITLE_GAP + _lines(embed.title, ACROSS_TITLE) * TITLE_LINE if embed.title else 0
    return height + title + (text_height(embed.description) if embed.description else 0)


def file_height(name: str, data: bytes) -> float:
    if not name.endswith(PICTURES):
        return FILE
    from PIL import Image  # heavy, so loaded on first use

    width, height = Image.open(BytesIO(data), formats=["PNG", "WEBP"]).size
    return PICTURE_GAP + min(EMBED_WIDTH * height / width, TALLEST_PICTURE)


def fit_across(buttons: Sequence[Face]) -> bool:
    """Return whether buttons stand side by side, without wrapping."""
    return 32 * len(buttons) + 7.3 * len("".join(map(_LABEL, buttons))) - 8 <= ROW_WIDTH


def row_height(row: Row) -> float:
    if not has_buttons(row):
        return MENU_ROW
    if fit_across(row):
        return BUTTON_ROW
    lines, start = 1, 0
    for end in range(1, len(row)):
        if not fit_across(row[start : end + 1]):
            lines, start = lines + 1, end
    return lines * BUTTON_ROW
