"""The sheet of counters."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pydantic import Field

from rules.book.sheet import BookSheet, Findings
from rules.core import Draft, Model, Refusal, checked_name, counted, folded
from rules.core.amount import ONE
from rules.effects import Gain, parse_effects, rulebook_tables
from rules.effects.model import STOCKS
from rules.effects.rulebook import game_counters
from rules.warband.counters import MOST_COUNTERS, Counter, OwnCounters, counters_of

MOST_POINTS = 1000


class CounterRow(Model):
    counter: str = Field(description="its name")
    points: int = Field(
        default=0, ge=-MOST_POINTS, le=MOST_POINTS, description="victory points for each one held"
    )
    secret: bool = Field(default=False, description="yes makes it as secret as gold")


def checked_counter(name: str) -> str:
    """Return a name for a counter, which an effect must be able to award."""
    name = checked_name(name, "counter's name")
    taken = [*STOCKS, *(each for key in rulebook_tables() for each in game_counters(key))]
    if folded(name) in map(folded, taken):
        raise Refusal(f"The bot already counts {name}. Give the counter another name.")
    with suppress(Refusal):
        if parse_effects(f"{name} +1", None) == (Gain(name, ONE),):
            return name
    raise Refusal(f"“{name} +1” would be read as another effect. Give the counter another name.")


def keep_counters(draft: Draft, counters: Sequence[Counter], findings: Findings) -> None:
    """Make these the campaign's counters."""
    if len(counters) > MOST_COUNTERS:
        findings.fault((), f"That makes {len(counters)} counters; the limit is {MOST_COUNTERS}.")
    if changes := list(_changes(counters_of(draft), counters)):
        findings.changes += changes
        draft.add(OwnCounters(kept=tuple(counters)))


def _changes(before: Sequence[Counter], after: Sequence[Counter]) -> Iterator[str]:
    old = {counter.key: counter for counter in before}
    for counter in after:
        if (was := old.pop(counter.key, None)) != counter:
            yield f"Counter {counter.name} {'changed' if was else 'added'}: {describe(counter)}."
    yield from (f"Counter {counter.name} removed." for counter in old.values())


def describe(counter: Counter) -> str:
    worth = f", worth {counted(counter.points, 'victory point')} each" * bool(counter.points)
    if counter.secret:
        return f"secret{worth}" + " once the campaign ends" * bool(worth)
    return f"public{worth}"


def _current(draft: Draft) -> Iterator[CounterRow]:
    for each in counters_of(draft):
        yield CounterRow(counter=each.name, points=each.points, secret=each.secret)


def _store(draft: Draft, rows: Sequence[tuple[int, CounterRow]], findings: Findings) -> None:
    counters: dict[str, Counter] = {}
    for line, row in rows:
        with findings.at(line, "counter"):
            new = Counter(name=checked_counter(row.counter), points=row.points, secret=row.secret)
            if counters.setdefault(new.key, new) is not new:
                raise Refusal(f"{new.name} is listed twice. Remove one of the rows.")
    keep_counters(draft, list(counters.values()), findings)


COUNTERS = BookSheet(
    "Counters",
    CounterRow,
    headed_by=("counter",),
    instructions="Stocks of your own, such as Renown. The effect “Renown +1” awards one.",
    current=_current,
    store=_store,
)
