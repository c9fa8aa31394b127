"""Documents as they were before and after each action, worked back from the present."""

from functools import cached_property
from typing import Any, NamedTuple

from orjson import dumps, loads

from rules.archive.differences import ABSENT, Difference, differences
from rules.archive.streaming import RECORD, values_in
from rules.core import Document, Secrecy
from rules.core.diff import rewind
from rules.core.document import Key
from rules.core.log import Change, Entry
from rules.core.needs import Documents


def as_json(document: Document | None) -> Any:
    return document.model_dump(mode="json", exclude=set(document.counters)) if document else ABSENT


class Edit:
    """One document, before and after an action. Raises ValueError if either is invalid."""

    def __init__(self, key: Key, before: Any, after: Any) -> None:
        self.key = key
        self.kind = Document.tagged(key.tag)
        self.is_public = self.kind.secrecy is Secrecy.PUBLIC
        self.before = None if before is None else self.kind.model_validate(before)
        self.after = None if after is None else self.kind.model_validate(after)
        if {each.id for each in (self.before, self.after) if each} != {key.id}:
            raise ValueError("a change is not of the document that it names")

    @cached_property
    def differences(self) -> list[Difference]:
        return list(differences(as_json(self.before), as_json(self.after)))

    @property
    def gained(self) -> set[str]:
        return _held(self.after) - _held(self.before)

    @property
    def given_up(self) -> set[str]:
        return _held(self.before) - _held(self.after)


def _held(document: Document | None) -> set[str]:
    """The name, player or warbands that an unfinished document has taken up."""
    labels = document.labels() if document and not document.is_over() else ()
    return {label for label in labels if not label.startswith("chapter:")}


def undoable_changes(entry: Entry) -> list[Change]:
    return [change for change in entry.changes if Document.tagged(change.tag).undoable]


class _Wound(NamedTuple):
    """A document that is wound back, and by how much it is larger than it is at present."""

    body: str
    bytes: int = 0
    values: int = 0


class Rewinder:
    """Winds documents back. Give it every change of a document, newest first.

    It lets go of a document at the action that made it, so it holds about as much as the campaign
    had under way at one time.
    """

    def __init__(self, history: Documents) -> None:
        self._history = history
        self._documents: dict[Key, _Wound] = {}
        self._bytes = self._values = 0

    def back(self, change: Change) -> tuple[Any, Any]:
        """The document's JSON before and after the change. Raises ValueError if it does not fit."""
        since = self._documents.pop(change.key, None) or _Wound(self._present(change))
        self._bytes, self._values = self._bytes - since.bytes, self._values - since.values
        before, after = rewind(loads(since.body), change.diff)
        if before is not None:
            self._keep(change.key, dumps(before).decode(), since)
        return before, after

    def _present(self, change: Change) -> str:
        is_a_part = all(delta.path for delta in change.diff)
        if is_a_part and (body := self._history.document(change.key)):
            return Document.tagged(change.tag).model_validate_json(body).model_dump_json()
        return "null"

    def _keep(self, key: Key, body: str, since: _Wound) -> None:
        """A log from a file could otherwise build up a past of any size."""
        size = since.bytes + len(body) - len(since.body)
        values = since.values + values_in(body) - values_in(since.body)
        self._documents[key] = _Wound(body, size, values)
        self._bytes, self._values = self._bytes + size, self._values + values
        if self._bytes > RECORD.bytes or self._values > RECORD.values:
            raise ValueError("the past is far larger than the present")
