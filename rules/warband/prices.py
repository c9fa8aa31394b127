"""What equipment costs a warrior: his warband's list price, else the market's."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.catalogue import Category, Item, Listing, Lists, Recruitable, WarbandList, WarriorType
from rules.core import folded

DAGGER = "Dagger"
_NO_FREE_DAGGER = "No free Dagger"
_LIKE = {
    "Gromril Armour": "Heavy Armour",
    "Ithilmar Armour": "Heavy Armour",
    "Brace of Pistols": "Pistol",
    "Brace of Duelling Pistols": "Duelling Pistol",
    "Brace of Warplock Pistols": "Warplock Pistol",
}
_MUTANTS = {"Mutations", "Blessings of Nurgle"}  # the special rules of those who buy mutations


class Priced(NamedTuple):
    """One piece of equipment, and what it costs."""

    name: str  # as it goes on the roster
    gold: int | None  # None: the lists have no price for it
    item: Item | None = None  # None: it is unknown. For a Gromril Sword, the Sword
    material: Item | None = None
    dice: str = ""  # that the market adds to the price; a list price has none
    listed: bool = False  # his own equipment list sells it
    usable: bool = False  # that list has its like: a Sword for a Gromril Sword

    @property
    def rarity(self) -> int | None:
        sought = self.material or self.item
        return sought.rarity if sought else None


def roster_name(item: Item, typed: str = "") -> str:
    """Return an item's name, or the one alternative that was meant of `Club, Mace or Hammer`."""
    if "," not in item.name:
        return item.name
    short = [each for each in item.aliases if "," not in each] or [item.name]
    return next((each for each in short if folded(each) in folded(typed)), short[0])


class PriceList:
    """The prices for one type of warrior. Without a type they are the market's."""

    def __init__(
        self, lists: Lists, faction: WarbandList | None, entry: Recruitable | None = None
    ) -> None:
        self._lists, self._faction = lists, faction
        self._type = entry if isinstance(entry, WarriorType) else None
        own = lists.equipment_for(self._type) if self._type else []
        self._own = {each.item: each for each in own}
        self._theirs = {each.item: each for each in (faction.equipment if faction else ())}
        self._mutations = list(self._offered_mutations())

    def _offered_mutations(self) -> Iterator[Item]:
        if self._type and _MUTANTS.intersection(self._type.rules):
            for item in self._lists.all(Item):
                if item.category is Category.MUTATION and self._type.warband in item.only:
                    yield item

    def price(self, typed: str) -> Priced:
        """Price one item by itself. An unknown name is kept as it was typed."""
        if item := self._lists.recognise(Item, typed, self._faction):
            return self._price_of(item, typed)
        if not (made := self._lists.material_and_weapon(typed)):
            return Priced(typed, None)
        return self._made_of(made[0], self._price_of(made[1], typed))

    def _listing(self, item: Item) -> Listing | None:
        return self._own.get(item.name) or self._theirs.get(item.name)

    def _price_of(self, item: Item, typed: str = "") -> Priced:
        name, listing = roster_name(item, typed), self._listing(item)
        listed = item.name in self._own or item in self._mutations
        usable = listed or _LIKE.get(item.name, f"Brace of {item.name}s") in self._own
        priced = Priced(name, item.price, item, None, item.price_dice, listed, usable)
        if listing and listing.price is not None:
            return priced._replace(gold=listing.price, dice="")
        return priced

    def _made_of(self, material: Item, weapon: Priced) -> Priced:
        listing = self._listing(material)
        times = (listing and listing.multiplier) or material.multiplier or 1
        gold = None if weapon.gold is None else weapon.gold * times
        return weapon._replace(
            name=f"{material.name.split()[0]} {weapon.name}",
            gold=listing.price if listing and listing.price is not None else gold,
            material=material,
            listed=weapon.listed and material.name in self._own,
        )

    def bill(self, names: Iterable[str], held: Sequence[str] = ()) -> list[Priced]:
        """Price a recruit's equipment, on top of what he holds.

        His first dagger is free, and each mutation after the first costs double.
        """
        has = [self.price(name) for name in held]
        for each in map(self.price, names):
            if self.has_free_dagger and is_dagger(each) and not any(map(is_dagger, has)):
                each = each._replace(gold=0)
            elif each.gold and _is_mutation(each) and any(map(_is_mutation, has)):
                each = each._replace(gold=each.gold * 2)
            has.append(each)
        return has[len(held) :]

    @property
    def has_free_dagger(self) -> bool:
        home = self._type and self._lists.get(WarbandList, self._type.warband)
        return home is not None and _NO_FREE_DAGGER not in home.rules

    def wares(self) -> list[Priced]:
        """Return all that his list sells him, with each weapon in each material on it."""
        items = [item for name in self._own if (item := self._lists.get(Item, name))]
        plain = [self._price_of(item) for item in [*items, *self._mutations] if not item.multiplier]
        made = [
            self._made_of(material, weapon)
            for material in items
            for weapon in plain
            if material.multiplier and weapon.item and weapon.item.category is material.category
        ]
        return [each for each in [*plain, *made] if each.gold is not None]


def total(bill: Iterable[Priced]) -> int:
    return sum(each.gold or 0 for each in bill)


def is_dagger(priced: Priced) -> bool:
    return priced.item is not None and priced.item.name == DAGGER and not priced.material


def _is_mutation(priced: Priced) -> bool:
    return priced.item is not None and priced.item.category is Category.MUTATION
