"""Reads numbers and names the way people write them in a box."""

import re

from rules.core.names import folded

_NOTHING = {
    *("-", "--", "–", "—", "n/a", "na", "nil", "null"),
    *("no", "none", "nothing", "nobody", "no one", "no-one"),
}
_SPELT = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_SPELT.split())}

_AMOUNT = re.compile(
    r"""(?:rar(?:e|ity)\ ?|[$€£x×])?
    (?P<number> [+-]? (?: [1-9][0-9]{0,2} (?:[,.\ ][0-9]{3}){1,3} | [0-9]{1,12} ))
    (?P<unit> \D*)""",
    re.VERBOSE,
)
_CHANGES_THE_NUMBER = re.compile(rf"\b(k|m|dozen|hundred|thousand|half|{'|'.join(NUMBER_WORDS)})\b")
_ENDINGS = [("", "s"), ("", "es"), ("y", "ies"), ("man", "men"), ("f", "ves"), ("fe", "ves")]


def is_nothing(typed: str) -> bool:
    """Whether it is a dash, `none` or the like."""
    return folded(typed).rstrip(".!") in _NOTHING


def whole_number(typed: str) -> int | None:
    """Read `60 gc`, `1,000`, `+2`, `Rare 9` or `two shards`. Return None if it is no one number."""
    first, space, rest = folded(typed).replace("−", "-").partition(" ")
    found = _AMOUNT.fullmatch(f"{NUMBER_WORDS.get(first, first)}{space}{rest}")
    if not found or _CHANGES_THE_NUMBER.search(unit := found["unit"]):
        return None
    return None if any(map(str.isnumeric, unit)) else int(re.sub("[,. ]", "", found["number"]))


def singular_and_plural(name: str) -> set[str]:
    """Return what a folded name may be in the other number: `sister of sigmar` for the sisters."""
    head, of, rest = name.partition(" of ")
    return {
        head.removesuffix(ending) + other + of + rest
        for pair in _ENDINGS
        for ending, other in (pair, pair[::-1])
        if head.endswith(ending) and head != ending
    }
