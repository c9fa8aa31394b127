"""Recognises traits in the words of a roster. No other module reads those words for meaning.

It runs when words are entered or imported, and when a roster stored without traits is read.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from rules.core import folded
from rules.warband.traits import (
    Faction,
    Hatred,
    Hireling,
    ItemTrait,
    Labelled,
    OfWarband,
    OfWarrior,
    Race,
    Trait,
    WarbandTrait,
)

T = TypeVar("T", bound=Labelled)

# Each pattern matches from the start of a word. Of several races or factions the first counts.
_RACES: dict[Race, str] = {race: rf"{race}s?\b" for race in Race if race is not Race.OTHER}
_FACTIONS = {
    Faction.SKAVEN: "skaven|eshin",
    Faction.UNDEAD: "undead",
    Faction.POSSESSED: "possessed",
    Faction.ZEALOTS: "witch ?hunter|sisters|sisterhood",
}
_MEMBERS = {
    Race.DWARF: "dwar[fv]",
    Race.ELF: "el(f|ves|ven)",
    Race.ORC: "orc",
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
_ITEMS = {
    ItemTrait.ARMS: (
        r"sword|dagger|knife|knives|axe|hammer|mace|club|staff|flail|morning ?star|spear|halberd"
        r"|lance|whip|weapon|blade|claws|bow\b|sling|pistol|gun\b|rifle|blunderbuss|blowpipe"
        r"|throwing|misericordia|armou?r|mail\b|shield|buckler|helm"
    ),
    ItemTrait.RARITY_BONUS: r"\+1 on rarity rolls",
    ItemTrait.EYE_OF_NUMAS: "eye of numas",
}

# A skill or a note names a trait when it is one of these, apart from an explanation after it.
_NAMES: dict[str, Trait | WarbandTrait] = {
    **{folded(words): each for each in Trait for words in (each.label, each.note)},
    **{folded(words): each for each in WarbandTrait for words in (each.label, each.note)},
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
_HATES = re.compile("(?:bitter enmity: )?hates (.+)", re.IGNORECASE)


def _mentioned(text: str, patterns: Mapping[T, str]) -> list[T]:
    text = folded(text)
    return [trait for trait, words in patterns.items() if re.search(rf"\b(?:{words})", text)]


def of_type(kind: str, name: str, type: str, race: str) -> list[OfWarrior]:
    """Return the traits of what a warrior is. Without a type he is known by his name."""
    called, hired = type or name, kind in ("hired_sword", "dramatis_personae")
    races = _mentioned(race or (called if hired else type), _RACES)
    if race:
        races.append(Race.OTHER)
    elif hired:
        races += _mentioned(called, _HIRED_RACES)
    swords = [each for each in Hireling if folded(each.label) == folded(called)]
    return [
        *races[:1],
        *(swords if kind == "hired_sword" else []),
        *_mentioned(called, _GROUPS if kind == "henchmen" else _SINGLE),
    ]


def of_faction(faction: str) -> list[OfWarband]:
    return [*_mentioned(faction, _FACTIONS)[:1], *_mentioned(faction, _MEMBERS)[:1]]


def of_item(name: str) -> list[ItemTrait]:
    return [trait for trait, words in _ITEMS.items() if re.search(words, folded(name))]


def named_in(entries: Iterable[str], kind: type[T]) -> Iterator[T]:
    """Yield the traits of one kind that these skills or notes name."""
    for entry in map(folded, entries):
        trait = _NAMES.get(entry) or _NAMES.get(re.split(r"[:(.]| [-–—] ", entry)[0].strip())
        if isinstance(trait, kind):
            yield trait


def hatred_in(entry: str) -> Hatred | None:
    """Read `Hates the leader of the Rats`. It points at nobody until it is linked."""
    match = _HATES.fullmatch(entry)
    return Hatred(words=match[1]) if match else None
