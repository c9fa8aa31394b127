"""What is cached of one campaign."""

from collections import defaultdict
from dataclasses import dataclass, field

from rules.core.document import Key, Stored


@dataclass(slots=True)
class Shelf:
    """Its unfinished documents, still as JSON. It changes only after a commit."""

    campaign: int
    documents: defaultdict[str, dict[int, Stored]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    people: dict[int, int | None] = field(default_factory=dict)  # player id: Discord id
    last_number: int = 0

    def put(self, key: Key, stored: Stored | None) -> None:
        if stored is None or stored.archived:
            self.documents[key.tag].pop(key.id, None)
        else:
            self.documents[key.tag][key.id] = stored
