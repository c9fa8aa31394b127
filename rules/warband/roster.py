"""Adding warriors to a roster and taking them off it, and the words in which one is written."""

import re
from collections.abc import Container
from itertools import chain, count
from typing import TypedDict, Unpack

from rules.catalogue import Item, lists_of
from rules.catalogue.counting import pieces
from rules.core import Draft, Hook, Refusal, checked_name, checked_text, folded, limits
from rules.core.names import tidy
from rules.warband.listed import list_of, recognise
from rules.warband.model import MOST_ENTRIES as MOST_ENTRIES
from rules.warband.model import STATS, Kind, Stat, Warband, Warrior
from rules.warband.traits import Hatred, OfWarrior

roster_changed: Hook[[Draft, Warband]] = Hook()
"""Warriors have joined, left or changed kind."""

NOTHING = ("", "-", "--", "–", "—", "n/a", "none", "null")  # as people write it

# An entry in quotes, or one that runs to the next separator outside brackets.
_ENTRY = re.compile(r'"((?:[^"]|"")*+)" *(?=[,;\n]|$)|(?=\S)((?:\([^()\n]*+\)|[^,;\n])+)')


class Details(TypedDict, total=False):
    """The fields that a new warrior may be given. One that is not known is left out."""

    type: str
    race: str
    count: int
    experience: int
    large: bool
    profile: dict[Stat, int]
    changes: dict[Stat, int]
    equipment: list[str]
    skills: list[str]
    skill_lists: list[str]
    notes: list[str]
    base_rating: int | None
    upkeep: int | None
    traits: list[OfWarrior]
    hatreds: list[Hatred]


def enlist(
    draft: Draft, warband: Warband, name: str, kind: Kind, **details: Unpack[Details]
) -> Warrior:
    warrior = Warrior(id=0, name=name, kind=kind, **details)
    if "traits" not in details:
        recognise(draft, warband, warrior)
    return add_warrior(draft, warband, warrior)


def add_warrior(draft: Draft, warband: Warband, warrior: Warrior) -> Warrior:
    """Put a warrior on the roster as he is, under a new id."""
    warband.last_warrior += 1
    warrior.id, warrior.name = warband.last_warrior, free_name(warband, warrior.name)
    require_single(warrior)
    require_room(warband, warrior.count)
    warband.warriors.append(warrior)
    if warband.leader is None and warrior.kind is Kind.HERO:
        warband.leader = warrior.id
    roster_changed(draft, warband)
    return warrior


def strike_off(draft: Draft, warband: Warband, warrior: Warrior, models: int = 1) -> None:
    """Remove models for good, those present first. A lost leader is succeeded at once."""
    warrior.count -= models
    del warrior.absences[max(warrior.count, 0) :]
    if warrior.count <= 0:
        warband.warriors.remove(warrior)
        if warband.leader == warrior.id:
            warband.leader = successor(draft, warband)
    roster_changed(draft, warband)


def successor(draft: Draft, warband: Warband) -> int | None:
    """The hero with the highest Leadership, then the most experience, then a die."""
    heroes = warband.of_kind(Kind.HERO)
    if not heroes:
        return None
    # Leadership can only be compared when every hero's was entered.
    by_leadership = all("Ld" in hero.profile for hero in heroes)

    def claim(hero: Warrior) -> tuple[int, int]:
        return hero.profile["Ld"] if by_leadership else 0, hero.experience

    best = max(map(claim, heroes))
    return draft.dice.pick("New leader", [hero for hero in heroes if claim(hero) == best]).id


def free_name(warband: Warband, name: str, keeper: Warrior | None = None) -> str:
    name = checked_name(name)
    for other in warband.warriors:
        if other is not keeper and folded(other.name) == folded(name):
            raise Refusal(f"{warband.name} already have a {other.name}. Choose another name.")
    return name


def numbered_name(name: str, taken: Container[str]) -> str:
    """Champion, else Champion 2, and so on. `taken` holds folded names."""
    numbered = (f"{name[: limits.NAME - 3].strip()} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if folded(each) not in taken)


def require_room(warband: Warband, more: int) -> None:
    if warband.models + more > limits.MODELS:
        raise Refusal(
            f"That would make {warband.models + more} models; "
            f"the limit is {limits.MODELS} a warband."
        )


def require_single(warrior: Warrior) -> None:
    if warrior.count != 1 and warrior.kind is not Kind.HENCHMEN:
        raise Refusal("Only henchmen come in groups. Recruit the others one by one, each by name.")


def entries_of(text: str) -> list[str]:
    """`Sword, Bow (24", S3); "Rope, short"`, typed or from a file. A lone dash is no entry."""
    entries = (
        quoted.replace('""', '"') or bare
        for quoted, bare in _ENTRY.findall(text)
        if quoted or folded(bare) not in NOTHING
    )
    return list(filter(None, map(tidy, entries)))


def read_list(text: str, what: str, longest: int = limits.NAME) -> list[str]:
    return _not_too_many([checked_text(entry, what, longest) for entry in entries_of(text)])


def read_equipment(draft: Draft, warband: Warband, text: str) -> list[str]:
    """Read a comma list, in which an item's own name may hold a comma and `2x Dagger` is two."""
    lists, faction = lists_of(draft), list_of(draft, warband)
    for name in (each.name for each in lists.all(Item) if "," in each.name):
        whole = rf"(^|[,;]) *({re.escape(name)}) *(?=[,;]|$)"
        text = re.sub(whole, r'\1"\2"', text, flags=re.IGNORECASE)
    written = read_list(text, "item")
    return _not_too_many([piece for each in written for piece in pieces(lists, faction, each)])


def _not_too_many(entries: list[str]) -> list[str]:
    if len(entries) > MOST_ENTRIES:
        raise Refusal(f"That is {len(entries)} entries; the limit is {MOST_ENTRIES}.")
    return entries


def read_profile(text: str) -> dict[Stat, int]:
    """All nine numbers in the usual order, or some by name: `T4 Ld8`."""
    if re.fullmatch(r"[\s,]*(?:[0-9]{1,2}(?:[\s,]+|$)){9}", text):
        return dict(zip(STATS, map(int, re.findall("[0-9]+", text)), strict=True))
    pair = re.compile(rf"({'|'.join(STATS)})[\s:=]*([0-9]{{1,2}})(?![0-9])", re.IGNORECASE)
    if pair.sub("", text).strip(" ,;") or not pair.search(text):
        raise Refusal(
            f"“{text}” is not a profile. Type nine numbers ({' '.join(STATS)}), "
            "or name the ones you mean, such as T4 Ld8."
        )
    by_name = {stat.lower(): stat for stat in STATS}
    return {by_name[stat.lower()]: int(value) for stat, value in pair.findall(text)}


def in_words(value: object) -> str:
    """A field of a warrior or a warband, for a card that says how it changed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Kind):
        return value.replace("_", " ")
    if isinstance(value, dict):
        value = " ".join(f"{stat}{value[stat]}" for stat in STATS if stat in value)
    if isinstance(value, list):
        value = ", ".join(value)
    return "none" if value in ("", None) else str(value)
