"""Text on cards. All of it is escaped, except the markup that these helpers make.

So a card is written with ordinary f-strings, and forgetting to escape a name is not possible.
"""

import re
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from textwrap import wrap

from rules.core import Roll
from rules.core.seats import is_seat

# Fences markup off from text. It is new with every start, so nobody can type it.
_FENCE = f"\ufdd0{secrets.token_hex(4)}"
_CURRENCY = "$"
_PLAYER = "player:"
_PERSON = re.compile(rf"{_FENCE}{_PLAYER}(\d+){_FENCE}")
_COMMAND = "command:"
_TYPED_COMMAND = re.compile(r"(?<![^\s(])/[a-z]+(?: [a-z_]+)?\b")
_BREAK = "\u200b"

_MARKDOWN = re.compile(
    r"""[\\*~|`]
    | (?<![A-Za-z0-9])_ | _(?![A-Za-z0-9])   # inside a word it can close nothing
    | (?<=\])\( | ^\((?=\S*:)                # a masked link
    | <(?=\S)                                # a mention, an emoji or a time
    """,
    re.VERBOSE,
)
_LINE_START = re.compile(r"^(\s*)(?:(?=[#>]|-[ #])|(\d+)(?=\. ))", re.MULTILINE)
_LINK_OR_PING = re.compile(r":(?=//)|@(?=\S)|\.(?=[A-Za-z]{2,}/)|(?<=[wW]{3})\.")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|~~)(?![\s*])(.{1,1000}?)(?<!\s)\1(?![\w*])")
_PHONE_COLUMNS = 30  # characters of a table that a phone shows across
_TABLE_ROWS = 20


@dataclass(frozen=True, slots=True)
class Voice:
    """Renders a card's text for Discord: escapes it, and fills in names, times and currency."""

    people: Mapping[int, int | None]
    currency: str = "gc"
    names: Mapping[int, str] = field(default_factory=dict)  # by user; others are mentioned
    commands: Mapping[str, int] = field(default_factory=dict)  # Discord's id for "/raid start"

    def markdown(self, text: str) -> str:
        if _FENCE not in text:
            return escape(text)
        parts = text.split(_FENCE)
        parts[::2], parts[1::2] = map(escape, parts[::2]), map(self._markup, parts[1::2])
        return "".join(parts)

    def plain(self, text: str) -> str:
        """Render text without markdown, for labels, footers and files."""
        if _FENCE not in text:
            return text
        parts = text.split(_FENCE)
        parts[1::2] = map(self._unmarked, parts[1::2])
        return "".join(parts)

    def _markup(self, part: str) -> str:
        if part == _CURRENCY:
            return escape(self.currency)
        if part.startswith(_PLAYER):
            user = self._user(part)
            if user in self.names:
                return escape(self.names[user])
            return f"<@{user}>" if user else "a former player"
        if part.startswith(_COMMAND):
            return self._mention(part.removeprefix(_COMMAND), escape)
        if part.startswith("`/"):
            return self._mention(part.strip("`"), "`{}`".format)
        return part

    def _mention(self, typed: str, otherwise: Callable[[str], str]) -> str:
        """Make the command that `typed` begins with clickable, if Discord knows it."""
        words = typed.split(" ")
        for length in (2, 1):
            name, rest = " ".join(words[:length]), " ".join(words[length:])
            if name in self.commands:
                return f"<{name}:{self.commands[name]}> {rest and otherwise(rest)}".rstrip()
        return otherwise(typed)

    def _unmarked(self, part: str) -> str:
        if part == _CURRENCY:
            return self.currency
        if part.startswith(_PLAYER):
            return self.names.get(self._user(part), "a player")
        return part.removeprefix(_COMMAND).strip("*_~`")

    def _user(self, part: str) -> int:
        return self.people.get(int(part.removeprefix(_PLAYER))) or 0


def players_in(texts: Iterable[str]) -> set[int]:
    """Return the players whom `person` has named in the texts."""
    return set(map(int, _PERSON.findall("".join(texts))))


@lru_cache(maxsize=1024)  # most of a card is the same few phrases
def escape(text: str) -> str:
    text = _MARKDOWN.sub(r"\\\g<0>", text)
    text = _LINE_START.sub(lambda start: f"{start[0]}\\", text)
    return _LINK_OR_PING.sub(rf"\g<0>{_BREAK}", text)


def size(text: str) -> int:
    """Measure text for Discord's limits, where an emoji may count twice."""
    # Plain utf-16 is the codec with a fast path; it adds a byte-order mark.
    return len(text) if text.isascii() else len(text.encode("utf-16", "surrogatepass")) // 2 - 1


def _markup(markdown: str) -> str:
    return f"{_FENCE}{markdown}{_FENCE}"


def bold(text: object) -> str:
    return f"{_markup('**')}{text}{_markup('**')}"


def italic(text: object) -> str:
    return f"{_markup('*')}{text}{_markup('*')}"


def emphasised(
    text: str,
    mark: Callable[[str], str] = _markup,
    plain: Callable[[str], str] = str,
    end: Callable[[str], str] | None = None,  # if it is not the mark again
) -> str:
    """Keep the bold, italics, underlining and strikethrough of a typed line. The rest is text."""
    first, *rest = _EMPHASIS.split(text)
    return plain(first) + "".join(
        mark(sign) + emphasised(inner, mark, plain, end) + (end or mark)(sign) + plain(after)
        for sign, inner, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    )


def quoted(line: str) -> str:
    return _markup("> ") + line


def code(text: str) -> str:
    """Set text as code. A command, such as `/raid start`, becomes a mention that can be clicked."""
    return _markup(f"`{_without_backticks(text)}`")


def with_commands(sentence: str) -> str:
    """Make the commands clickable in a sentence that the rules wrote, such as a refusal."""
    return _TYPED_COMMAND.sub(lambda typed: _markup(f"{_COMMAND}{typed[0]}"), sentence)


def money(amount: int) -> str:
    """An amount in the campaign's currency."""
    return f"{amount} {_markup(_CURRENCY)}"


def person(player: int) -> str:
    """A player's Discord name. It notifies nobody: `Event.summons` does that."""
    return "the GMs" if is_seat(player) else _markup(f"{_PLAYER}{player}")


def channel(id: int) -> str:
    return _markup(f"<#{id}>")


def message_link(label: str, server: int, channel: int, message: int) -> str:
    address = f"https://discord.com/channels/{server}/{channel}/{message}"
    return f"{_markup('[')}{label}{_markup(f']({address})')}"


def role(id: int) -> str:
    return _markup(f"<@&{id}>")


def moment(at: datetime, style: str = "F") -> str:
    """A time in each reader's own zone; style `R` says how long until or since."""
    return _markup(f"<t:{int(at.timestamp())}:{style}>")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def faces(roll: Roll) -> str:
    """Write a roll's faces as `[4] [2]`, with a word on any that were real dice."""
    shown = " ".join(f"[{face}]" for face in roll.faces)
    if not roll.typed:
        return shown
    return f"{shown} ({'typed' if roll.typed == len(roll.faces) else f'first {roll.typed} typed'})"


def rolled(roll: Roll) -> str:
    """Write a roll with its purpose: `Jewellery 2D6 [4] [2]`."""
    count = len(roll.faces)
    return f"{roll.purpose} {count if count != 1 else ''}D{roll.sides} {faces(roll)}"


def table(head: Sequence[object], *rows: Sequence[object], wraps: bool = False) -> list[str]:
    """Align columns, numbers to the right. If it `wraps`, the last runs on in further lines."""
    cells = [[_without_backticks(str(cell)) for cell in row] for row in (head, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    numeric = [all(isinstance(row[i], int) for row in rows) for i in range(len(head))]
    if wraps:
        room = _PHONE_COLUMNS - sum(widths[:-1]) - len(widths[:-1])
        cells = [
            [*(cell * (not index) for cell in row[:-1]), part]
            for row in cells
            for index, part in enumerate(wrap(row[-1], max(room, len(cells[0][-1]))) or [""])
        ]
    title, *lines = (
        " ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, numeric, strict=True)
        ).rstrip()
        for row in cells
    )
    return [
        _markup("\n".join(["```", title, *lines[start : start + _TABLE_ROWS], "```"]))
        for start in range(0, len(lines), _TABLE_ROWS)
    ]


def _without_backticks(text: str) -> str:
    return _LINK_OR_PING.sub(rf"\g<0>{_BREAK}", text.replace("`", "'"))
