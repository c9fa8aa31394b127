"""Reading what players type in a list: names, each perhaps with a number."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from rules.core import Refusal, folded, limits, named
from rules.core.typed import NUMBER_WORDS, is_nothing, singular_and_plural

T = TypeVar("T")

_NUMBER = re.compile(r"[\s:+x×]*([0-9]{1,4})\s*(?:xp)?")
_NUMBER_AHEAD = re.compile(r"\+?([0-9]{1,4})(?: ?[x×] | ?×|x| |(?=\D))(?=.)")
_WORD_AHEAD = re.compile(rf"(an?|{'|'.join(NUMBER_WORDS)}) (?=.)")
_AND = r"(?<!\w)(?:and|&) "
_NAME_ENDS = r"(x[0-9]|(?!\w))"
_ENTRY_ENDS = rf" ?($|[,;:+×.0-9]|x ?[0-9]|{_AND})"


def entries(text: str, names: Mapping[str, T], what: str, ends: str) -> Iterator[tuple[T, str]]:
    """Each name in the text, with what follows it up to the line's end or one of `ends`."""
    return ((thing, tail) for thing, tail, _ in _read(text, names, what, ends))


def tally(text: str, names: Mapping[str, T], what: str) -> list[tuple[T, int]]:
    """`Captain, Lads 2`, `Captain and 1 lad` or `none`. A name without a number counts once."""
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
    exact = {folded(name): name for name in names}
    loose = _in_the_other_number(exact)

    def fitting(line: str) -> list[str]:
        return _starting(line, exact, _NAME_ENDS) + _starting(line, loose, _ENTRY_ENDS)

    for line in map(folded, text.splitlines()):
        line = "" if is_nothing(line) and line not in exact else line.lstrip(ends + " ")
        while line:
            count, line = ("", line) if fitting(line) else _number_ahead(line)
            spelt = max(fitting(line) or [folded(_near_miss(line, names, what, ends))], key=len)
            tail, gap, line = _cut(line.removeprefix(spelt), ends)
            thing = names[exact.get(spelt) or loose[spelt]]
            yield thing, f"{count} {tail}".strip(), ";" in gap or not line


def _in_the_other_number(exact: Mapping[str, str]) -> dict[str, str]:
    """Map `sister` to Sisters, unless it could mean another name too."""
    pairs = [(other, name) for each, name in exact.items() for other in singular_and_plural(each)]
    uses = Counter(other for other, _ in pairs)
    return {other: name for other, name in pairs if uses[other] == 1}


def _starting(line: str, spellings: Iterable[str], then: str) -> list[str]:
    return [
        each for each in spellings if line.startswith(each) and re.match(then, line[len(each) :])
    ]


def _number_ahead(line: str) -> tuple[str, str]:
    """Split `2 lads`, `two lads` or `a lad` into digits and the rest."""
    if found := _WORD_AHEAD.match(line):
        return str(NUMBER_WORDS.get(found[1], 1)), line[found.end() :]
    found = _NUMBER_AHEAD.match(line)
    return (found[1], line[found.end() :]) if found else ("", line)


def _near_miss(line: str, names: Mapping[str, T], what: str, ends: str) -> str:
    """Refuses, with suggestions."""
    typed, _, _ = _cut(line, f":,{ends}")
    return named(typed.rstrip("0123456789+× ") or typed, names, what, str)


def _cut(text: str, ends: str) -> list[str]:
    """What comes before the first run of `ends`, that run, and the rest. `and` is a comma."""
    end = rf"[{ends}]|{_AND}" if "," in ends else f"[{ends}]"
    return re.split(rf"((?:{end})(?:{end}| )*|\.?$)", text, maxsplit=1)
