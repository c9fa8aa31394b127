"""Reading how many of an item were written, as in `2x Dagger` and `a pair of swords`."""

import re

from rules.catalogue.lists import Lists
from rules.catalogue.model import Item, WarbandList
from rules.catalogue.spelling import keys, squashed

_TIMES = (
    re.compile(r"(?P<count>[1-9][0-9]{0,2}) ?(?:[x×*] |×|x(?=[A-Z]))(?P<item>.+)", re.ASCII),
    re.compile(r"(?P<count>[1-9][0-9]{0,2}) ?X (?P<item>.+)"),
    re.compile(r"(?P<item>.+?)(?: \(?[xX]| ?\(?×) ?(?P<count>[1-9][0-9]{0,2})\)?"),
)
# These count only for a known item: `10 foot pole` is one.
_BARE = (
    re.compile(r"(?i)(?P<count>[1-9][0-9]{0,2}|two|three|(?:a )?pair of) (?P<item>.+)"),
    re.compile(r"(?P<item>.+) \((?P<count>[1-9])x?\)"),
)
_NUMBERS = {"two": 2, "three": 3, "pair of": 2, "a pair of": 2}


def pieces(lists: Lists, faction: WarbandList | None, written: str) -> list[str]:
    """Turn `2x Dagger` into two daggers. What is written without a number stays as it is."""
    for pattern in _TIMES:
        if match := pattern.fullmatch(written):
            return [spelt_out(lists, faction, match["item"].strip())] * int(match["count"])
    for match in filter(None, (pattern.fullmatch(written) for pattern in _BARE)):
        is_one = _listed_spelling(lists, faction, written)  # as `2 handed weapon` is
        if not is_one and item_in(lists, faction, match["item"]):
            count = _NUMBERS.get(match["count"].lower()) or int(match["count"])
            return [spelt_out(lists, faction, match["item"])] * count
    return [written]


def item_in(lists: Lists, faction: WarbandList | None, name: str) -> bool:
    return bool(lists.candidates(Item, name, faction) or lists.material_and_weapon(name))


def spelt_out(lists: Lists, faction: WarbandList | None, written: str) -> str:
    """Turn `lt armour` into Light Armour. An alias stays the alias."""
    name = _listed_spelling(lists, faction, written) or written
    return written if squashed(name) == squashed(written) else name


def _listed_spelling(lists: Lists, faction: WarbandList | None, written: str) -> str | None:
    item = lists.recognise(Item, written, faction)
    names = (item.name, *item.aliases) if item else ()
    return next((name for name in names if set(keys(name)) & set(keys(written))), None)
