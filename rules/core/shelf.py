"""The cache of one campaign."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel

from rules.core.document import Key, Stored
from rules.core.frozen import Frozen
from rules.core.live import Rolled, live_of, recent_after
from rules.core.log import Entry

P = TypeVar("P", bound=BaseModel)


class _ByTag(dict[str, dict[int, Stored]]):
    def __missing__(self, tag: str) -> dict[int, Stored]:
        return {}  # not kept: a look must change nothing, since a thread may be reading too


@dataclass(slots=True)
class Shelf:
    """Holds a campaign's unfinished documents as JSON. It changes only after a commit."""

    campaign: int
    documents: _ByTag = field(default_factory=_ByTag)
    people: dict[int, int | None] = field(default_factory=dict)  # player id: Discord id
    last_number: int = 0
    size: int = 0  # characters of its documents
    recent: dict[str, list[Rolled]] = field(default_factory=dict)  # by game, once it is played
    _frozen: dict[tuple[str, int], dict[type, Any]] = field(default_factory=dict)

    def put(self, key: Key, stored: Stored | None) -> None:
        self._frozen.pop(key, None)
        if old := self.documents[key.tag].get(key.id):
            self.size -= len(old.body)
        if stored is None or stored.archived:
            self.documents[key.tag].pop(key.id, None)
            return
        self.size += len(stored.body)
        self.documents.setdefault(key.tag, {})[key.id] = stored

    def note(self, entry: Entry) -> None:
        """Take an action's number, and its rolls if those of its game are cached."""
        self.last_number = entry.number or self.last_number
        if self.recent and (live := live_of(entry)) and live.game in self.recent:
            recent = self.recent.pop(live.game)
            if not live.ends:
                self.recent[live.game] = recent_after(recent, [entry])

    def glance(self, tag: str, id: int, model: type[P]) -> P | None:
        """Parse a cached document. Only a `Frozen` result is kept, and shared until it changes."""
        kept: P | None = self._frozen.get((tag, id), {}).get(model)
        if kept:
            return kept
        if (stored := self.documents[tag].get(id)) is None:
            return None
        parsed = model.model_validate_json(stored.body)
        if isinstance(parsed, Frozen):
            self._frozen.setdefault((tag, id), {})[model] = parsed
        return parsed
