"""Recognises traits in the words of a roster. No other module reads those words for meaning.

The lists come first, and patterns of words cover what they lack.
It runs when words are entered or imported, and when a roster stored without traits is read.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from rules.catalogue import Category, HiredSword, Item, Lists, Recruitable, WarbandList, WarriorType
from rules.catalogue.spelling import keys, words
from rules.core import folded
from rules.warband.traits import (
    Faction,
    Hatred,
    ItemTrait,
    Labelled,
    OfWarband,
    OfWarrior,
    Race,
    Trait,
    WarbandTrait,
)

T = TypeVar("T", bound=Labelled)

_RACES = {race.label: race for race in Race if race is not Race.OTHER}
# The longer name first, so that a Black Orc is not taken for an Orc.
_RACE_WORDS = {
    " ".join(words(label)): _RACES[label] for label in sorted(_RACES, key=lambda n: -len(words(n)))
}
# Each pattern matches from the start of a word. Of several races or factions the first counts.
_FACTIONS = {
    Faction.SKAVEN: "skaven|eshin",
    Faction.UNDEAD: "undead",
    Faction.POSSESSED: "possessed",
    Faction.ZEALOTS: "witch ?hunter|sisters|sisterhood",
}
_MEMBERS = {
    Race.DWARF: "dwar[fv]",
    Race.ELF: "el(f|ves|ven)",
    Race.ORC: "or[ck]",
    Race.GOBLIN: "goblin",
    Race.HALFLING: "halfling",
    Race.HUMAN: "human|mercenar|reikland|middenheim|marienburg",
}
_HIRED_RACES = {Race.HUMAN: "pit fighter|warlock|freelancer"}
_LAST_WORD = r"\b(?! [a-z]{3})"  # Zombie Hunters are no Zombies
_GROUPS = {
    Trait.NO_EXPERIENCE: f"(war ?hounds?|dire wol(f|ves)|zombies?){_LAST_WORD}",
    Trait.ZOMBIE: f"zombies?{_LAST_WORD}",
}
_SINGLE = {Trait.NECROMANCER: "necromancer"}
_ARMS = (
    r"sword|dagger|knife|knives|axe|hammer|mace|club|staff|flail|morning ?star|spear|halberd"
    r"|lance|whip|weapon|blade|claws|bow\b|sling|pistol|gun\b|rifle|blunderbuss|blowpipe"
    r"|throwing|misericordia|armou?r|mail\b|shield|buckler|helm"
)
_ITEMS = {
    ItemTrait.RARITY_BONUS: r"\+1 on rarity rolls",
    ItemTrait.EYE_OF_NUMAS: "eye of numas",
}

# A skill or a note names a trait when it is one of these, apart from an explanation after it.
_NAMES: dict[str, Trait | WarbandTrait] = {
    **{name: each for each in Trait for name in (each.label, each.note)},
    **{name: each for each in WarbandTrait for name in (each.label, each.note)},
    "no experience": Trait.NO_EXPERIENCE,
    "fear": Trait.CAUSES_FEAR,
    "cause fear": Trait.CAUSES_FEAR,
    "fearsome": Trait.CAUSES_FEAR,
    "horrible scars": Trait.CAUSES_FEAR,
    "hardened": Trait.IMMUNE_TO_FEAR,
    "madness: frenzy": Trait.FRENZY,
    "madness: stupidity": Trait.STUPIDITY,
    "may not run": Trait.CANNOT_RUN,
    "smashed leg: may charge but never run": Trait.CANNOT_RUN,
}
_NAMED = {keys(name)[1]: trait for name, trait in _NAMES.items()}
_ANIMALS = {"animal", "mount", "attack animal"}  # as a whole note of henchmen
_HATES = re.compile("(?:bitter enmity: )?hates (.+)", re.IGNORECASE)


def _mentioned(text: str, patterns: Mapping[T, str]) -> list[T]:
    text = folded(text)
    return [trait for trait, pattern in patterns.items() if re.search(rf"\b(?:{pattern})", text)]


def entry_for(
    lists: Lists, faction: WarbandList | None, kind: str, name: str, type: str
) -> Recruitable | None:
    """Find a warrior in the lists by his type or, if he has none, by his name."""
    if kind == "hired_sword":
        return lists.recognise(HiredSword, type or name)
    if kind == "dramatis_personae":
        return None
    if type:
        return lists.recognise(WarriorType, type, faction)
    # A name is weaker evidence: the Wolves of a human warband are men.
    entry = lists.recognise(WarriorType, name.rstrip("0123456789 "), faction)
    own = entry and faction and (entry.warband, entry.kind) == (faction.name, kind)
    return entry if own else None


def of_words(kind: str, name: str, type: str, race: str) -> list[OfWarrior]:
    """Return the traits of what a warrior is, as far as words tell without the lists."""
    called, hired = type or name, kind in ("hired_sword", "dramatis_personae")
    races = _races_in(race or (called if hired else type))
    if race:
        races.append(Race.OTHER)
    elif hired:
        races += _mentioned(called, _HIRED_RACES)
    return [*races[:1], *_mentioned(called, _GROUPS if kind == "henchmen" else _SINGLE)]


def of_type(
    lists: Lists, entry: Recruitable | None, kind: str, name: str, type: str, race: str
) -> list[OfWarrior]:
    """Return the traits of what a warrior is. A race that the player wrote overrules the list's."""
    if entry is None:
        mount = lists.recognise(Item, type) if kind == "henchmen" else None
        if mount and mount.category is Category.ANIMAL:
            return [Trait.NO_EXPERIENCE, Trait.ANIMAL]
        return of_words(kind, name, type, race)
    worded = of_words(kind, "", entry.name, race)
    races = [each for each in worded if isinstance(each, Race)] if race else _own_race(lists, entry)
    traits: list[OfWarrior] = [
        *races,
        *[Trait.NO_EXPERIENCE] * (not entry.gains_experience),
        *(each for each in worded if each in (Trait.ZOMBIE, Trait.NECROMANCER)),
        *named_in(entry.rules, Trait),
    ]
    return list(dict.fromkeys(traits))


def _own_race(lists: Lists, entry: Recruitable) -> list[Race]:
    """Return an entry's race, unless it only is that of his warband: any race has Champions."""
    home, race = lists.get(WarbandList, entry.owner), _RACES.get(entry.race)
    shared = home and home.race == entry.race and race not in _races_in(entry.name)
    return [race] if race and not shared else []


def _races_in(text: str) -> list[Race]:
    said = f" {' '.join(words(text))} "
    return [race for name, race in _RACE_WORDS.items() if f" {name} " in said]


def of_faction(lists: Lists, faction: str) -> list[OfWarband]:
    if known := lists.recognise(WarbandList, faction):
        members = [_RACES[known.race]] if known.race in _RACES else []
        return [*_mentioned(f"{known.name} {faction}", _FACTIONS)[:1], *members]
    return [*_mentioned(faction, _FACTIONS)[:1], *_mentioned(faction, _MEMBERS)[:1]]


def _is_arms(lists: Lists, name: str) -> bool:
    if item := lists.recognise(Item, name):
        return item.category in (Category.MELEE, Category.MISSILE, Category.ARMOUR)
    return bool(re.search(_ARMS, folded(name)))


def of_item(lists: Lists, name: str) -> list[ItemTrait]:
    worded = [trait for trait, pattern in _ITEMS.items() if re.search(pattern, folded(name))]
    return [ItemTrait.ARMS] * _is_arms(lists, name) + worded


def of_notes(kind: str, entries: list[str]) -> list[Trait]:
    """Return the traits that a warrior's skills and notes name."""
    animal = kind == "henchmen" and not _ANIMALS.isdisjoint(map(folded, entries))
    return [*named_in(entries, Trait), *[Trait.NO_EXPERIENCE, Trait.ANIMAL] * animal]


def named_in(entries: Iterable[str], kind: type[T]) -> Iterator[T]:
    """Yield the traits of one kind that these skills or notes name."""
    for entry in map(folded, entries):
        start = re.split(r"[:(.]| [-–—] ", entry)[0]
        trait = _NAMED.get(keys(entry)[1]) or _NAMED.get(keys(start)[1])
        if isinstance(trait, kind):
            yield trait


def hatred_in(entry: str) -> Hatred | None:
    """Read `Hates the leader of the Rats`. It points at nobody until it is linked."""
    match = _HATES.fullmatch(entry)
    return Hatred(words=match[1]) if match else None
