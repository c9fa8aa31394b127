"""Reading what players type in a list: names, each perhaps with a number."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from rules.core import Refusal, folded, limits, named

T = TypeVar("T")

_NUMBER = re.compile(r"[\s:+x×]*([0-9]{1,4})\s*(?:xp)?")
_NUMBER_AHEAD = re.compile(r"\+?([0-9]{1,4})(?: ?[x×] | ?×|x| |(?=\D))(?=.)")


def entries(text: str, names: Mapping[str, T], what: str, ends: str) -> Iterator[tuple[T, str]]:
    """Each name in the text, with what follows it up to the line's end or one of `ends`."""
    return ((thing, tail) for thing, tail, _ in _read(text, names, what, ends))


def tally(text: str, names: Mapping[str, T], what: str) -> list[tuple[T, int]]:
    """`Captain, Lads 2` or `2 Lads`. A name without a number counts once."""
    return [(thing, number(tail or "1")) for thing, tail in entries(text, names, what, ",;")]


def groups_in(text: str, names: Mapping[str, T], what: str) -> list[list[T]]:
    """`Captain + Lads x2; Odo, Lads`. A semicolon or the line's end closes a group."""
    groups: list[list[T]] = [[]]
    for thing, tail, closes in _read(text, names, what, "+,;"):
        if (count := number(tail or "1")) > limits.MODELS:
            raise Refusal(f"That is {count} models; the limit is {limits.MODELS} a warband.")
        groups[-1] += [thing] * count
        if closes:
            groups.append([])
    return [group for group in groups if group]


def number(text: str) -> int:
    if found := _NUMBER.fullmatch(text):
        return int(found[1])
    raise Refusal(
        f"“{text}” is not a number. Put any number after its name, and a comma before the next "
        "name, such as Captain, Lads 2."
    )


def _read(text: str, names: Mapping[str, T], what: str, ends: str) -> Iterator[tuple[T, str, bool]]:
    """The entries, and whether a semicolon or the line's end follows each.

    Names are matched first, longest first, so a name may itself hold a comma or a number.
    """
    for line in map(folded, text.splitlines()):
        line = line.lstrip(ends + " ")
        while line:
            ahead = None if _fitting(line, names) else _NUMBER_AHEAD.match(line)
            line = line[ahead.end() :] if ahead else line
            name = max(_fitting(line, names) or [_near_miss(line, names, what, ends)], key=len)
            tail, gap, line = _cut(line.removeprefix(folded(name)), ends)
            yield names[name], f"{ahead[1] if ahead else ''} {tail}".strip(), ";" in gap or not line


def _fitting(line: str, names: Mapping[str, T]) -> list[str]:
    return [name for name in names if re.match(rf"{re.escape(folded(name))}(x[0-9]|(?!\w))", line)]


def _near_miss(line: str, names: Mapping[str, T], what: str, ends: str) -> str:
    """Refuses, with suggestions."""
    typed, _, _ = _cut(line, f":,{ends}")
    return named(typed.rstrip("0123456789+× ") or typed, names, what, str)


def _cut(text: str, ends: str) -> list[str]:
    """What comes before the first run of `ends`, that run, and the rest."""
    return re.split(rf"([{ends}][{ends} ]*|$)", text, maxsplit=1)
