"""`Lists`: the entries that hold in a campaign, and the one way to recognise a typed name."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Self, TypeVar, cast

from rules.catalogue.model import Entry, Item, Listing, Skill, Spell, WarbandList, WarriorType
from rules.catalogue.spelling import keys, squashed, without_brackets, words
from rules.core import Refusal, limits, listed
from rules.core.names import tidy

E = TypeVar("E", bound=Entry)
Identity = tuple[type[Entry], str]

_LEADER = ("leader",)
_NEAR = 75  # of 100, by rapidfuzz
_MENU = 25  # as many choices as Discord shows


class Lists:
    """An index of entries. It never changes, so every campaign can share one.

    Lists laid `over` others share their entries and their index. An entry takes the place of the
    one of its kind and full name. A `banned` one is no longer offered, but is still recognised.
    """

    def __init__(
        self, entries: Iterable[Entry], *, over: Self | None = None, banned: Iterable[Entry] = ()
    ) -> None:
        self._entries: ChainMap[Identity, Entry] = ChainMap()
        self._by_key: ChainMap[Identity, tuple[str, ...]] = ChainMap()  # gives full names
        self._spellings: ChainMap[int, tuple[str, ...]] = ChainMap()
        self._banned = set(map(_identity, banned))
        if over:
            self._share(over)
        for entry in entries:
            self._add(entry)
        self._offered: dict[type[Entry], list[Entry]] = defaultdict(list)
        for identity, entry in self._entries.items():
            if identity not in self._banned:
                self._offered[type(entry)].append(entry)
        self._own: dict[str, dict[int, Entry]] = {}  # gathered when a warband first asks

    def _share(self, under: Self) -> None:
        self._entries.maps += under._entries.maps
        self._by_key.maps += under._by_key.maps
        self._spellings.maps += under._spellings.maps
        self._banned |= under._banned

    def _add(self, entry: Entry) -> None:
        kind, full_name = identity = _identity(entry)
        self._entries[identity] = entry
        names = (entry.name, *entry.aliases, entry.full_name)
        self._spellings[id(entry)] = tuple(dict.fromkeys(map(squashed, names)))
        for key in {key for name in {*names, *map(without_brackets, names)} for key in keys(name)}:
            if full_name not in (sharing := self._by_key.get((kind, key), ())):
                self._by_key[kind, key] = (*sharing, full_name)

    @property
    def entries(self) -> list[Entry]:
        """Every entry, banned or not."""
        return list(self._entries.values())

    def is_banned(self, entry: Entry) -> bool:
        return _identity(entry) in self._banned

    def get(self, kind: type[E], full_name: str) -> E | None:
        """Return the entry whose full name was stored. For what people type, use `recognise`."""
        return cast("E | None", self._entries.get((kind, full_name)))

    def _gather_own(self, warband: WarbandList) -> dict[int, Entry]:
        types = [
            each
            for each in self._entries.values()
            if isinstance(each, WarriorType) and each.warband == warband.name
        ]
        items = {listing.item for listing in warband.equipment}
        lores = {lore for each in types for lore in each.magic}
        skill_lists = {name for each in types for name in each.skill_lists}
        own = [
            *types,
            *(each for each in self.all(Item) if each.name in items),
            *(each for each in self.all(Spell) if each.lore in lores),
            *self.skills_on(skill_lists),
        ]
        return {id(entry): entry for entry in own}

    def _own_of(self, warband: WarbandList | None) -> dict[int, Entry]:
        if warband is None:
            return {}
        if warband.name not in self._own:
            self._own[warband.name] = self._gather_own(warband)
        return self._own[warband.name]

    def all(self, kind: type[E]) -> Sequence[E]:
        """Return every entry of a kind that is not banned, the rulebook's first."""
        return cast("list[E]", self._offered.get(kind, []))

    def own(
        self, kind: type[E], warband: WarbandList | None, *, banned_too: bool = False
    ) -> list[E]:
        """Return a warband's own warrior types, items, skills or spells."""
        own = [each for each in self._own_of(warband).values() if isinstance(each, kind)]
        return [each for each in own if banned_too or not self.is_banned(each)]

    def skills_on(self, skill_lists: Iterable[str]) -> list[Skill]:
        wanted = set(skill_lists)
        return [skill for skill in self.all(Skill) if wanted.intersection(skill.lists)]

    def spells_of(self, lore: str) -> list[Spell]:
        return [spell for spell in self.all(Spell) if spell.lore == lore]

    def equipment_for(self, warrior: WarriorType) -> list[Listing]:
        """Return what a type of warrior may buy at recruitment, each item once."""
        warband = self.get(WarbandList, warrior.warband)
        he_is = {warrior.name, "heroes"} if warrior.kind == "hero" else {warrior.name}
        allowed = {
            each.item: each
            for each in (warband.equipment if warband else ())
            if each.list in warrior.equipment_lists and (not each.only or he_is & set(each.only))
        }
        return [each for each in allowed.values() if (Item, each.item) not in self._banned]

    def recognise(self, kind: type[E], typed: str, warband: WarbandList | None = None) -> E | None:
        """Return the entry that a name means, or None if it is unknown or could mean several.

        Letter case, spacing, punctuation, plurals, spelling and word order do not count, nor does
        a remark in brackets. The warband's own list comes first. A near miss is not recognised.
        """
        found = self.candidates(kind, typed, warband)
        return found[0] if found and all(found[0].is_like(each) for each in found) else None

    def candidates(self, kind: type[E], typed: str, warband: WarbandList | None = None) -> list[E]:
        """Return every entry that a name could mean, for a caller who can ask which."""
        if len(typed) > limits.TEXT:
            return []
        for name in dict.fromkeys((typed, without_brackets(typed))):
            named = self._named(kind, name)
            if own := [each for each in named if id(each) in self._own_of(warband)]:
                return _closest(own, name)
            # A Captain is the warband's own, but a Bow is never short for its Short Bow.
            may_be_short = kind is WarriorType or (kind is Item and not named)
            if warband and may_be_short and len(short := self._short(kind, name, warband)) == 1:
                return short
            if named:
                return _closest(named, name)
        return []

    def _named(self, kind: type[E], name: str) -> list[E]:
        found = (each for key in keys(name) for each in self._by_key.get((kind, key), ()))
        return [cast("E", self._entries[kind, each]) for each in dict.fromkeys(found)]

    def _short(self, kind: type[E], name: str, warband: WarbandList) -> list[E]:
        """Find a warband's own entries by their last words, with or without its name before."""
        own, typed = self.own(kind, warband), words(name)
        theirs = {word for each in (warband.name, *warband.aliases) for word in words(each)}
        while typed:
            if typed == _LEADER:
                return [each for each in own if isinstance(each, WarriorType) and each.leader]
            whole = [each for each in own if words(each.name) == typed]
            if found := whole or [each for each in own if typed in _endings(each.name)]:
                return found
            typed = typed[1:] if typed[0] in theirs else ()
        return []

    def require(self, kind: type[E], typed: str, warband: WarbandList | None = None) -> E:
        """Recognise a name, or refuse it with suggestions."""
        if entry := self.recognise(kind, typed, warband):
            return entry
        advice = self.advice(typed, kind, warband=warband) or "Pick one from the list as you type."
        raise Refusal(f"I cannot tell which {kind.what} “{tidy(typed)}” is. {advice}")

    def advice(self, typed: str, *kinds: type[Entry], warband: WarbandList | None = None) -> str:
        """Return "Did you mean ...?" for a name that was not recognised, or nothing."""
        several = [each for kind in kinds for each in self.candidates(kind, typed, warband)]
        near = self.names(several or self.search(typed, *kinds, warband=warband), warband)
        return f"Did you mean {listed(near[:3], 'or')}?" if near and squashed(typed) else ""

    def search(self, typed: str, *kinds: type[E], warband: WarbandList | None = None) -> list[E]:
        """Return the best entries for autocomplete: those that hold the text, else near misses."""
        wanted, own = squashed(typed[: limits.NAME]), self._own_of(warband)
        entries = [each for kind in kinds for each in self.all(kind)]
        entries.sort(key=lambda each: id(each) not in own)
        meant = [each for kind in kinds for each in self.candidates(kind, typed, warband)]
        meant = [each for each in meant if not self.is_banned(each)]
        holding = [e for e in entries if any(wanted in name for name in self._spellings[id(e)])]
        holding.sort(
            key=lambda e: (id(e) not in own, not self._spellings[id(e)][0].startswith(wanted))
        )
        found = {id(each): each for each in [*meant, *holding] or self._near(wanted, entries)}
        return list(found.values())[:_MENU]

    def _near(self, wanted: str, entries: list[E]) -> list[E]:
        from rapidfuzz import fuzz, process  # heavy, so loaded on first use

        spelt = [(name, each) for each in entries for name in self._spellings[id(each)]]
        matches = process.extract(
            wanted, [name for name, _ in spelt], scorer=fuzz.ratio, score_cutoff=_NEAR, limit=_MENU
        )
        return [spelt[index][1] for _, _, index in matches]

    def names(self, entries: Iterable[Entry], warband: WarbandList | None = None) -> list[str]:
        """Return names by which this warband's player is sure to get these entries."""
        own = self._own_of(warband)
        return list(
            dict.fromkeys(
                each.name
                if id(each) in own or len(self._named(type(each), each.name)) == 1
                else each.full_name
                for each in entries
            )
        )

    def material_and_weapon(self, typed: str) -> tuple[Item, Item] | None:
        """Read `Gromril Sword` as the items Gromril Weapon and Sword."""
        first, _, rest = typed.strip().partition(" ")
        material, weapon = self.recognise(Item, f"{first} weapon"), self.recognise(Item, rest)
        if material and material.multiplier and weapon and weapon.category is material.category:
            return material, weapon
        return None


def _identity(entry: Entry) -> Identity:
    return type(entry), entry.full_name


def _closest(entries: list[E], name: str) -> list[E]:
    """Prefer entries that have the name itself to those that have it with a bracket after."""
    if len(entries) == 1:
        return entries
    wanted = set(keys(name))
    return (
        [each for each in entries if squashed(each.name) == squashed(name)]
        or [e for e in entries if any(wanted & set(keys(own)) for own in (e.name, *e.aliases))]
        or entries
    )


def _endings(name: str) -> Iterator[tuple[str, ...]]:
    """Yield `Captain` for Mercenary Captain, and `Priest` for Priest of Taal."""
    head = words(without_brackets(name).partition(" of ")[0])
    return (head[start:] for start in range(len(head)))
