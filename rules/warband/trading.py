"""Buying, selling, moving and giving. A typed price overrules the lists'.

A henchman group's equipment is what each of its models has, so one entry there is an item a model.
"""

from collections import Counter
from dataclasses import dataclass

from pydantic import Field

from rules.catalogue import Item, lists_of
from rules.core import Command, Draft, Event, Offer, Refusal, Rolling, limits, listed, rule
from rules.core.event import Summons
from rules.core.names import checked_name, folded, named
from rules.warband.approval import RosterChanged, by_hand
from rules.warband.legality import Inspection, new_warnings
from rules.warband.lookup import own_warband, warband_named
from rules.warband.market import Market, asking_price, require_the_most
from rules.warband.model import Kind, Warband, Warrior
from rules.warband.mustered import Mustered
from rules.warband.receipts import founding_of, note_paid
from rules.warband.roster import MOST_ENTRIES
from rules.warband.secrets import look_at
from rules.warband.treasury import before_trading, earn, purse_of, spend, wants_receipt

STASH = "the stash"
MOST_STASHED = 500


@dataclass(frozen=True)
class Holder:
    """The stash, a warrior or a group."""

    name: str
    items: list[str]
    warrior: Warrior | None = None

    @property
    def models(self) -> int:
        return self.warrior.count if self.warrior else 1

    def has(self, item: str) -> list[str]:
        return [each for each in self.items if folded(each) == folded(item)]

    def put(self, item: str, count: int) -> None:
        self._require_free()
        most = MOST_ENTRIES if self.warrior else MOST_STASHED
        if len(self.items) + count > most:
            raise Refusal(f"That is too much for {self.name}: the limit is {most} items.")
        self.items.extend([item] * count)

    @property
    def place(self) -> str:
        return f"{'with' if self.warrior else 'in'} {self.name}"

    def remove(self, item: str, count: int, why: str = "") -> None:
        self._require_free()
        if self.models > 1 and not why:
            why = f", {count} for each model"
        if len(held := self.has(item)) < count:
            raise Refusal(
                f"That takes {count * self.models} × {item}{why}, "
                f"and there {'is' if len(held) * self.models == 1 else 'are'} "
                f"only {len(held) * self.models} {self.place}."
            )
        for each in held[:count]:
            self.items.remove(each)

    def _require_free(self) -> None:
        if self.warrior and self.warrior.captor:
            raise Refusal(f"{self.name} is held by {self.warrior.captor}. Settle that first.")


def _holders(warband: Warband) -> list[Holder]:
    warriors = [Holder(each.name, each.equipment, each) for each in warband.warriors]
    return [Holder(STASH, warband.stash), *warriors]


def _holder(warband: Warband, name: str | None) -> Holder:
    stash, *warriors = _holders(warband)
    known = {folded(warrior.name) for warrior in warriors}
    if name is None or folded(name) in {STASH, "stash"} - known:
        return stash
    return named(name, warriors, f"warrior of {warband.name}")


def _source(draft: Draft, holders: list[Holder], item: str) -> tuple[Holder, str]:
    """Who gives an item up (the stash, else its only owner), and how it is spelt there."""
    what = f"item {holders[0].place}" if len(holders) == 1 else "item"
    held = dict.fromkeys(each for holder in holders for each in holder.items)
    lists = lists_of(draft)
    if folded(item) not in map(folded, held) and (meant := lists.recognise(Item, item)):
        alike = [each for each in held if lists.recognise(Item, each) is meant]
        item = alike[0] if len(alike) == 1 else item
    item = named(item, held, what, str)
    owners = [holder for holder in holders if holder.has(item)]
    if len(owners) > 1 and owners[0].warrior:
        names = listed(owner.name for owner in owners)
        raise Refusal(f"{names} each have {item}. Say whose with the option warrior.")
    return owners[0], item


def _candidates(warband: Warband, warrior: str | None) -> list[Holder]:
    return _holders(warband) if warrior is None else [_holder(warband, warrior)]


def _lot(item: str, number: int) -> str:
    return item if number == 1 else f"{number} × {item}"


def stash_equipment(warband: Warband, warrior: Warrior, models: int) -> list[str]:
    """Put in the stash what so many of a warrior's models carry, and return it in words."""
    lots = Counter(warrior.equipment * models)
    for item, number in lots.items():
        _holder(warband, None).put(item, number)
    return [_lot(item, number) for item, number in lots.items()]


def item_names(draft: Draft, warrior: str = "") -> list[str]:
    holders = _candidates(own_warband(draft), warrior or None)
    return [item for holder in holders for item in holder.items]


def holder_names(draft: Draft) -> list[str]:
    return [holder.name for holder in _holders(own_warband(draft))]


class _Trade(Command):
    item: str
    count: int = Field(default=1, ge=1, le=MOST_STASHED)  # for each model of a group
    warrior: str | None = None


class Buy(_Trade, Rolling):
    tag = "treasury.buy"

    price: int | None = Field(default=None, ge=0, le=limits.AMOUNT)  # of one


class Bought(Mustered):
    tag = "treasury.bought"

    take_back: Offer


class TakeBack(Command):
    """Its rule is an undo, and so stands in `rules.archive`."""

    tag = "treasury.take_back"
    heavy = True

    action: int = Field(ge=1, le=limits.AMOUNT * 1000)


@rule
def buy(draft: Draft, command: Buy) -> None:
    """Settle the price first, so that a GM approves the one that was rolled."""
    if command.price is None:
        warband = own_warband(draft)
        holder = _holder(warband, command.warrior)
        market = Market(draft, warband, holder.warrior)
        priced = market.known(checked_name(command.item, "item's name"), else_give="price")
        if priced.dice and not command.dice:
            most = asking_price(priced).most * command.count * holder.models
            require_the_most(draft, warband, [priced], most)
        price = asking_price(priced).roll(draft.dice, f"Price of {priced.name}")
        settled = {"item": priced.name, "price": price, "dice": None}
        command = command.model_copy(update=settled)
    _buy(draft, command)


@by_hand
def _buy(draft: Draft, command: Buy) -> None:
    warband, price = own_warband(draft), command.price or 0
    before_trading(draft, warband)
    holder, item = _holder(warband, command.warrior), checked_name(command.item, "item's name")
    before = set(Inspection(draft, warband).excesses())
    holder.put(item, command.count)
    number = command.count * holder.models
    change = f"Bought {_lot(item, number)} for {holder.name}"
    each = f" ({command.count} each for {holder.models} models)"
    change += each if command.count > 1 and holder.models > 1 else ""
    take_back = Offer(label="Take it back", command=TakeBack(action=draft.number))
    spend(draft, warband, price * number, change, receipt=wants_receipt(draft), offers=[take_back])
    if holder.warrior:
        note_paid(draft, warband, holder.warrior, [(item, price)] * number)
    rarity = not founding_of(draft, warband) and Market(draft, warband).price(item).rarity
    notes = [f"{item} is rare {rarity}: by the rules a hero must find it first."] if rarity else []
    lists = lists_of(draft)
    if holder.warrior and holder.warrior.kind in (Kind.HERO, Kind.HENCHMEN):
        notes += new_warnings(draft, warband, before)
    elif (entry := lists.recognise(Item, item)) and lists.is_banned(entry):
        notes.append(f"⚠ {item} is banned in this campaign.")
    draft.announce(
        Bought(
            warband=warband.id,
            changes=[f"{change}: {_bill(draft, number, price)}."],
            notes=notes,
            take_back=take_back,
            rolls=draft.dice.rolls,
        )
    )


def _bill(draft: Draft, number: int, price: int) -> str:
    total = draft.money(number * price)
    return total if number == 1 else f"{number} × {price} = {total}"


class Sell(_Trade):
    tag = "treasury.sell"

    price: int | None = Field(default=None, ge=0, le=limits.AMOUNT)  # what one fetches


class Sold(Event):
    tag = "treasury.sold"

    amount: int
    balance: int


@rule
@by_hand
def sell(draft: Draft, command: Sell) -> None:
    warband = own_warband(draft)
    before_trading(draft, warband)
    holder, item = _source(draft, _candidates(warband, command.warrior), command.item)
    holder.remove(item, command.count)
    number = command.count * holder.models
    if (price := command.price) is None:
        market = Market(draft, warband, holder.warrior)
        price = market.resale(market.known(item, else_give="price")) or 0
    if (amount := price * number) > limits.AMOUNT:
        raise Refusal(f"That comes to {draft.money(amount)}; the limit is {limits.AMOUNT} a sale.")
    look_at(draft, warband)
    change = f"Sold {_lot(item, number)} from {holder.name}"
    earn(draft, warband, amount, change)
    _announce(draft, warband, f"{change}: {_bill(draft, number, price)}.")
    if wants_receipt(draft):
        draft.confide(warband.id, Sold(amount=amount, balance=purse_of(draft, warband).gold))


class MoveItem(_Trade):
    tag = "treasury.move"

    to: str | None = None  # the stash unless given


@rule
@by_hand
def move_item(draft: Draft, command: MoveItem) -> None:
    warband = own_warband(draft)
    target = _holder(warband, command.to)
    others = [
        holder
        for holder in _candidates(warband, command.warrior)
        if holder.warrior is not target.warrior
    ]
    if target.has(command.item) and not any(each.has(command.item) for each in others):
        raise Refusal(f"{target.has(command.item)[0]} is {target.place} already.")
    if not others:
        raise Refusal(f"That would move it from {target.name} to {target.name}. Name another.")
    source, item = _source(draft, others, command.item)
    if source.warrior is None:  # a frozen stash is what an ambusher stands to plunder
        before_trading(draft, warband)
    # A group gives and takes for all its models at once. What is left over is stashed.
    wanted = command.count * (target.models if target.models > 1 else source.models)
    each = -(-wanted // source.models)
    source.remove(item, each, f", as all of {target.name} are armed alike" * (target.models > 1))
    moved = wanted if target.models > 1 or target.warrior is None else command.count
    target.put(item, moved // target.models)
    changes = [f"Moved {_lot(item, moved)} from {source.name} to {target.name}."]
    if spare := each * source.models - moved:
        _holder(warband, None).put(item, spare)
        changes.append(f"{source.name} stay armed alike, so {_lot(item, spare)} went to the stash.")
    _announce(draft, warband, *changes)


def _announce(draft: Draft, warband: Warband, *changes: str) -> None:
    """Keep what is done in the shop on one card."""
    event = RosterChanged if wants_receipt(draft) else Mustered
    draft.announce(event(warband=warband.id, changes=list(changes)))


class Give(Command):
    tag = "treasury.give"

    warband: str
    gold: int = Field(default=0, ge=0, le=limits.AMOUNT)
    wyrdstone: int = Field(default=0, ge=0, le=limits.AMOUNT)
    item: str | None = None
    count: int = Field(default=1, ge=1, le=MOST_STASHED)
    warrior: str | None = None


class Given(RosterChanged):
    tag = "treasury.given"

    recipient: int  # a player

    def summons(self) -> Summons:
        return [self.recipient]


@rule
@by_hand
def give(draft: Draft, command: Give) -> None:
    warband, other = own_warband(draft), warband_named(draft, command.warband)
    if other is warband:
        raise Refusal("That is your own warband. To hand items round in it, use /treasury move.")
    before_trading(draft, warband)
    gifts = [draft.money(command.gold)] if command.gold else []
    if command.wyrdstone > warband.wyrdstone:
        raise Refusal(f"{warband.name} have only {warband.wyrdstone} wyrdstone to give.")
    if command.wyrdstone:
        warband.wyrdstone -= command.wyrdstone
        other.wyrdstone += command.wyrdstone
        gifts.append(f"{command.wyrdstone} wyrdstone")
    if command.item is not None:
        holder, item = _source(draft, _candidates(warband, command.warrior), command.item)
        holder.remove(item, command.count)
        _holder(other, None).put(item, command.count * holder.models)
        gifts.append(f"{_lot(item, command.count * holder.models)} from {holder.name}")
    elif command.warrior is not None or command.count > 1:
        raise Refusal("The options warrior and count are for an item. Name it, or leave them out.")
    if not gifts:
        raise Refusal("Say what to give: gold, wyrdstone or an item.")
    spend(draft, warband, command.gold, f"Given to {other.name}")
    earn(draft, other, command.gold, f"Given by {warband.name}")
    changes = [f"Gave {other.name} {listed(gifts)}."]
    draft.announce(Given(warband=warband.id, changes=changes, recipient=other.player))
