"""The log: what each action told, rolled and changed."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple, Self

from orjson import loads

from rules.core.dice import Roll
from rules.core.diff import Delta, diff
from rules.core.document import Document, Key, Stored
from rules.core.event import Told
from rules.core.model import Model


class Change(Model):
    """What an action changed in one document. One that it made or removed is there whole."""

    tag: str
    id: int
    diff: list[Delta]

    @classmethod
    def between(cls, key: Key, before: str | None, after: str | None) -> Self:
        """Make the change between two versions' JSON; None where the document did not exist."""
        old, new = [loads(before)] if before else [], [loads(after)] if after else []
        deltas = list(diff(*old, *new)) if old and new else [Delta((), old, new)]
        return cls(tag=key.tag, id=key.id, diff=deltas)

    @property
    def key(self) -> Key:
        return Key(self.tag, self.id)


class Entry(Model):
    action: str  # the interaction's id, or a deadline's own
    number: int | None  # only public actions have one, so a gap gives nothing away
    command: str
    chapter: int
    at: datetime
    sender: int | None  # None for a deadline
    player: int | None  # who it was done for
    told: list[Told]
    rolls: list[Roll]
    changes: list[Change]
    sealed: bool = False  # its rule looked for sealed orders, so what it told may betray them


class Past(NamedTuple):
    """What an imported campaign brings besides its unfinished documents."""

    log: Iterable[Entry]  # oldest first, to be read once
    finished: Mapping[Key, Stored]


class _WholeChange(Model):
    """A change as releases 1.0 and 1.1 logged it: the document's JSON before and after."""

    tag: str
    id: int
    before: str | None
    after: str | None

    def shortened(self) -> Change:
        kind = Document.tagged(self.tag)
        both = [kind.model_validate_json(b) if b else None for b in (self.before, self.after)]
        if {each.id for each in both if each} != {self.id}:
            raise ValueError("a change is not of the document that it names")
        before, after = (each.model_dump_json() if each else None for each in both)
        return Change.between(Key(self.tag, self.id), before, after)


def upgraded_entry(written: dict[str, Any]) -> Entry:
    """Read an entry of any release, through the present models."""
    if isinstance(changes := written.get("changes"), list):
        written = written | {"changes": [_upgraded_change(each) for each in changes]}
    return Entry.model_validate(written)


def _upgraded_change(written: object) -> object:
    is_whole = isinstance(written, dict) and "diff" not in written
    return _WholeChange.model_validate(written).shortened() if is_whole else written
