"""Names as people type them: checked on the way in, and looked up without guessing."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TypeVar

from rules.core import limits
from rules.core.command import Refusal
from rules.core.prose import listed

T = TypeVar("T")

# Controls, lone surrogates, and the invisible marks that hide text or turn it around.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff]"
)
# Hangul's fillers, the empty Braille cell and music's null notehead count as letters or symbols.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
_PHONE_QUOTES = str.maketrans("‘’“”", "''\"\"")
_FEW = 8
PICK_ONE = "Pick one from the list that opens as you type."


def tidy(text: str) -> str:
    """Reduce text to one line of visible characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def folded(name: str) -> str:
    """Normalise a name for comparing: letter case, spacing and curly quotes do not count."""
    return tidy(name).translate(_PHONE_QUOTES).casefold()


def checked_text(text: str, what: str, limit: int = limits.TEXT) -> str:
    text = tidy(text)
    if len(text) > limit:
        raise Refusal(f"That {what} has {len(text)} characters; the limit is {limit}.")
    return text


def is_blank(text: str) -> bool:
    """Whether nothing shows. Joiners and marks are needed inside names, but make none alone."""
    return all(
        each in _BLANKS
        or unicodedata.category(each) in ("Cf", "Mn", "Me", "Zs")
        or "\U000e0000" <= each <= "\U000e0fff"  # kept for invisible characters
        for each in tidy(text)
    )


def checked_name(name: str, what: str = "name") -> str:
    return stored_name("" if is_blank(name) else name, what)


def stored_name(name: str, what: str = "name") -> str:
    """Check a name that comes from storage, where it may be made of invisible characters."""
    if name := checked_text(name, what, limits.NAME):
        return name
    raise Refusal(f"The {what} is empty. Give it at least one visible character.")


def near_misses(typed: str, names: Iterable[str], cutoff: int = 60) -> list[str]:
    from rapidfuzz import fuzz, process  # heavy, so loaded on first use

    matches = process.extract(
        typed, list(names), scorer=fuzz.WRatio, processor=folded, limit=3, score_cutoff=cutoff
    )
    return [name for name, _, _ in matches]


def named(
    typed: str, things: Iterable[T], what: str, name: Callable[[T], str] = attrgetter("name")
) -> T:
    """Find the thing of that name in any letter case. A near miss is refused with suggestions."""
    things = list(things)
    wanted = folded(typed)
    for thing in things:
        if folded(name(thing)) == wanted:
            return thing
    raise Refusal(not_found(typed, [name(thing) for thing in things], what))


def not_found(typed: str, names: list[str], what: str) -> str:
    if near := near_misses(typed, names):
        advice = f"Did you mean {listed(near, 'or')}?"
    elif len(names) > _FEW:
        advice = PICK_ONE
    else:
        advice = f"Choose {listed(names, 'or')}." if names else "There are none to choose from."
    return f"There is no {what} called “{tidy(typed)}”. {advice}"
