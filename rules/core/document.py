"""Documents: the pieces that a campaign's state is stored in."""

from collections.abc import Iterable
from datetime import datetime
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple

from rules.core.model import Tagged


class Secrecy(Enum):
    PUBLIC = auto()  # only a public action may change it
    PRIVATE = auto()  # its owner's; a GM's export holds it
    SEALED = auto()  # not even an export holds it


class Key(NamedTuple):
    tag: str
    id: int


class Stored(NamedTuple):
    """A document at rest. Being immutable, it is shared by the cache and every draft."""

    body: str
    labels: tuple[str, ...]
    archived: bool
    due: float | None


class Document(Tagged):
    registry: ClassVar[dict[str, Any]] = {}
    secrecy: ClassVar[Secrecy] = Secrecy.PRIVATE
    archives: ClassVar[bool] = False  # whether `is_over` can ever be true
    undoable: ClassVar[bool] = True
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
        """A finished document leaves the cache, so that age does not slow a campaign."""
        return False

    def due(self) -> datetime | None:
        return None

    def stored(self) -> Stored:
        due = self.due()
        return Stored(
            self.model_dump_json(), self.labels(), self.is_over(), due.timestamp() if due else None
        )


class Counters(Document):
    """The last id given to each kind. Undo leaves it alone, so an id never has two meanings."""

    tag = "counters"
    secrecy = Secrecy.PUBLIC
    undoable = False

    last: dict[str, int] = {}
