"""The time zone that a typed time names: `CEST`, `UTC+2`, `Europe/Berlin` or `London time`."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from rules.core import Refusal, folded, named
from rules.core.names import PICK_ONE


class Zone(NamedTuple):
    name: str  # tells it from the others that the same letters can mean
    clock: tzinfo


class _Region(NamedTuple):
    name: str
    key: str
    hours: float  # ahead of UTC in winter
    winter: str = ""
    summer: str = ""
    all_year: str = ""


_REGIONS = (
    _Region("British", "Europe/London", 0, summer="bst", all_year="uk"),
    _Region("Irish", "Europe/Dublin", 0, summer="ist"),
    _Region("Western European", "Europe/Lisbon", 0, "wet", "west"),
    _Region("Central European", "Europe/Berlin", 1, "cet mez", "cest mesz"),
    _Region("Eastern European", "Europe/Athens", 2, "eet", "eest"),
    _Region("Israel", "Asia/Jerusalem", 2, "ist", "idt"),
    _Region("South African", "Africa/Johannesburg", 2, "sast"),
    _Region("Moscow", "Europe/Moscow", 3, "msk"),
    _Region("Arabian", "Asia/Riyadh", 3, "ast"),
    _Region("India", "Asia/Kolkata", 5.5, "ist"),
    _Region("China", "Asia/Shanghai", 8, "cst hkt"),
    _Region("Singapore", "Asia/Singapore", 8, "sgt"),
    _Region("Western Australian", "Australia/Perth", 8, "awst"),
    _Region("Japan and Korea", "Asia/Tokyo", 9, "jst kst"),
    _Region("Central Australian", "Australia/Adelaide", 9.5, "acst", "acdt"),
    _Region("Eastern Australian", "Australia/Sydney", 10, "aest", "aedt", "aet"),
    _Region("New Zealand", "Pacific/Auckland", 12, "nzst", "nzdt", "nzt"),
    _Region("Brasília", "America/Sao_Paulo", -3, "brt"),
    _Region("Newfoundland", "America/St_Johns", -3.5, "nst", "ndt"),
    _Region("Atlantic", "America/Halifax", -4, "ast", "adt"),
    _Region("US Eastern", "America/New_York", -5, "est", "edt", "et eastern"),
    _Region("US Central", "America/Chicago", -6, "cst", "cdt", "ct central"),
    _Region("US Mountain", "America/Denver", -7, "mst", "mdt", "mt mountain"),
    _Region("US Pacific", "America/Los_Angeles", -8, "pst", "pdt", "pt pacific"),
    _Region("Alaska", "America/Anchorage", -9, "akst", "akdt"),
    _Region("Hawaii", "Pacific/Honolulu", -10, "hst"),
)
_OFFSET = re.compile(
    r"""(?: (?<![a-z/])(?:utc|gmt) (?:\ ?(?=[-+−])|\b)
          | (?<=:[0-9]{2}) (?:z$ | \ ?(?=\+) | \ ?(?=[-−][01][0-9]00$))
          | (?<=:[0-9]{2}:[0-9]{2}) (?=-) )
        (?: (?P<sign>[-+−])\ ?(?P<hours>1[0-4]|0?[0-9]) (?::?(?P<minutes>00|30|45))?
            (?![0-9]) )?""",
    re.VERBOSE,
)
_WORD = re.compile(r"([a-z][a-z_/]+)(?: time\b)?")
_PLACE = re.compile(r"(?=\b(([a-z]+(?: [a-z]+)?) time)\b)")


def take_zones(words: str, now: datetime) -> tuple[str, list[Zone]]:
    """Return folded words without the zone they name, and each zone it can be: none if none."""
    plain = re.sub(r"[()]|(?<=[0-9][ap]m)(?=[a-z])", " ", words)
    if found := _OFFSET.search(plain):
        offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
        clock = timezone(offset if found["sign"] == "+" else -offset) if offset else UTC
        return f"{plain[: found.start()]} {plain[found.end() :]}".strip(), [Zone("", clock)]
    for found in _WORD.finditer(plain):
        if zones := _abbreviated(found[1], now) or ("/" in found[1] and _of_place(found[1])):
            return f"{plain[: found.start()]} {plain[found.end() :]}".strip(), zones
    for found in _PLACE.finditer(plain):
        if zones := _of_place(found[2].replace(" ", "_")):
            return plain.replace(found[1], " ").strip(), zones
    return words, []


def _abbreviated(word: str, now: datetime) -> list[Zone]:
    """Letters that several regions share mean the reader's own, if that is among them."""
    regions = [r for r in _REGIONS if word in f"{r.winter} {r.summer} {r.all_year}".split()]
    own = [r for r in regions if now.astimezone(ZoneInfo(r.key)).utcoffset() == now.utcoffset()]
    if word == "ist" and now.tzname() != "IST":
        own = []  # London shares Dublin's hours, and Athens Jerusalem's, but not the letters
    return [zone for region in own or regions for zone in _meanings(word, region)]


def _meanings(word: str, region: _Region) -> list[Zone]:
    if word in region.summer.split():
        return [Zone(f"{region.name} summer time", timezone(timedelta(hours=region.hours + 1)))]
    local = Zone(f"{region.name} time", ZoneInfo(region.key))
    if word in region.all_year.split():
        return [local]
    # People write EST in July too, and some of them mean it.
    return [local, Zone(f"{region.name} standard time", timezone(timedelta(hours=region.hours)))]


def _of_place(place: str) -> list[Zone]:
    return [Zone("", ZoneInfo(key))] if (key := _places().get(place)) else []


@cache
def timezones() -> list[str]:
    return sorted(available_timezones())


def zone_named(typed: str) -> str:
    """Return the key of the zone that is typed as `Europe/Berlin` or as `Berlin`."""
    place = folded(typed).replace(" ", "_")
    is_city = place in _places() and place not in map(folded, timezones())
    try:
        return _places()[place] if is_city else named(typed, timezones(), "time zone", str)
    except Refusal as refusal:  # it may come from a form, where no list opens
        advice = "Type one such as Europe/Berlin, or a large city near you."
        raise Refusal(refusal.message.replace(PICK_ONE, advice)) from None


@cache
def _places() -> dict[str, str]:
    keys = [key for key in timezones() if "/" in key]
    return {name.lower(): key for key in keys for name in (key, key.rpartition("/")[2])}
