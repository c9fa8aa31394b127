"""What a pick in the shop does: it gives the command that a player could have typed."""

from collections.abc import Iterator

from rules.core import Command, Draft, Event, Offer, Refusal, ask_first, perform, rule
from rules.postbattle.commands import Choose, Page, RollVeterans, SeekListed, Shop
from rules.postbattle.shop import (
    Act,
    Deal,
    NamePrice,
    checksum,
    shop_page,
    trading_sequence,
    warrior_of,
)
from rules.postbattle.steps import Played
from rules.warband import Kind, Recruit, Warband, Warrior, own_warband
from rules.warband.approval import Proposed, RosterChanged
from rules.warband.hire import Hire
from rules.warband.listed import entry_of
from rules.warband.market import Market
from rules.warband.trading import STASH, Buy, MoveItem, Sell

_STAYS_ON = {Act.BUY: Page.BUY, Act.SELL: Page.SELL, Act.HAND: Page.HAND, Act.STASH: Page.HAND}


class PriceForm(Event):
    tag = "treasury.price_form"

    deal: NamePrice


@rule
def name_price(draft: Draft, command: NamePrice) -> None:
    own_warband(draft, command.id)
    draft.tell(PriceForm(deal=command))


@rule
def deal(draft: Draft, command: Deal) -> None:
    warband = own_warband(draft, command.id)
    if command.seen != checksum(draft, warband):
        again = Offer(label="Back to the shop", command=Shop(id=warband.id))
        raise Refusal("That menu is out of date: the warband has changed since.", again)
    perform(draft, _meant(draft, warband, command))
    page = _STAYS_ON.get(command.act)
    after = Shop(id=warband.id, page=page or Page.FRONT, who=command.who if page else 0)
    draft.handouts.append(shop_page(draft, after, list(_news(draft))))


def _meant(draft: Draft, warband: Warband, deal: Deal) -> Command:
    if deal.act is Act.VETERANS:
        return RollVeterans(sequence=deal.who)
    if deal.act is Act.PAY:
        return Choose(question=deal.who, key="pay")
    warrior = warrior_of(warband, deal.who)
    name = warrior.name if warrior else STASH
    match deal.act:
        case Act.BUY:
            return Buy(item=deal.item, warrior=name)
        case Act.SELL:
            return _sale(draft, warband, warrior, deal)
        case Act.HAND:
            return MoveItem(item=_held(warband, None, deal), warrior=STASH, to=name)
        case Act.STASH:
            return MoveItem(item=_held(warband, warrior, deal), warrior=name)
        case Act.JOIN if warrior:
            return _recruit(draft, warband, warrior, deal)
    sequence = trading_sequence(draft, warband)
    return SeekListed(sequence=sequence.id if sequence else None, item=deal.item, hero=name)


def _held(warband: Warband, warrior: Warrior | None, deal: Deal) -> str:
    items = warrior.equipment if warrior else warband.stash
    if not deal.item.isdecimal() or int(deal.item) >= len(items):
        raise Refusal("That item is no longer there.")
    return items[int(deal.item)]


def _unpriced(what: str, deal: Deal) -> Refusal:
    form = NamePrice(**deal.model_dump(exclude={"sure", "price"}))
    return Refusal(f"The lists have no price for {what}.", Offer(label="Name one…", command=form))


def _sale(draft: Draft, warband: Warband, warrior: Warrior | None, deal: Deal) -> Sell:
    item, market = _held(warband, warrior, deal), Market(draft, warband, warrior)
    price = market.resale(market.price(item)) if deal.price is None else deal.price
    if price is None:
        raise _unpriced(item, deal)
    each = " each" if warrior and warrior.count > 1 else ""
    ask_first(draft, deal, f"{item} goes for good, for {draft.money(price)}{each}.", "Sell it")
    return Sell(item=item, warrior=warrior.name if warrior else STASH, price=price)


def _recruit(draft: Draft, warband: Warband, group: Warrior, deal: Deal) -> Command:
    if entry := entry_of(draft, warband, group):
        return Hire(type=entry.full_name, name=group.name)
    if deal.price is None:
        raise _unpriced(f"one more of {group.name}", deal)
    return Recruit(name=group.name, kind=Kind.HENCHMEN, cost=deal.price)


def _news(draft: Draft) -> Iterator[str]:
    """Repeat what the channel was told, since the menu may be all that is on the screen."""
    for told in draft.told:
        if isinstance(event := told.event, RosterChanged):
            yield from event.changes
            yield from (note for note in getattr(event, "notes", ()) if note.startswith("⚠"))
        elif isinstance(event, Played):
            yield from event.report.results
        elif isinstance(event, Proposed):
            yield "That waits for a GM's approval."
