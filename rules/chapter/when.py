"""Reading the times that people type, on the campaign's clock."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta

from rules.chapter.model import Weekly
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
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_COUNTING, 1)}
_UNIT = "|".join(f"(?P<{unit}>{spellings})" for unit, spellings in _UNITS.items())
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


def read_moment(typed: str, now: datetime) -> list[datetime]:
    """Every moment that the words can mean: several if they leave it open, as 3/4 does.

    `now` is in the campaign's time zone. A day without an hour means its end.
    """
    if stamp := _TIMESTAMP.fullmatch(folded(typed)):
        return [datetime.fromtimestamp(int(stamp[1]), UTC)]
    words = _AT_H_CLOCK.sub(_as_clock, folded(typed))
    moments = _readings(words, now) | _readings(_with_colon(words), now)  # 15.01: date or hour
    # 12h is a length of time in “1d 12h”, an hour in “friday 12h”, and by itself either.
    if not (moments or words.startswith("in ")) or _CLOCK_OR_SPAN.fullmatch(words):
        moments |= _readings(_H_CLOCK.sub(_as_clock, words), now)
    if _SPAN_WITHOUT_M.fullmatch(words):
        moments |= _readings(f"{words}m", now)
    if moments:
        return sorted(moments)
    raise Refusal(
        f"“{typed}” is not a time that the bot can read. "
        "Try friday 20:00, in 3 days, 2027-01-15 19:00 or 15.1.2027. "
        f"It is read in {now.tzinfo} time, so name no time zone."
    )


def read_weekly(typed: str) -> Weekly:
    with suppress(ValueError):
        words, hour = _take_hour(_with_colon(_H_CLOCK.sub(_as_clock, folded(typed))))
        for spelling in (words, words.removesuffix("s")):
            if (weekday := _weekday(spelling)) is not None:
                return Weekly(weekday=weekday, at=hour or END_OF_DAY)
    raise Refusal(f"“{typed}” is not an hour of the week. Try friday 20:00, or off.")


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
