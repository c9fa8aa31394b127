"""Keeping sealed things out of an exported log: not what they say, and not that they exist."""

from collections.abc import Iterable, Iterator

from rules.chapter.revealing import Revealed
from rules.core import Document, Secrecy
from rules.core.event import EVERYONE
from rules.core.log import Entry
from rules.warband.counters import CounterMoved
from rules.warband.secrets import Peeked
from rules.warband.treasury import GoldMoved


def is_sealed(tag: str) -> bool:
    return Document.tagged(tag).secrecy is Secrecy.SEALED


def is_only_a_peek(entry: Entry) -> bool:
    """Whether all that the channel heard of it was that a GM had looked."""
    return all(isinstance(told.event, Peeked) for told in entry.told if told.audience == EVERYONE)


def censored(newest_first: Iterable[Entry]) -> Iterator[Entry]:
    revealed = False
    for entry in newest_first:
        revealed = revealed or _reveals(entry)
        entry.changes = [change for change in entry.changes if not is_sealed(change.tag)]
        if entry.sealed and not revealed:
            _keep_seal(entry)
            if not (entry.told or entry.changes):
                continue
        yield entry


def _reveals(entry: Entry) -> bool:
    return any(isinstance(told.event, Revealed) for told in entry.told)


def _keep_seal(entry: Entry) -> None:
    """Leave what was public, and the ledger."""
    entry.told = [
        told
        for told in entry.told
        if told.audience == EVERYONE or isinstance(told.event, GoldMoved | CounterMoved)
    ]
    entry.rolls = [roll for roll in entry.rolls if not roll.private]
    if entry.number and is_only_a_peek(entry):
        entry.command = Peeked.tag  # its own would say which order the GM gave
