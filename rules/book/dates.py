"""Reading a range of rolls, such as 11-15, that a spreadsheet has turned into a date."""

import re
from collections.abc import Sequence

from dateutil.parser import parserinfo

from rules.effects.table import Span, misfit

_ISO = r"(\d{4})-(\d\d)-(\d\d)(?:[ T]00:00:00)?"
_NUMERIC = r"(\d\d?)[-./](\d\d?)[-./](\d\d|\d{4})(?: 0?0:00(?::00)?)?"
_WORDED = r"(?:(\d\d?)\W{1,2}([a-z]{3,9})|([a-z]{3,9})\W{1,2}(\d\d?))(?:\W{1,2}(\d\d|\d{4}))?"


def readings(cell: str) -> list[Span] | None:
    """Return the ranges that may have become this date; None if it is no date.

    A range ascends, so the order of day and month does not matter. But the first of a month may
    also be what became of a month and a year: 1 November 2015 was typed as 1-11 or as 11-15.
    """
    if match := re.fullmatch(_ISO, cell):
        year, one, other = map(int, match.groups())
    elif match := re.fullmatch(_NUMERIC, cell):
        one, other, year = map(int, match.groups())
    elif match := re.fullmatch(_WORDED, cell, re.IGNORECASE):
        if not (month := parserinfo().month(match[2] or match[3])):
            return []
        one, other, year = month, int(match[1] or match[4]), int(match[5] or 0)
    else:
        return None
    low, high = sorted((one, other))
    return [(low, high), *[(high, year % 100)] * (low == 1 and high < year % 100)]


def certain_reading(candidates: Sequence[Span], others: Sequence[Span]) -> Span | None:
    """Return the one candidate that fits the table's other rows best, if just one does."""

    def badness(span: Span) -> tuple[bool, int]:
        overlaps = any(low <= span[1] and span[0] <= high for low, high in others)
        return overlaps, misfit([*others, span])

    best = sorted(candidates, key=badness)
    return best[0] if len(best) == 1 or (best and badness(best[0]) < badness(best[1])) else None
