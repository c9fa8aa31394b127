"""The log: what each action told, rolled and changed."""

from datetime import datetime

from rules.core.dice import Roll
from rules.core.event import Told
from rules.core.model import Model


class Change(Model):
    """A document's JSON before and after an action; None where it did not exist."""

    tag: str
    id: int
    before: str | None
    after: str | None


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
