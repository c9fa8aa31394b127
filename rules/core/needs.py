"""What a rule may need beyond the cached documents. The engine fetches it and runs it again."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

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
    """Finished documents of one kind: all, one or several by id, or those with a label."""

    tag: str
    id: int | None = None
    label: str | None = None
    ids: tuple[int, ...] | None = None
    labelled: tuple[str, ...] | None = None  # with one of these as their only label, by an index

    def among(self, finished: Mapping[Key, Stored]) -> dict[int, Stored]:
        """Answer from documents that are not in the store yet."""
        keys = finished if self.id is None else finished.keys() & {Key(self.tag, self.id)}
        return {
            key.id: finished[key]
            for key in keys
            if key.tag == self.tag and (self.label is None or self.label in finished[key].labels)
            if self.ids is None or key.id in self.ids
            if self.labelled is None or "\n".join(finished[key].labels) in self.labelled
        }


@dataclass(frozen=True)
class Newest(Need[list[Stored]]):
    """A page of the finished documents of one kind, the highest id first, found by an index."""

    tag: str
    label: str | None  # their only one
    skip: int
    limit: int


@dataclass(frozen=True)
class LogEntries(Need[list[Entry]]):
    """A few log entries, newest first. Every field narrows the choice. For many, use `Scan`."""

    audiences: frozenset[str] | None = None
    chapter: int | None = None
    from_number: int | None = None  # public actions from this number on
    event: str | None = None  # the tag of one that the entry told
    skip: int = 0
    limit: int | None = None
    game: str | None = None  # a `Live.game`


class Documents(Protocol):
    def document(self, key: Key) -> str | None:
        """Return a document's JSON, whether or not it is finished."""

    def documents(self) -> Iterator[tuple[Key, str]]:
        """Return the JSON of every document, by tag and id."""


class History(Documents, Protocol):
    """Everything stored of one campaign, read in pages as it is iterated."""

    def entries(self, event: str | None = None) -> Iterator[Entry]:
        """The log, newest first: all of it, or the entries that told an event with this tag."""

    def action(self, number: int) -> Entry | None: ...


@dataclass(frozen=True)
class Scan(Need[T]):
    """What `read(history, *arguments)` returns, for whatever may be too large to hold.

    It runs once an action, in a thread, and may refuse. `read` must be a module's own function
    and not a closure, so that the rule asks the same question each time it is run.
    """

    read: Callable[..., T]
    arguments: tuple[Hashable, ...] = ()


class Listing(NamedTuple):
    id: int
    name: str
    server: int
    channel: int
    ended: bool


@dataclass(frozen=True)
class ServerCampaigns(Need[list[Listing]]):
    server: int
