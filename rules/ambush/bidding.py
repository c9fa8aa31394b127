"""Buying Ambush Points and sealing a bid. None of it leaves a trace that others can see."""

from pydantic import Field

from rules.ambush.ambuscade import is_frozen
from rules.ambush.house_rules import AmbushRules
from rules.ambush.model import Bid, is_vigilant
from rules.chapter import acknowledge, orders_open, require_orders_open
from rules.core import Command, Draft, Offer, Orders, Pick, Refusal, counted, limits, rule
from rules.warband import before_trading, own_secrets, purse_of, spend, warband_named, warbands
from rules.warband.model import Warband


class ForWarband(Command):
    warband: int | None = None  # a button names it, for a GM who acts for another player


class BuyPoints(ForWarband):
    tag = "ambush.buy"

    points: int = Field(default=1, le=limits.AMOUNT)
    # What a button was made for, so that a double tap or an old price buys nothing.
    held: int | None = None
    price: int | None = None


class PlaceBid(ForWarband):
    tag = "ambush.bid"

    target: str | None = None
    id: int | None = None
    chapter: int | None = None


class WithdrawBid(ForWarband):
    tag = "ambush.withdraw"

    chapter: int | None = None


def points(number: int) -> str:
    return counted(number, "Ambush Point")


def buy_offer(draft: Draft, warband: Warband) -> Offer:
    held, price = purse_of(draft, warband).ambush_points, draft.rules_of(AmbushRules).point_cost
    return Offer(
        label=f"Buy an Ambush Point ({draft.money(price)})",
        command=BuyPoints(warband=warband.id, held=held, price=price),
    )


def _require_a_player(warband: Warband) -> None:
    if warband.is_npc:
        raise Refusal(
            f"{warband.name} are the GMs', and make no ambush bid: its result would tell of the "
            "players' secret bids. To have them fall on someone, use /battle start."
        )


@rule
def buy_points(draft: Draft, command: BuyPoints) -> None:
    draft.rules_of(AmbushRules).require_in_play()
    if command.points < 1:
        raise Refusal("Buy 1 Ambush Point or more. They cannot be sold back.")
    warband = own_secrets(draft, command.warband)
    _require_a_player(warband)
    purse, price = purse_of(draft, warband), draft.rules_of(AmbushRules).point_cost
    before_trading(draft, warband)
    if command.held not in (None, purse.ambush_points) or command.price not in (None, price):
        raise Refusal(
            f"That card is out of date, so nothing was bought. {warband.name} hold "
            f"{points(purse.ambush_points)}.",
            buy_offer(draft, warband),
        )
    bought, bill = f"Bought {points(command.points)}", price * command.points
    spend(draft, warband, bill, bought, receipt=False)
    purse.ambush_points += command.points
    paid = f"Paid {draft.money(bill)}, leaving {draft.money(purse.gold)}."
    acknowledge(draft, warband, f"{bought}, making {purse.ambush_points}. {paid}")


@rule
def place_bid(draft: Draft, command: PlaceBid) -> None:
    draft.rules_of(AmbushRules).require_in_play()
    warband = own_secrets(draft, command.warband)
    _require_a_player(warband)
    require_orders_open(draft, command.chapter)
    if command.id is None:
        target = warband_named(draft, command.target or "")
    else:
        target = draft.get(Warband, command.id)
    if target is warband:
        raise Refusal(f"{warband.name} cannot ambush themselves. Name another warband.")
    if target.retired:
        raise Refusal(f"{target.name} have retired. Name another warband.")
    if not purse_of(draft, warband).ambush_points:
        raise Refusal(
            f"A bid needs at least 1 Ambush Point, and {warband.name} have none. "
            "Get one with /ambush buy, then bid again.",
            buy_offer(draft, warband),
        )
    bid = draft.find(Bid, warband.id) or draft.add(Bid(id=warband.id, target=target.id))
    bid.target = target.id
    acknowledge(draft, warband, f"Your bid to ambush {target.name} is sealed.")


@rule
def withdraw_bid(draft: Draft, command: WithdrawBid) -> None:
    warband = own_secrets(draft, command.warband)
    require_orders_open(draft, command.chapter)
    if (bid := draft.find(Bid, warband.id)) is None:
        raise Refusal(f"{warband.name} have no bid to withdraw. /ambush bid makes one.")
    draft.remove(bid)
    acknowledge(draft, warband, "Your bid is withdrawn, and you keep your Ambush Points.")


def bid_in_words(draft: Draft, warband: Warband) -> list[str]:
    if (bid := draft.find(Bid, warband.id)) is None:
        return []
    target, held = draft.get(Warband, bid.target), purse_of(draft, warband).ambush_points
    lines = [f"Target: {target.name}, with all your points (now {held})."]
    if is_vigilant(draft, target):
        lines.append(
            f"Warning: {target.name} are vigilant after last chapter's ambush. "
            "This bid will fail, and may cost points."
        )
    return lines


def bid_offers(draft: Draft, warband: Warband) -> list[Offer]:
    offers = [] if warband.is_npc or is_frozen(draft, warband) else [buy_offer(draft, warband)]
    if draft.find(Bid, warband.id) and orders_open(draft):
        withdraw = WithdrawBid(warband=warband.id, chapter=draft.charter.chapter)
        offers.append(Offer(label="Withdraw the bid", command=withdraw))
    return offers


def ambush_orders(draft: Draft, id: int) -> Orders | None:
    """The ambush part of a warband's worksheet."""
    warband, bid, chapter = draft.get(Warband, id), draft.find(Bid, id), draft.charter.chapter
    if not (bid or (draft.rules_of(AmbushRules).in_play and not warband.is_npc)):
        return None
    held = purse_of(draft, warband).ambush_points
    orders = Orders(
        title="Ambush",
        lines=bid_in_words(draft, warband) or [f"No bid. You hold {points(held)}."],
        offers=bid_offers(draft, warband),
    )
    targets = {
        str(other.id): other.name + " (vigilant)" * is_vigilant(draft, other)
        for other in warbands(draft)
        if other is not warband
    }
    if held and targets:
        orders.picks.append(
            Pick(
                prompt="Whom to ambush",
                command=PlaceBid(warband=id, chapter=chapter),
                field="id",
                choices=targets,
                chosen=str(bid.target) if bid else None,
            )
        )
    return orders
