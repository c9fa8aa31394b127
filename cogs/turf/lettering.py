"""Fitting names into the room that the picture has for them."""

from functools import lru_cache
from itertools import pairwise
from math import ceil

from cogs.kit.pictures import font

LEADING = 1.08
# Type sizes in order of preference, and whether words may be hyphenated at that size.
SETTINGS = (
    *((size, False) for size in (31, 28, 25, 22)),
    *((size, True) for size in (28, 25, 22, 19, 16, 13, 11, 9)),
)
LEGIBLE, MOST_LINES = 22, 7  # the least type for a phone, and how tall a name may grow to keep it


def height_for(name: str, width: float) -> int:
    """How tall a name is in the least legible type."""
    words = [part for word in name.split() for part in _hyphenated(word, LEGIBLE, width)]
    return ceil(min(len(_filled(words, LEGIBLE, width)), MOST_LINES) * LEGIBLE * LEADING)


@lru_cache(maxsize=1024)
def fitted(name: str, room: complex) -> tuple[list[str], int]:
    """The lines of a name, and the largest type in which all of it fits."""
    for size, hyphenates in SETTINGS:
        words = name.split()
        if hyphenates:
            words = [part for word in words for part in _hyphenated(word, size, room.real)]
        lines = _filled(words, size, room.real)
        widest = max(_width(line, size) for line in lines)
        if widest <= room.real and len(lines) * size * LEADING <= room.imag:
            break
    return lines, size


def _width(text: str, size: int) -> float:
    return font(size, True).getlength(text)


def _hyphenated(word: str, size: int, width: float) -> list[str]:
    """As few parts of like length as will fit."""
    for count in range(ceil(_width(word, size) / width) or 1, len(word) + 1):
        cuts = [len(word) * part // count for part in range(count + 1)]
        *first, last = (word[start:end] for start, end in pairwise(cuts))
        parts = [*(part.removesuffix("-") + "-" for part in first), last]
        if all(_width(part, size) <= width for part in parts):
            return parts
    return [word]


def _filled(words: list[str], size: int, width: float) -> list[str]:
    lines = words[:1]
    for word in words[1:]:
        joined = f"{lines[-1]} {word}"
        if _width(joined, size) <= width and not lines[-1].endswith("-"):
            lines[-1] = joined
        else:
            lines.append(word)
    return lines
