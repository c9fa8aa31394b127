"""Spelling out an hour as people say it: `at 8`, `half past seven`, `tonight at 11:30`."""

import re

from rules.core.typed import NUMBER_WORDS

NUMBERS = {word: number for word, number in NUMBER_WORDS.items() if number}
NEXT_DAY = "NEXT-DAY"  # marks the small hours of a night; folded words have no capitals

_NUMBER = "|".join(NUMBERS)
_SYNONYMS = {
    r"\b(?:tmrw?|tomorow|tommorr?ow|tmw)\b": "tomorrow",
    r"(?<![0-9.:])\b([0-9]{1,2}) (?=in the |tonight|this (?:morning|afternoon|evening))": r"at \1 ",
    r"\btonite\b": "tonight",
    r"\bmidday\b": "noon",
    r"\b(?:eod|end of (?:the )?day)\b": "midnight",
    r"\bhalf an hour\b": "30 minutes",
    r"\ba fortnight\b": "2 weeks",
    r"\bcoming ": "",
    r"\b(?:before|till|til)\b": "until",
    r"\bhalf past ([0-9]{1,2})\b": r"\1:30",
    r"\b(?:a )?quarter past ([0-9]{1,2})\b": r"\1:15",
    r"(?<![0-9.:])([0-9]{1,2}) ?o'? ?clock\b": r"\1:00",
    r"(?<=[0-9]) ?uhr\b": "h",
    r"(?<=[0-9])([ap])\b(?!\.m)": r"\1m",
    r"\b([0-9]{1,2})([0-5][0-9]) ?([ap]m)\b": r"\1:\2\3",
    r"(\bat |@ ?|day )([01][0-9]|2[0-3])([0-5][0-9])(?: ?hrs)?$": r"\1\2h\3",  # friday 1930
    r"(?<=:[0-9]{2}:[0-9]{2})\.0+\b": "",
}
_SPOKEN = re.compile(
    rf"(?:(?<=\bat )|(?<=past )|(?<=quarter to ))({_NUMBER})\b|\b({_NUMBER})(?= ?[ap]m\b| o'? ?cl)"
)
_QUARTER_TO = re.compile(r"\b(?:a )?quarter to ([1-9]|1[0-2])\b")
_PART_OF_DAY = re.compile(r"\b(?:in the |at )?(morning|afternoon|evening|night|tonight)\b")
_AFTER = r"(?![0-9a-z/-]|[.:][0-9]| ?(?:[ap]\.?m|h|noon|midnight)\b)"
_WITH_COLON = re.compile(rf"(?<![0-9a-z.:])(?P<hour>[0-9]{{1,2}}):(?P<minute>[0-9]{{2}}){_AFTER}")
_HOUR = rf"(?P<hour>[0-9]{{1,2}})(?:\.(?P<minute>[0-9]{{2}}))?{_AFTER}"
_ANNOUNCED = re.compile(rf"(?:\b(?:at|by|until|around) |@ ?){_HOUR}")
_AFTER_THE_DAY = re.compile(rf"(?<=[a-z,] ){_HOUR}$")
_SMALL_HOURS = re.compile(r"(?<![0-9.:])(?:0?[0-5]|12)(?:[:.][0-9]{2})? ?a\.?m\b")
_24_HOUR_DATE = re.compile(r"[0-9]{4}[-/.][0-9]|[0-9]\.[0-9]{1,2}\.")


def spellings(words: str, twelve_hour: bool) -> list[str]:
    """Return folded words once for each hour that they can mean, with that hour spelt out.

    Unless `twelve_hour`, 7:30 is in the morning and only `at 7` is open.
    """
    words = _plain(words)
    found = _PART_OF_DAY.search(words)
    part = found[1].removeprefix("to") if found else None
    clock = (
        _WITH_COLON.search(words)
        or _ANNOUNCED.search(words)
        or (_AFTER_THE_DAY.search(words) if twelve_hour or part else None)
    )
    if clock is None:
        if part == "night" and _SMALL_HOURS.search(words):
            words += f" {NEXT_DAY}"
        has_hour = re.search("[0-9](?: ?[ap]\\.?m|h)|noon\\b(?<!afternoon)", words)
        return [_without_part(words) if has_hour or part == "night" else words]
    is_open = not clock["minute"] or (twelve_hour and not _24_HOUR_DATE.search(words))
    before, after = words[: clock.start()], words[clock.end() :]
    spelt = [
        f"{before} {_written(hour, clock['minute'] or '00')} {after}"
        for hour in _hours(clock["hour"], part, is_open)
    ]
    # The number may be no hour at all, as in “by 15 January”.
    return [*map(_without_part, spelt), *([] if part or ":" in clock[0] else [words])]


def _plain(words: str) -> str:
    words = _SPOKEN.sub(lambda found: str(NUMBERS[found[0]]), words)
    words = _QUARTER_TO.sub(lambda found: f"{int(found[1]) - 1 or 12}:45", words)
    for pattern, meaning in _SYNONYMS.items():
        words = re.sub(pattern, meaning, words)
    return words


def _without_part(words: str) -> str:
    words = re.sub(r"\bthis (?=morning|afternoon|evening)", "today ", words)
    return " ".join(_PART_OF_DAY.sub(lambda f: "today" * (f[1] == "tonight"), words).split())


def _hours(written: str, part: str | None, is_open: bool) -> list[int]:
    """Count from the named day's start, so that 25 is one o'clock in its night."""
    hour = int(written)
    if hour > 24:
        return []
    if part == "night" and (hour <= 5 or hour == 12):
        return [24 + hour % 12]
    if hour >= 12 or written.startswith("0") or part == "morning":
        return [hour]
    if part:
        return [hour + 12]
    return [hour, hour + 12] if is_open else [hour]


def _written(hour: int, minute: str) -> str:
    if hour < 24 or (hour, minute) == (24, "00"):
        return f"{hour:02}:{minute}"
    return f"{hour - 24:02}:{minute} {NEXT_DAY}"
