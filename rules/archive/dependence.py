"""Which later actions stand on an earlier one.

Only public actions and public documents count, so an answer from here gives no secret away.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from rules.archive.differences import ABSENT, Difference, differences
from rules.archive.integrity import references
from rules.core import Document, Secrecy, Stepped
from rules.core.alarm import Alarm
from rules.core.campaign import Campaign
from rules.core.document import Key
from rules.core.log import Change, Entry
from rules.warband import Warband


def as_json(document: Document | None) -> Any:
    return document.model_dump(mode="json", exclude=set(document.counters)) if document else ABSENT


class Edit:
    """One document, before and after an action."""

    def __init__(self, change: Change) -> None:
        self.key = Key(change.tag, change.id)
        self.kind = Document.tagged(change.tag)
        self.is_public = self.kind.secrecy is Secrecy.PUBLIC
        self.before = self.kind.model_validate_json(change.before) if change.before else None
        self.after = self.kind.model_validate_json(change.after) if change.after else None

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


def edits_of(entry: Entry) -> list[Edit]:
    return [Edit(change) for change in entry.changes if Document.tagged(change.tag).undoable]


def finality(entry: Entry) -> str:
    """What to call an action that cannot be undone; empty if it can."""
    return next((told.event.final for told in entry.told if told.event.final), "")


def is_reminder(entry: Entry) -> bool:
    """The clock spoke, and changed nothing but its own alarms."""
    return entry.sender is None and all(edit.kind is Alarm for edit in edits_of(entry))


def dependents(entry: Entry, later: list[Entry]) -> Iterator[Entry]:
    earlier = _public_edits(entry)
    for each in later:
        if is_reminder(each):
            continue
        edits, is_final = _public_edits(each), bool(finality(each))
        if any(_builds_on(new, old, is_final) for new in edits for old in earlier):
            yield each


def _public_edits(entry: Entry) -> list[Edit]:
    return [edit for edit in edits_of(entry) if edit.is_public]


def _builds_on(new: Edit, old: Edit, is_final: bool) -> bool:
    if new.key == old.key:
        # A game's next step, a reveal or a close goes by the whole of what it changes.
        overlap = any(a.overlaps(b) for a in old.differences for b in new.differences)
        return overlap or is_final or issubclass(new.kind, Stepped)
    if issubclass(new.kind, Stepped) and new.key == (old.kind.under, old.key.id):
        return True  # and by what a family keeps beside that game
    if new.kind is old.kind and new.gained & old.given_up:
        return True  # it has taken the place that the earlier action left free
    if _closes_chapter(new) and old.after and old.after.is_over():
        return True  # the chronicle has told of it
    if _retires(new) and old.before and new.key in references(old.before):
        return True  # its game would come back without it
    if new.after is None or old.key not in references(new.after):
        return False
    # It names what the earlier action made, or a warrior or street that it added.
    added = (each.after["id"] for each in old.differences if each.adds_a_thing)
    return old.before is None or any(new.after.may_name(old.key, part) for part in added)


def _closes_chapter(edit: Edit) -> bool:
    return edit.kind is Campaign and any(each.path == ("chapter",) for each in edit.differences)


def _retires(edit: Edit) -> bool:
    return isinstance(edit.after, Warband) and edit.after.retired
