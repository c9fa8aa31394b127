"""What is cached of one campaign."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel

from rules.core.document import Key, Stored

P = TypeVar("P", bound=BaseModel)


class _ByTag(dict[str, dict[int, Stored]]):
    def __missing__(self, tag: str) -> dict[int, Stored]:
        return {}  # not kept: a look must change nothing, since a thread may be reading too


@dataclass(slots=True)
class Shelf:
    """Its unfinished documents, still as JSON. It changes only after a commit."""

    campaign: int
    documents: _ByTag = field(default_factory=_ByTag)
    people: dict[int, int | None] = field(default_factory=dict)  # player id: Discord id
    last_number: int = 0
    rewritten: set[Key] = field(default_factory=set)  # by this release, so in its own JSON
    _glances: dict[tuple[str, int], Any] = field(default_factory=dict)

    def put(self, key: Key, stored: Stored | None, *, rewritten: bool = False) -> None:
        self._glances.pop(key, None)
        self.rewritten.discard(key)
        if stored is None or stored.archived:
            self.documents[key.tag].pop(key.id, None)
            return
        self.documents.setdefault(key.tag, {})[key.id] = stored
        if rewritten:
            self.rewritten.add(key)

    def glance(self, tag: str, id: int, part: type[P]) -> P | None:
        """Parsed once for each version of the document and then shared, so never change it."""
        if type(seen := self._glances.get((tag, id))) is part:
            return seen
        if (stored := self.documents[tag].get(id)) is None:
            return None
        self._glances[tag, id] = parsed = part.model_validate_json(stored.body)
        return parsed
