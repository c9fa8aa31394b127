"""Booking a gain or a loss that the bot did not work out itself."""

from pydantic import Field

from rules.core import Command, Draft, Refusal, checked_text, limits, named, rule
from rules.core.names import is_blank
from rules.effects.model import GOLD, WYRDSTONE
from rules.warband import Warband, by_hand, earn, own_warband, purse_of, take
from rules.warband.approval import announce_change
from rules.warband.counters import counter_called, counter_names, held, move_counter
from rules.warband.secrets import is_own


class BookIncome(Command):
    tag = "book.income"

    what: str
    amount: int = Field(ge=-limits.AMOUNT, le=limits.AMOUNT)
    reason: str


def stock_names(draft: Draft) -> list[str]:
    return [GOLD, WYRDSTONE, *counter_names(draft)]


@rule
@by_hand
def book_income(draft: Draft, command: BookIncome) -> None:
    warband, amount = own_warband(draft), command.amount
    what = named(command.what, stock_names(draft), "stock", str)
    if is_blank(reason := checked_text(command.reason, "reason")):
        raise Refusal("Give the reason, which everyone will read.")
    if amount == 0:
        raise Refusal("An amount of 0 changes nothing. Give 10 for a gain, or -10 for a loss.")
    # A refusal would tell a GM the balance, so a secret loss that one enters or approves is owed.
    is_owner = is_own(draft, warband)
    sum_ = f"{abs(amount)} {what}"
    if counter := counter_called(draft, what):
        if is_owner or not counter.secret:
            _require_held(warband, what, held(draft, warband, counter), amount)
        move_counter(draft, warband, counter, amount, reason)
    elif what == WYRDSTONE:
        _require_held(warband, what, warband.wyrdstone, amount)
        warband.wyrdstone += amount
    else:
        purse, sum_ = purse_of(draft, warband), draft.money(abs(amount))
        if is_owner:
            _require_held(warband, what, purse.gold, amount)
        if amount > 0:
            earn(draft, warband, amount, reason)
        else:
            purse.debt += -amount - take(draft, warband, -amount, reason)
    announce_change(
        draft, warband, f"Booked a {'gain' if amount > 0 else 'loss'} of {sum_}: {reason}"
    )


def _require_held(warband: Warband, what: str, balance: int, amount: int) -> None:
    if balance + amount < 0:
        raise Refusal(
            f"{warband.name} have {balance} {what}, so they cannot lose {-amount}. Book less."
        )
