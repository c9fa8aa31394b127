"""Putting a warrior right before the warband's first game: what is given back is refunded."""

from dataclasses import dataclass, field

from pydantic import Field

from rules.catalogue import WarriorType, lists_of
from rules.core import Command, Draft, Refusal, limits, listed, rule
from rules.core.prose import lots
from rules.warband.approval import by_hand, follow_warrior_rename
from rules.warband.hire import price_notes
from rules.warband.hiring import join
from rules.warband.legality import Inspection, new_warnings
from rules.warband.listed import entry_of, list_of
from rules.warband.lookup import own_warband
from rules.warband.model import Kind, Warband, Warrior
from rules.warband.mustered import Mustered
from rules.warband.prices import Priced, PriceList
from rules.warband.receipts import MODEL, Founding, founding_of
from rules.warband.roster import free_name, require_single, strike_off
from rules.warband.secrets import look_at
from rules.warband.trading import STASH, Holder
from rules.warband.treasury import before_trading, earn, spend, wants_receipt


class Refit(Command):
    tag = "warband.refit"

    warrior: int
    count: int | None = Field(default=None, ge=0, le=limits.MODELS)  # 0 sends him away
    buy: list[str] = []  # for each model, as is what is given back
    give_back: list[str] = []
    name: str | None = None
    id: int | None = None  # the warband; the sender's unless given


@dataclass
class Reckoning:
    """What a refit comes to."""

    equipment: list[str]
    bought: list[Priced] = field(default_factory=list)
    price: int = 0  # below 0 it is a refund
    stashed: list[str] = field(default_factory=list)  # given back, but not bought for him


def require_founding(draft: Draft, warband: Warband) -> Founding:
    if founding := founding_of(draft, warband):
        return founding
    raise Refusal(
        f"Refunds end with the first game of {warband.name}. "
        "Trade with /treasury, or correct the roster with /warband edit."
    )


def reckon(
    draft: Draft, warband: Warband, warrior: Warrior, refit: Refit, founding: Founding
) -> Reckoning:
    """Work a refit out, and enter it in `founding`. For a quote, pass a copy of that."""
    entry = entry_of(draft, warband, warrior)
    prices = PriceList(lists_of(draft), list_of(draft, warband), entry)
    count = warrior.count if refit.count is None else refit.count
    staying, reckoning = min(count, warrior.count), Reckoning([*warrior.equipment])
    for item in refit.give_back:
        if item not in reckoning.equipment:
            raise Refusal(f"{warrior.name} has no {item} to give back.")
        reckoning.equipment.remove(item)
    leaving = [MODEL, *warrior.equipment] * (warrior.count - staying)
    for item in [*leaving, *refit.give_back * staying]:
        refund = founding.give_back(warrior, item)
        reckoning.price -= refund or 0
        if refund is None and item != MODEL and warrior.kind in (Kind.HERO, Kind.HENCHMEN):
            reckoning.stashed.append(item)
    reckoning.bought = prices.bill(refit.buy, reckoning.equipment)
    reckoning.equipment += [each.name for each in reckoning.bought]
    paid = [(each.name, each.gold or 0) for each in reckoning.bought] * staying
    if count > staying:
        if not isinstance(entry, WarriorType):
            raise Refusal(f"The lists have no price for {warrior.name}. Use /warband recruit.")
        kit = zip(reckoning.equipment, prices.bill(reckoning.equipment), strict=True)
        recruit = [(MODEL, entry.cost), *((name, each.gold or 0) for name, each in kit)]
        paid += recruit * (count - staying)
    founding.note(warrior, paid)
    reckoning.price += sum(gold for _, gold in paid)
    return reckoning


@rule
@by_hand
def refit(draft: Draft, command: Refit) -> None:
    warband = own_warband(draft, command.id)
    before_trading(draft, warband)
    if (warrior := warband.warrior(command.warrior)) is None:
        raise Refusal("That warrior has left the warband.")
    founding, before = require_founding(draft, warband), set(Inspection(draft, warband).excesses())
    reckoning, who = reckon(draft, warband, warrior, command, founding), warrior.name
    changes = _rearm(warband, warrior, command, reckoning)
    if command.name and command.name != who:
        warrior.name = free_name(warband, command.name, warrior)
        follow_warrior_rename(draft, warband, who, warrior.name)
        changes.append(f"now called {warrior.name}")
    if command.count is not None and (more := command.count - warrior.count):
        changes.append(
            f"{warrior.count} → {command.count} models" if command.count else "sent away"
        )
        if more > 0:
            reckoning.price += join(draft, warband, warrior, more)
            require_single(warrior)
        else:
            strike_off(draft, warband, warrior, -more)
    if not changes:
        raise Refusal(f"That changes nothing about {who}.")
    change = f"{who}: {'; '.join(changes)}"
    if (price := reckoning.price) < 0:
        look_at(draft, warband)
        earn(draft, warband, -price, change)
        change += f". Refunded {draft.money(-price)}"
    elif price:
        spend(draft, warband, price, change, receipt=wants_receipt(draft))
        change += f". Paid {draft.money(price)}"
    notes = [*price_notes(draft, warband, reckoning.bought), *new_warnings(draft, warband, before)]
    draft.announce(Mustered(warband=warband.id, changes=[f"{change}."], notes=notes))


def _rearm(warband: Warband, warrior: Warrior, command: Refit, reckoning: Reckoning) -> list[str]:
    warrior.equipment.clear()
    for item in reckoning.equipment:
        Holder(warrior.name, warrior.equipment, warrior).put(item, 1)
    for item in reckoning.stashed:
        Holder(STASH, warband.stash).put(item, 1)
    moved = {
        "gave back": command.give_back,
        "bought": [each.name for each in reckoning.bought],
        "stashed": reckoning.stashed,
    }
    return [f"{done} {listed(lots(items))}" for done, items in moved.items() if items]
