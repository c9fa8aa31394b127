"""Reading what players type on their forms: names, each perhaps with a number."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from rules.core import Refusal, folded, named

T = TypeVar("T")

_NUMBER = re.compile(r"[\s:+x×]*([0-9]{1,4})\s*(?:xp)?")
_NUMBER_AHEAD = re.compile(r"\+?([0-9]{1,4}) ?[x×]? ")


def entries(text: str, names: Mapping[str, T], what: str, ends: str) -> Iterator[tuple[T, str]]:
    """Each name in the text, with what follows it up to the line's end or one of `ends`.

    Names are matched first, longest first, so a name may itself hold a comma or a number.
    """
    for line in map(folded, text.splitlines()):
        while line := line.lstrip(ends + " "):
            ahead = None if _fitting(line, names) else _NUMBER_AHEAD.match(line)
            line = line[ahead.end() :] if ahead else line
            name = max(_fitting(line, names) or [_near_miss(line, names, what)], key=len)
            tail, line = _cut(line.removeprefix(folded(name)), ends)
            yield names[name], f"{ahead[1] if ahead else ''} {tail}".strip()


def tally(text: str, names: Mapping[str, T], what: str) -> list[tuple[T, int]]:
    """`Captain, Lads 2` or `2 Lads`. A name without a number counts once."""
    return [
        (thing, number(tail) if tail else 1) for thing, tail in entries(text, names, what, ",;")
    ]


def number(text: str) -> int:
    if found := _NUMBER.fullmatch(text):
        return int(found[1])
    raise Refusal(f"“{text}” is not a number. Write a name and then a number, such as Captain 2.")


def _fitting(line: str, names: Mapping[str, T]) -> list[str]:
    return [name for name in names if re.match(rf"{re.escape(folded(name))}(?!\w)", line)]


def _near_miss(line: str, names: Mapping[str, T], what: str) -> str:
    """Refuses, with suggestions."""
    typed, _ = _cut(line, ":,;")
    return named(typed.rstrip("0123456789+× ") or typed, names, what, str)


def _cut(text: str, ends: str) -> tuple[str, str]:
    head, *rest = re.split(f"[{ends}]", text, maxsplit=1)
    return head, "".join(rest)
