"""The market between games: what it sells, what it asks and what it pays."""

from collections.abc import Iterator

from rules.catalogue import Item, Lists, WarbandList, lists_of
from rules.core import Draft, Refusal, listed
from rules.core.amount import Amount, split_amount
from rules.warband.house_rules import WarbandRules
from rules.warband.listed import entry_of, list_of
from rules.warband.model import Kind, Warband, Warrior
from rules.warband.prices import Priced, PriceList
from rules.warband.receipts import founding_of
from rules.warband.secrets import look_at
from rules.warband.traits import Trait
from rules.warband.treasury import purse_of


class Market:
    """Prices for one warband. Its list's hold for common items, and for all until it has played."""

    def __init__(self, draft: Draft, warband: Warband, buyer: Warrior | None = None) -> None:
        self._lists, self._faction = lists_of(draft), list_of(draft, warband)
        entry = entry_of(draft, warband, buyer) if buyer else None
        self._own = PriceList(self._lists, self._faction, entry)
        self._open = PriceList(self._lists, None)
        self._is_new = founding_of(draft, warband) is not None
        self._rules = draft.rules_of(WarbandRules)
        self._buyer = buyer

    def price(self, typed: str) -> Priced:
        own = self._own.price(typed)
        if self._is_new or not own.rarity:
            return own
        market = self._open.price(own.name)
        return own if market.gold is None else own._replace(gold=market.gold, dice=market.dice)

    def known(self, typed: str, *, else_give: str) -> Priced:
        """Price an item, or refuse and name the option to give instead."""
        priced = self.price(typed)
        if priced.item is None:
            advice = self._lists.advice(typed, Item, warband=self._faction)
            unknown = f"I do not know “{typed}”, so give the option {else_give}."
            raise Refusal(f"{unknown} {advice}".strip())
        if priced.gold is None:
            raise Refusal(f"{priced.name} has no listed price, so give the option {else_give}.")
        return priced

    def resale(self, priced: Priced) -> int | None:
        """Return what an item fetches, if it has a price. A price's dice do not count."""
        return None if priced.gold is None else self._rules.sale_price(priced.gold)

    def outfit(self) -> list[Priced]:
        """Price the buyer's equipment for a recruit who joins him."""
        return self._own.bill(self._buyer.equipment if self._buyer else [])

    def common(self) -> list[Priced]:
        """Return what needs no search: the buyer's own list, and for a hero sundries too."""
        own = [each for each in self._own.wares() if each.item and each.item.is_sold]
        wares = list(self._wares())
        if own and self._buyer:
            is_hero = self._buyer.kind is Kind.HERO
            wares = [*own, *(e for e in wares if is_hero and e.item and e.item.category == "misc")]
        return _by_name(each for each in wares if not each.rarity)

    def rare(self) -> list[Priced]:
        return _by_name(each for each in self._wares() if each.rarity)

    def _wares(self) -> Iterator[Priced]:
        """Yield all that the warband may buy, with its plain weapons in each material."""
        own = {item.full_name for item in self._lists.own(Item, self._faction)}
        sold = (item for item in self._lists.all(Item) if item.is_sold)
        items = [
            item
            for item in sold
            if item.full_name in own or _may_have(self._lists, self._faction, item)
        ]
        plain = [self.price(item.name) for item in items if not item.multiplier]
        yield from plain
        for material in (item for item in items if item.multiplier):
            for each in plain:
                if (item := each.item) is None or each.rarity or item.only:
                    continue
                if item.full_name in own or not own:
                    made = self.price(f"{material.name.split()[0]} {each.name}")
                    yield from [made] if made.material else []


def _by_name(wares: Iterator[Priced]) -> list[Priced]:
    priced = {each.name: each for each in wares if each.gold is not None}
    return [priced[name] for name in sorted(priced)]


def _may_have(lists: Lists, faction: WarbandList | None, item: Item) -> bool:
    """Whether an item is reserved for nobody, or for this warband or its people."""
    wanted = [label for label in item.only if not label.startswith("not ")]
    if not (wanted and faction):
        return not wanted
    return any(
        label.removesuffix("s") == faction.race or lists.recognise(WarbandList, label) is faction
        for label in wanted
    )


def asking_price(priced: Priced) -> Amount:
    dice, _ = split_amount(priced.dice)
    return (dice or Amount())._replace(plus=priced.gold or 0)


def price_tag(priced: Priced) -> str:
    return f"{priced.gold}+{priced.dice}" if priced.dice else str(priced.gold)


def require_the_most(draft: Draft, warband: Warband, diced: list[Priced], most: int) -> None:
    """Refuse before a price is rolled, since a refusal after it would give a second roll."""
    look_at(draft, warband)
    if most > (gold := purse_of(draft, warband).gold):
        prices = listed(f"{each.name} at {price_tag(each)}" for each in diced)
        raise Refusal(
            f"With {prices}, that may cost {draft.money(most)}, and {warband.name} have "
            f"{draft.money(gold)}. Roll with /roll, then give the option dice."
        )


def ware_names(draft: Draft) -> list[str]:
    return [item.name for item in lists_of(draft).all(Item) if item.is_sold and not item.multiplier]


def haggling(warband: Warband) -> list[str]:
    """Say that Haggle is left to the player, if a warrior has it."""
    names = listed(each.name for each in warband.warriors if Trait.HAGGLE in each.traits)
    note = f"The Haggle of {names} is not applied: roll for it, and give the lower price."
    return [note] if names else []
