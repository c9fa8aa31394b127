"""Reading a list of times, such as `friday 19:00 or 20:00, saturday 3pm`."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from rules.chapter.deadlines import one_moment
from rules.chapter.when import Reading, readings_of
from rules.chapter.zones import Zone, take_zones
from rules.core import Command, Refusal, checked_text, folded

MOST_TIMES = 6
LONGEST = 400  # characters

_BETWEEN = re.compile(r"[;\n]|,? or |(?<=>)\s*(?=<)", re.IGNORECASE)


def read_times(typed: str, now: datetime, instead: Callable[[str], Command]) -> list[datetime]:
    """Return the moments that were typed, earliest first. `now` is on the typist's clock.

    If a single time could mean several moments, the refusal offers `instead` for each.
    """
    phrases = _phrases(checked_text(typed.replace("\n", ";"), "list of times", LONGEST), now)
    if not phrases:
        raise Refusal("Give a time, such as friday 20:00, or several with commas between them.")
    if len(phrases) > MOST_TIMES:
        raise Refusal(f"That is {len(phrases)} times; the limit is {MOST_TIMES}.")
    # A zone that is named once holds for them all.
    named = [zones for phrase in phrases if (zones := take_zones(folded(phrase), now)[1])]
    zones = named[0] if len(named) == 1 else []
    moments: list[datetime] = []
    for phrase in phrases:
        readings = _readings(phrase, now, zones, moments[-1] if moments else None)
        if _lacks_hour(phrase, now):
            raise Refusal(f"“{phrase}” needs an hour, such as {phrase} 20:00.")
        moments.append(one_moment(phrase, readings, now, instead if len(phrases) == 1 else None))
    return sorted(set(moments))


def _phrases(typed: str, now: datetime) -> list[str]:
    """Split the list. A comma ends a time only after its hour, so `Friday, 20:00` is one."""
    phrases = []
    for part in _BETWEEN.split(typed):
        pieces: list[str] = []
        for piece in filter(None, map(str.strip, part.split(","))):
            pieces.append(piece)
            with suppress(Refusal):
                if readings_of(phrase := ", ".join(pieces), now) and not _lacks_hour(phrase, now):
                    phrases.append(phrase)
                    pieces = []
        phrases += [", ".join(pieces)] if pieces else []
    return phrases


def _readings(
    phrase: str, now: datetime, zones: list[Zone], before: datetime | None
) -> list[Reading]:
    if zones and not take_zones(folded(phrase), now)[1]:
        found = {
            reading.moment: zone.name
            for zone in reversed(zones)
            for reading in _readings(phrase, now.astimezone(zone.clock), [], before)
        }
        is_open = len(set(found.values())) > 1
        return [Reading(moment, found[moment] if is_open else "") for moment in sorted(found)]
    if before:  # an hour by itself is on the same day as the time before it
        with suppress(Refusal):
            day = before.astimezone(zones[0].clock if zones else now.tzinfo).date()
            return readings_of(f"{day} {phrase}", now)
    return readings_of(phrase, now)


def _lacks_hour(phrase: str, now: datetime) -> bool:
    """Whether it names only a day, so that an hour could still be added to it."""
    with suppress(Refusal):
        is_short_span = re.search("[0-9 ](h|hrs?|hours?|m|mins?|minutes?)$", folded(phrase))
        return bool(readings_of(f"{phrase} at 13:00", now)) and not is_short_span
    return False
