"""Documents: the pieces that a campaign's state is stored in."""

from collections.abc import Iterable
from datetime import datetime
from enum import Enum, auto
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple

from pydantic import ConfigDict

from rules.core.frozen import Frozen
from rules.core.model import Tagged


class Secrecy(Enum):
    PUBLIC = auto()  # only a public action may change it
    PRIVATE = auto()  # its owner's; a GM's export holds it
    SEALED = auto()  # not even an export holds it


class Key(NamedTuple):
    tag: str
    id: int


def id_for(text: str) -> int:
    """Derive an id from a name or an action, for a document that does not use `next_id`."""
    return int.from_bytes(sha256(text.encode()).digest()[:6])


class Stored(NamedTuple):
    """A document's JSON, and what it is found by. The cache and every draft share it."""

    body: str
    labels: tuple[str, ...]
    archived: bool
    due: float | None


class Loaded(Stored):
    """One from the database, whose JSON may be an older release's and so differ only in form."""

    __slots__ = ()


class Document(Tagged):
    """A piece of a campaign's state, stored as JSON under its tag and id."""

    registry: ClassVar[dict[str, Any]] = {}
    secrecy: ClassVar[Secrecy] = Secrecy.PRIVATE
    archives: ClassVar[bool] = False  # whether `is_over` can ever be true
    undoable: ClassVar[bool] = True
    logged: ClassVar[bool] = True  # if not, it is not undone, and goes with its player's erasure
    is_sparse: ClassVar[bool] = False  # its JSON omits defaults, so the log must never diff it
    under: ClassVar[str] = ""  # the tag of the kind whose id it shares, if any
    counters: ClassVar[tuple[str, ...]] = ()  # fields that hand out ids, which undo leaves alone

    id: int = 0  # 0 where a campaign has one of the kind

    def labels(self) -> tuple[str, ...]:
        """What `Draft.all` can find it by without opening the others, such as `player:3`."""
        return ()

    def references(self) -> Iterable[Key]:
        """The documents that must exist for it to make sense, beyond those that its labels name."""
        return [Key(self.under, self.id)] if self.under else []

    def may_name(self, holder: Key, part: int) -> bool:
        """Whether it may name a part of a document that it needs, such as a warband's warrior."""
        return self.under != holder.tag  # a warband's readiness, say, names none

    def is_over(self) -> bool:
        """Whether it is finished, and so leaves the cache: age must not slow a campaign."""
        return False

    def due(self) -> datetime | None:
        return None

    def stored(self) -> Stored:
        body, due = self.model_dump_json(exclude_defaults=self.is_sparse), self.due()
        return Stored(body, self.labels(), self.is_over(), due.timestamp() if due else None)


class FrozenDocument(Document, Frozen):
    """A document that is parsed once and shared, so that reading it costs nothing at any size.

    To change it, `draft.get` it and `draft.add` a new one with the same id.
    """


class Glance(Frozen):
    """A few fields of a document of the kind `of`, for a rule that need not parse the rest."""

    model_config = ConfigDict(extra="ignore", from_attributes=True)
    of: ClassVar[type[Document]]


class Counters(Document):
    """The last id given to each kind. Undo leaves it alone, so an id never has two meanings."""

    tag = "counters"
    secrecy = Secrecy.PUBLIC
    undoable = False

    last: dict[str, int] = {}
