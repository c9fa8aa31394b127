"""What a rule may need beyond the cached documents. The engine fetches it and runs it again."""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from rules.core.document import Key, Stored
from rules.core.log import Entry

T = TypeVar("T")


@dataclass(frozen=True)
class Need(Generic[T]):
    """A question for the store, whose answer is a `T`."""


class Unloaded(BaseException):
    """Stops a rule whose need is not at hand. Not an Exception, so no rule can swallow it."""

    def __init__(self, need: Need[object]) -> None:
        self.need = need


@dataclass(frozen=True)
class Archived(Need[dict[int, Stored]]):
    """Finished documents of one kind: all, one by id, or those with a label."""

    tag: str
    id: int | None = None
    label: str | None = None


@dataclass(frozen=True)
class LogEntries(Need[list[Entry]]):
    """Log entries, newest first. Every field narrows the choice."""

    audiences: frozenset[str] | None = None
    chapter: int | None = None
    from_number: int | None = None  # public actions from this number on
    event: str | None = None  # the tag of one that the entry told
    skip: int = 0
    limit: int | None = None


@dataclass(frozen=True)
class RawLog(Need[list[str]]):
    """Entries still as JSON, oldest first: parsing many of them would hold the store up."""

    from_number: int | None = None  # public actions from this number on


@dataclass(frozen=True)
class AllArchived(Need[dict[Key, Stored]]):
    """The finished documents of every kind."""


class Listing(NamedTuple):
    id: int
    name: str
    server: int
    channel: int
    ended: bool


@dataclass(frozen=True)
class ServerCampaigns(Need[list[Listing]]):
    server: int
