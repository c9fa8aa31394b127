"""What is cached of one campaign."""

from dataclasses import dataclass, field

from rules.core.document import Key, Stored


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

    def put(self, key: Key, stored: Stored | None) -> None:
        if stored is None or stored.archived:
            self.documents[key.tag].pop(key.id, None)
        else:
            self.documents.setdefault(key.tag, {})[key.id] = stored
