"""Reading the times that people type, in their own time zone or in one that they name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta

from rules.chapter.hours import NEXT_DAY, NUMBERS, spellings
from rules.chapter.model import Weekly
from rules.chapter.zones import Zone, take_zones
from rules.core import Refusal, folded

END_OF_DAY = time(23, 59)

_ENGLISH = parserinfo()
_UNITS = {
    "minutes": "m|mins?|minutes?",
    "hours": "h|hrs?|hours?",
    "days": "d|days?",
    "weeks": "w|weeks?",
    "months": "months?",
}
_NUMBERS = {"a": 1, "an": 1} | NUMBERS
_UNIT = "|".join(f"(?P<{unit}>{words})" for unit, words in _UNITS.items())
_SPAN = re.compile(rf"(?:([0-9]{{1,4}}) ?|({'|'.join(_NUMBERS)}) )(?:{_UNIT})(?![a-z])")
_CLOCK = re.compile(
    r"""(?<![0-9.:]) (?:
        (?P<hour>[0-9]{1,2}) (?:[:.](?P<minute>[0-9]{2}))? \ ?(?P<half>[ap])\.?m\b\.?
      | (?P<hour24>[0-9]{1,2}) :(?P<minute24>[0-9]{2}) (?::00)? (?![0-9])
      | (?:12\ ?|\b) (?P<word>noon|midnight)\b
    )""",
    re.VERBOSE,
)
_DOTTED_CLOCK = re.compile(r"(?<= )([0-9]{1,2})\.([0-9]{2})$")
_H_CLOCK = re.compile(r"(?<![0-9a-z.:])([0-9]{1,2})(?:[:.]([0-9]{2}))? ?h([0-9]{2})?\b")  # 20h30
_AT_H_CLOCK = re.compile(rf"(?:\b(?:at|by|until) |@ ?){_H_CLOCK.pattern}")
_CLOCK_OR_SPAN = re.compile("(?:[01][0-9]|2[0-3]) ?h")
_SPAN_WITHOUT_M = re.compile("(?:in [0-9]{1,2}|[0-9]) ?h[0-5][0-9]")  # 2h30
_FILLER = re.compile(
    r"\b(?:at|on|by|until|the|of|this|every|from now)\b|[,@]|(?<=[0-9])(?:st|nd|rd|th)\b"
    r"|(?<=[a-z])\.|(?<= )\.$"
)
_TIMESTAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")  # as Discord writes a moment
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2, "next week": 7}
_ISO = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})t?")
_NUMERIC = re.compile(r"([0-9]{1,2})[-/.] ?([0-9]{1,2})(?:[-/.] ?([0-9]{4}|[0-9]{2})?)?")
_ABBREVIATIONS = {"tues": "tue", "weds": "wed", "thur": "thu", "thurs": "thu"}


class Reading(NamedTuple):
    moment: datetime  # in UTC
    zone: str = ""  # names the zone that gives it, if the typed one could be several


def readings_of(typed: str, now: datetime, twelve_hour: bool = True) -> list[Reading]:
    """Return every moment that the words can mean, earliest first, past ones included.

    `now` is in the time zone of whoever typed them. A day without an hour means its end.
    With `twelve_hour`, 7:30 can be morning or evening.
    """
    if stamp := _TIMESTAMP.fullmatch(folded(typed)):
        return [Reading(datetime.fromtimestamp(int(stamp[1]), UTC))]
    words, zones = take_zones(folded(typed), now)
    found: dict[datetime, str] = {}
    for zone in zones or [Zone("", now.tzinfo or UTC)]:
        for spelling in spellings(words, twelve_hour):
            for moment in _moments_of(spelling, now.astimezone(zone.clock)):
                found.setdefault(moment, zone.name)
    if not found and re.search("^[^0-9]*(morning|afternoon|evening)[^0-9]*$", words):
        raise Refusal(f"“{typed}” needs an hour, such as friday evening at 8.")
    if not found:
        raise Refusal(
            f"“{typed}” is not a time that the bot can read. "
            "Try friday 20:00, in 3 days, 2027-01-15 19:00 or 15.1.2027. "
            f"It is read in {now.tzinfo} time, unless you add a zone such as CET, ET or UTC+2."
        )
    is_zone_open = len(set(found.values())) > 1
    return [Reading(moment, found[moment] if is_zone_open else "") for moment in sorted(found)]


def read_moment(typed: str, now: datetime) -> list[datetime]:
    """Return the moments of `readings_of` for someone who writes on the 24-hour clock."""
    return [reading.moment for reading in readings_of(typed, now, twelve_hour=False)]


def weekly_readings(typed: str, now: datetime, twelve_hour: bool = True) -> list[Weekly]:
    """Return every hour of the week that the words can mean, on the clock of `now`."""
    words, zones = take_zones(folded(typed), now)
    if zones and not any(_keeps_time_with(zone, now) for zone in zones):
        raise Refusal(
            f"A weekly hour follows the campaign's clock, {now.tzinfo}, through summer and "
            "winter. Give it in that time, without a zone."
        )
    if found := [weekly for each in spellings(words, twelve_hour) for weekly in _weekly(each)]:
        return list({(each.weekday, each.at): each for each in found}.values())
    raise Refusal(f"“{typed}” is not an hour of the week. Try friday 20:00, or off.")


def read_weekly(typed: str) -> Weekly:
    """Return the one hour of the week that the words mean on the 24-hour clock."""
    first, *others = weekly_readings(typed, datetime.fromtimestamp(0, UTC), twelve_hour=False)
    if others:
        raise Refusal(f"“{typed}” could be morning or evening. Add am or pm.")
    return first


def _keeps_time_with(zone: Zone, now: datetime) -> bool:
    return now.astimezone(zone.clock).utcoffset() == now.utcoffset()


def _weekly(words: str) -> Iterator[Weekly]:
    words, days_later = _take_next_day(words)
    with suppress(ValueError):
        words, hour = _take_hour(_with_colon(_H_CLOCK.sub(_as_clock, words)))
        for spelling in {words, words.removesuffix("s")}:
            if (weekday := _weekday(spelling)) is not None:
                yield Weekly(weekday=(weekday + days_later) % 7, at=hour or END_OF_DAY)


def _take_next_day(words: str) -> tuple[str, int]:
    return words.replace(NEXT_DAY, " ").strip(), NEXT_DAY in words


def _moments_of(words: str, now: datetime) -> set[datetime]:
    words, days_later = _take_next_day(words)
    if days_later:  # of the night that begins on that day, and may have begun
        night = datetime.combine(now - timedelta(hours=6), time.min, now.tzinfo)
        with suppress(OverflowError):
            early = (each.astimezone(now.tzinfo) for each in _moments_of(words, night))
            return {(each + timedelta(days=1)).astimezone(UTC) for each in early}
        return set()
    words = _AT_H_CLOCK.sub(_as_clock, words)
    moments = _readings(words, now) | _readings(_with_colon(words), now)  # 15.01: date or hour
    # 12h is a length of time in “1d 12h”, an hour in “friday 12h”, and by itself either.
    if not (moments or words.startswith("in ")) or _CLOCK_OR_SPAN.fullmatch(words):
        moments |= _readings(_H_CLOCK.sub(_as_clock, words), now)
    if _SPAN_WITHOUT_M.fullmatch(words):
        moments |= _readings(f"{words}m", now)
    return moments


def next_after(weekly: Weekly, now: datetime) -> datetime:
    """The hour stays the same on the wall when summer time begins or ends."""
    day = now.date() + timedelta(days=(weekly.weekday - now.weekday()) % 7)
    moment = datetime.combine(day, weekly.at, now.tzinfo)
    return (moment if _is_ahead(moment, now) else moment + timedelta(weeks=1)).astimezone(UTC)


def _is_ahead(moment: datetime, now: datetime) -> bool:
    """Within one zone Python compares wall clocks, which repeat an hour in autumn."""
    return moment.astimezone(UTC) > now.astimezone(UTC)


def _with_colon(words: str) -> str:
    return _DOTTED_CLOCK.sub(r"\1:\2", words)


def _as_clock(found: re.Match[str]) -> str:
    return f" {found[1]}:{found[2] or found[3] or '00'}"


def _readings(words: str, now: datetime) -> set[datetime]:
    try:
        return {each.astimezone(UTC) for each in _moments(*_take_hour(words), now)}
    except (ValueError, OverflowError):
        return set()


def _take_hour(words: str) -> tuple[str, time | None]:
    """The time of day, and the words that are left without it."""
    hour = None
    if found := _CLOCK.search(words):
        words, hour = words.replace(found[0], " ", 1), _hour(found)
    return " ".join(_FILLER.sub(" ", words).split()), hour


def _hour(found: re.Match[str]) -> time:
    if found["word"]:
        return time(12) if found["word"] == "noon" else END_OF_DAY
    if not found["half"]:
        hour, minute = int(found["hour24"]), int(found["minute24"])
        return END_OF_DAY if (hour, minute) == (24, 0) else time(hour, minute)
    if not 1 <= (hour := int(found["hour"])) <= 12:
        raise ValueError(found[0])
    return time(hour % 12 + 12 * (found["half"] == "p"), int(found["minute"] or 0))


def _moments(words: str, hour: time | None, now: datetime) -> list[datetime]:
    def on(day: date) -> datetime:
        return datetime.combine(day, hour or END_OF_DAY, now.tzinfo)

    today, tomorrow = on(now.date()), on(now.date() + timedelta(days=1))
    if not words:
        return [today if _is_ahead(today, now) else tomorrow] if hour else []
    if words in _DAYS_AHEAD:
        return [on(now.date() + timedelta(days=_DAYS_AHEAD[words]))]
    in_next_week = words.removeprefix("next week ").removesuffix(" next week")
    if in_next_week != words and (weekday := _weekday(in_next_week)) is not None:
        return [on(now.date() + timedelta(days=7 - now.weekday() + weekday))]
    if (weekday := _weekday(words.removeprefix("next "))) is not None:
        start = datetime.combine(now, time.max, now.tzinfo) if words.startswith("next ") else now
        return [next_after(Weekly(weekday=weekday, at=hour or END_OF_DAY), start)]
    if later := _later(words, now):
        return [on(later.astimezone(now.tzinfo).date()) if hour else later]
    return _on_a_date(words, hour or END_OF_DAY, now)


def _on_a_date(words: str, hour: time, now: datetime) -> list[datetime]:
    """Without a year, the next such date. A weekday before it has to agree."""

    def on(year: int, month: int, day: int) -> datetime:
        return datetime.combine(date(year, month, day), hour, now.tzinfo)

    first, _, rest = words.partition(" ")
    weekday, moments = _weekday(first), []
    for year, month, day in _dates(words if weekday is None else rest):
        with suppress(ValueError):
            if year is None:
                year = now.year + (not _is_ahead(on(now.year, month, day), now))
            moments.append(on(year, month, day))
    return [moment for moment in moments if weekday in (None, moment.weekday())]


def _weekday(word: str) -> int | None:
    return _ENGLISH.weekday(_ABBREVIATIONS.get(word, word))


def _later(words: str, now: datetime) -> datetime | None:
    """`in 2 days and 3 hours`. Days are those of the calendar, and hours those of a stopwatch."""
    spans = list(_SPAN.finditer(words))
    if not spans or set(_SPAN.sub(" ", words).split()) - {"in", "and"}:
        return None
    count = dict.fromkeys(_UNITS, 0)
    for span in spans:
        count[str(span.lastgroup)] += int(span[1]) if span[1] else _NUMBERS[span[2]]
    days = relativedelta(months=count["months"], weeks=count["weeks"], days=count["days"])
    day = now + days if days else now  # adding nothing would forget which 02:30 of autumn it is
    return day.astimezone(UTC) + timedelta(hours=count["hours"], minutes=count["minutes"])


def _dates(words: str) -> Iterator[tuple[int | None, int, int]]:
    """Each way to read them as year, month and day."""
    if found := _ISO.fullmatch(words):
        yield int(found[1]), int(found[2]), int(found[3])
    elif found := _NUMERIC.fullmatch(words):
        year = int(f"20{found[3]}"[-4:]) if found[3] else None
        yield year, int(found[2]), int(found[1])
        yield year, int(found[1]), int(found[2])
    else:
        parts = re.sub("[-.]", " ", words).split()
        months = [month for part in parts if (month := _ENGLISH.month(part))]
        days = [int(part) for part in parts if re.fullmatch("[0-9]{1,2}", part)]
        years = [int(part) for part in parts if re.fullmatch("[0-9]{4}", part)]
        if len(months) == len(days) == 1 and len(years) == len(parts) - 2 <= 1:
            yield years[0] if years else None, months[0], days[0]
