"""Counters: the stocks that a GM adds to a campaign, such as Renown.

Every balance is in the purse, so making a counter secret or public moves nothing, and removing
one only hides what the warbands hold of it.
"""

from rules.core import Draft, Event, Route, Secrecy, folded
from rules.core.document import FrozenDocument
from rules.core.frozen import Frozen
from rules.warband.model import Purse, Warband

MOST_COUNTERS = 20


class Counter(Frozen):
    name: str
    points: int = 0  # victory points for each one held
    secret: bool = False

    @property
    def key(self) -> str:
        return folded(self.name)


class OwnCounters(FrozenDocument):
    tag = "book_counters"
    secrecy = Secrecy.PUBLIC

    kept: tuple[Counter, ...] = ()


class CounterMoved(Event):
    tag = "warband.counter_moved"
    route = Route.LOG

    warband: int
    counter: str
    amount: int
    reason: str
    balance: int


def counters_of(draft: Draft) -> tuple[Counter, ...]:
    own = draft.find(OwnCounters)
    return own.kept if own else ()


def counter_names(draft: Draft) -> list[str]:
    return [counter.name for counter in counters_of(draft)]


def counter_called(draft: Draft, name: str) -> Counter | None:
    counters = counters_of(draft)
    return next((counter for counter in counters if counter.key == folded(name)), None)


def held(draft: Draft, warband: Warband, counter: Counter) -> int:
    return max(draft.get(Purse, warband.id).counters_held.get(counter.key, 0), 0)


def holdings(draft: Draft, warband: Warband, *, secret: bool) -> dict[str, int]:
    """Return what it holds of each public counter, or of each secret one."""
    counters = (counter for counter in counters_of(draft) if counter.secret == secret)
    return {counter.name: held(draft, warband, counter) for counter in counters}


def move_counter(
    draft: Draft, warband: Warband, counter: Counter, amount: int, reason: str
) -> None:
    """Add to a counter. What a loss takes beyond the balance is owed, and later gains pay it."""
    if amount:
        balances = draft.get(Purse, warband.id).counters_held
        balances[counter.key] = balance = balances.get(counter.key, 0) + amount
        if not balance:
            del balances[counter.key]
        moved = CounterMoved(
            warband=warband.id, counter=counter.name, amount=amount, reason=reason, balance=balance
        )
        draft.confide(warband.id, moved)


def award_counter(draft: Draft, warband: Warband, counter: Counter, amount: int, why: str) -> str:
    """Apply a gain, or a loss that stops at 0. Return words for it that everyone may read."""
    move_counter(draft, warband, counter, max(amount, -held(draft, warband, counter)), why)
    if not counter.secret:
        return f"{counter.name} {amount:+}, now {held(draft, warband, counter)}"
    return f"{counter.name} {amount:+}" if amount >= 0 else f"up to {-amount} {counter.name} lost"
