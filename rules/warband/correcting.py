"""Traits by their labels: listing them, and adding or removing one by hand."""

from collections.abc import Iterable, Iterator

from rules.catalogue import lists_of
from rules.core import Draft, Refusal, checked_text, folded, named
from rules.warband.hatred import link_hatreds, possible_hatreds, whom
from rules.warband.listed import shared_traits
from rules.warband.lookup import own_warband, warrior_named, warrior_names
from rules.warband.model import Warband, Warrior
from rules.warband.recognition import hatred_in
from rules.warband.roster import MOST_ENTRIES
from rules.warband.traits import (
    WARBAND_TRAITS,
    WARRIOR_TRAITS,
    Hatred,
    ItemTrait,
    OfWarband,
    OfWarrior,
)

THE_WARBAND = "the warband"

Held = OfWarrior | OfWarband | Hatred | tuple[str, ItemTrait]


def owner_names(draft: Draft) -> list[str]:
    return [*warrior_names(draft), THE_WARBAND]


def owner_named(warband: Warband, name: str) -> Warrior | Warband:
    """Return the warrior of that name, or the warband itself for `the warband`."""
    taken = {folded(warrior.name) for warrior in warband.warriors}
    return warband if folded(name) in {THE_WARBAND} - taken else warrior_named(warband, name)


def _items(owner: Warrior | Warband) -> list[str]:
    return owner.equipment if isinstance(owner, Warrior) else owner.stash


def _by_label(draft: Draft, traits: Iterable[Held]) -> dict[str, Held]:
    def label(trait: Held) -> str:
        if isinstance(trait, Hatred):
            return f"Hates {whom(draft, trait)}"
        return f"{trait[0]}: {trait[1].label}" if isinstance(trait, tuple) else trait.label

    return {label(trait): trait for trait in traits}


def labels_of(draft: Draft, owner: Warrior | Warband) -> list[str]:
    hatreds = owner.hatreds if isinstance(owner, Warrior) else []
    return list(_by_label(draft, [*owner.traits, *hatreds]))


def _held(draft: Draft, warband: Warband, owner: Warrior | Warband) -> dict[str, Held]:
    held: list[Held] = [*owner.traits]
    if isinstance(owner, Warrior):
        held += [*shared_traits(draft, warband, owner), *owner.hatreds]
    for item in _items(owner):
        held += ((item, trait) for trait in warband.item_traits(item, lists_of(draft)))
    return _by_label(draft, held)


def _possible(draft: Draft, warband: Warband, owner: Warrior | Warband) -> Iterator[Held]:
    yield from WARRIOR_TRAITS if isinstance(owner, Warrior) else WARBAND_TRAITS
    yield from ((item, trait) for item in _items(owner) for trait in ItemTrait)
    if isinstance(owner, Warrior):
        yield from possible_hatreds(draft, warband)


def traits_to_remove(draft: Draft, warrior: str = "") -> list[str]:
    warband = own_warband(draft)
    return list(_held(draft, warband, owner_named(warband, warrior or THE_WARBAND)))


def traits_to_add(draft: Draft, warrior: str = "") -> list[str]:
    warband, held = own_warband(draft), traits_to_remove(draft, warrior)
    possible = _possible(draft, warband, owner_named(warband, warrior or THE_WARBAND))
    return [label for label in _by_label(draft, possible) if label not in held]


def add_trait(draft: Draft, warband: Warband, owner: Warrior | Warband, typed: str) -> None:
    if isinstance(owner, Warrior) and (hatred := hatred_in(checked_text(typed, "trait"))):
        if len(owner.hatreds) >= MOST_ENTRIES:
            raise Refusal(f"{owner.name} has {MOST_ENTRIES} hatreds, which is the limit.")
        owner.hate(hatred)
        link_hatreds(draft, warband)
        return
    possible = _by_label(draft, _possible(draft, warband, owner))
    match trait := possible[named(typed, possible, "trait", str)]:
        case (item, of_item):
            lists = lists_of(draft)
            warband.correct_item(item, {*warband.item_traits(item, lists), of_item}, lists)
        case _ if isinstance(owner, Warrior) and isinstance(trait, OfWarrior):
            owner.gain(trait)
        case _ if isinstance(owner, Warband) and isinstance(trait, OfWarband):
            owner.gain(trait)


def remove_trait(draft: Draft, warband: Warband, owner: Warrior | Warband, typed: str) -> None:
    held = _held(draft, warband, owner)
    trait = held[named(typed, held, f"trait of {owner.name}", str)]
    if isinstance(trait, tuple):
        (item, of_item), lists = trait, lists_of(draft)
        warband.correct_item(item, set(warband.item_traits(item, lists)) - {of_item}, lists)
    elif not isinstance(trait, Hatred):
        owner.lose(trait)
    elif isinstance(owner, Warrior):
        owner.hatreds.remove(trait)
        owner.drop_notes_on(trait)


def correct_traits(
    draft: Draft, warband: Warband, owner: Warrior | Warband, add: str | None, remove: str | None
) -> list[str]:
    """Remove one trait and add another, and return a line for each difference."""
    before = list(_held(draft, warband, owner))
    if remove:
        remove_trait(draft, warband, owner, remove)
    if add:
        add_trait(draft, warband, owner, add)
    return trait_changes(owner, before, list(_held(draft, warband, owner)))


def trait_changes(owner: Warrior | Warband, before: list[str], after: list[str]) -> list[str]:
    return [
        *(f"{owner.name}: trait removed, {each}." for each in before if each not in after),
        *(f"{owner.name}: trait added, {each}." for each in after if each not in before),
    ]
