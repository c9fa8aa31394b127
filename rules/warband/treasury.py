"""Gold moves only through here, so that the log accounts for every crown."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.core import Draft, Event, Hook, Offer, Refusal, Route
from rules.warband.model import Purse, Warband
from rules.warband.secrets import look_at

before_trading: Hook[[Draft, Warband]] = Hook()
"""A warband is about to sell, buy, hire, give or re-import."""


class GoldMoved(Event):
    tag = "warband.gold_moved"
    route = Route.LOG

    warband: int
    amount: int
    reason: str
    balance: int


class Paid(GoldMoved):
    """Spending also gets a receipt, with what is left."""

    tag = "warband.paid"
    route = Route.REPLY

    offers: list[Offer] = []


class TooDear(Refusal):
    """Its words tell what is in the purse."""


def purse_of(draft: Draft, warband: Warband) -> Purse:
    return draft.get(Purse, warband.id)


def earn(draft: Draft, warband: Warband, amount: int, reason: str) -> None:
    purse = purse_of(draft, warband)
    _move(draft, purse, amount, reason)
    repaid = min(purse.debt, purse.gold)
    purse.debt -= repaid
    _move(draft, purse, -repaid, "Debt repaid")


def spend(
    draft: Draft,
    warband: Warband,
    amount: int,
    reason: str,
    *,
    receipt: bool = True,
    offers: Sequence[Offer] = (),
) -> None:
    """Pay, or refuse. Either tells something about the purse, so for a GM it is a peek."""
    if amount == 0:
        return
    look_at(draft, warband)
    purse = purse_of(draft, warband)
    if amount > purse.gold:
        raise TooDear(
            f"That costs {draft.money(amount)} and {warband.name} have {draft.money(purse.gold)}. "
            "Sell something first, or ask a GM to /gm adjust the treasury."
        )
    _move(
        draft, purse, -amount, reason, partial(Paid, offers=list(offers)) if receipt else GoldMoved
    )


def wants_receipt(draft: Draft) -> bool:
    """A menu shows the gold that is left by itself."""
    return draft.approved is not None or not draft.actor.from_card


def take(draft: Draft, warband: Warband, amount: int, reason: str) -> int:
    """Take up to `amount` without refusing. How much that was is the owner's secret."""
    purse = purse_of(draft, warband)
    taken = min(amount, purse.gold)
    _move(draft, purse, -taken, reason)
    return taken


def _move(
    draft: Draft,
    purse: Purse,
    amount: int,
    reason: str,
    event: Callable[..., GoldMoved] = GoldMoved,
) -> None:
    if amount:
        purse.gold += amount
        moved = event(warband=purse.id, amount=amount, reason=reason, balance=purse.gold)
        draft.confide(purse.id, moved)
