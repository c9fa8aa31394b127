"""Changing the book from a file: a private preview, then a public change of just what it showed."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from hashlib import sha256
from itertools import islice
from typing import Any

from orjson import dumps, loads
from pydantic import InstanceOf

from rules.book.sheet import BookSheet, Findings
from rules.book.tables import TABLES, Entered, replaced_key, store_tables
from rules.book.workbook import SHEETS, read_book
from rules.catalogue import Item, Skill, lists_of
from rules.core import Command, Draft, Event, Hook, Model, Refusal, checked_name, rule
from rules.core.diff import Delta, diff, rewind
from rules.core.document import Document, Secrecy, id_for
from rules.effects import Verb
from rules.effects.own import OwnTable, When, table_id, table_key
from rules.effects.rulebook import own_tables
from rules.files import Table

MOST_WAITING = 4  # previews of a campaign; the oldest lapses
MOST_DOUBTS = 10  # names that a preview says the lists lack
MOST_DETAILS = 216  # lines of a preview, which is one whole table

book_changed: Hook[[Draft]] = Hook()
"""A change to the book is made and announced."""


class Edit(Model):
    """What a preview would do to one document. Only the difference is kept, and so logged."""

    tag: str
    id: int
    was: str  # a digest
    deltas: str  # as JSON, from the new document to the old


class PendingChange(Document):
    tag = "pending_book"
    secrecy = Secrecy.SEALED
    undoable = False

    at: datetime
    edits: list[Edit]
    changes: list[str]


class PreviewBook(Command):
    tag = "book.preview"
    heavy = True
    queued = True

    file: bytes  # read in the queue, because a full workbook takes much memory


class PreviewTable(Command):
    tag = "book.preview_table"
    heavy = True

    file: InstanceOf[Table]
    name: str
    replaces: str | None = None  # this and `when` stay as they are unless given
    when: When | None = None
    dice: str | None = None


class ConfirmChange(Command):
    tag = "book.confirm"
    heavy = True

    pending: int


class CancelChange(Command):
    tag = "book.cancel"

    pending: int


class ChangePreviewed(Event):
    tag = "book.previewed"

    pending: int | None  # None if nothing would change
    changes: list[str]
    details: list[str]
    notes: list[str]


class PreviewClosed(Event):
    tag = "book.preview_closed"

    confirmed: bool


class BookChanged(Event):
    tag = "book.changed"

    gm: int
    changes: list[str]


@rule
def preview_book(draft: Draft, command: PreviewBook) -> None:
    draft.require_gm("change the book")
    upload, rehearsal = read_book(command.file), Draft(draft.occasion)
    findings = Findings(faults=list(upload.faults), notes=list(upload.notes))
    for sheet in SHEETS:
        if sheet.store and sheet.name in upload.tables:
            findings.sheet = sheet.name
            # Popped, so that the cells are let go once they are typed.
            sheet.store(rehearsal, sheet.rows(upload.tables.pop(sheet.name), findings), findings)
        elif sheet.store and findings.changes:
            findings.faults += sheet.check(rehearsal)
    _preview(draft, rehearsal, findings)


@rule
def preview_table(draft: Draft, command: PreviewTable) -> None:
    draft.require_gm("add a table")
    name, rehearsal = checked_name(command.name, "table's name"), Draft(draft.occasion)
    old, findings = rehearsal.find(OwnTable, table_id(name)), Findings()
    replaces = replaced_key(command.replaces or (old.replaces if old else ""))
    when = command.when or (old.when if old else None)
    entered = Entered(name, replaces, when, command.dice or "", TABLES.rows(command.file, findings))
    # One that replaces the same table of the rulebook gives way.
    kept = [
        own
        for own in own_tables(rehearsal)
        if own is not old and own.replaces != (replaces or table_key(name))
    ]
    store_tables(rehearsal, [entered], kept, findings)
    _preview(draft, rehearsal, findings)


def _preview(draft: Draft, rehearsal: Draft, findings: Findings) -> None:
    findings.require_faultless()
    _require_sound(rehearsal, [each for each in SHEETS if each is not TABLES])  # checked as stored
    pending = None
    if edits := list(_edits(rehearsal)):
        for lapsed in sorted(draft.all(PendingChange), key=lambda p: p.at)[: 1 - MOST_WAITING]:
            draft.remove(lapsed)
        # The campaign's ids are public, so a private action may not draw on them.
        pending = id_for(draft.occasion.action)
        draft.add(PendingChange(id=pending, at=draft.now, edits=edits, changes=findings.changes))
    doubts = islice(_unlisted(rehearsal, findings), MOST_DOUBTS if edits else 0)
    details, notes = _first(findings.details), _first([*doubts, *findings.notes])
    draft.tell(
        ChangePreviewed(pending=pending, changes=findings.changes, details=details, notes=notes)
    )


def _unlisted(rehearsal: Draft, findings: Findings) -> Iterator[str]:
    """Name the items and skills that tables give and the lists lack. They may be misspelt."""
    lists = lists_of(rehearsal)
    for verb, name in sorted(findings.named):
        kind = Item if verb is Verb.ITEM else Skill
        if not (lists.recognise(kind, name) or lists.material_and_weapon(name)):
            yield f"The lists have no {verb} called “{name}”. {lists.advice(name, kind)}".strip()


def _first(lines: list[str]) -> list[str]:
    rest = len(lines) - MOST_DETAILS
    return lines[:MOST_DETAILS] + [f"And {rest:,} more."] * (rest > 0)


def _edits(rehearsal: Draft) -> Iterator[Edit]:
    untouched = Draft(rehearsal.occasion)
    for (tag, id), (_, after) in rehearsal.changes().items():
        old = _as_json(untouched.find(Document.tagged(tag), id))
        if deltas := [tuple(each) for each in diff(after and loads(after.body), old)]:
            yield Edit(tag=tag, id=id, was=_digest(old), deltas=dumps(deltas).decode())


def _as_json(document: Document | None) -> Any:
    return document and document.model_dump(mode="json")


def _digest(value: object) -> str:
    return sha256(dumps(value)).hexdigest()[:16]


@rule
def confirm_change(draft: Draft, command: ConfirmChange) -> None:
    pending = _take_pending(draft, command.pending)
    for edit in pending.edits:
        kind = Document.tagged(edit.tag)
        old = _as_json(document := draft.find(kind, edit.id))
        if _digest(old) != edit.was:
            raise Refusal("The book has changed since that preview. Send the file again.")
        new, _ = rewind(old, [Delta(*each) for each in loads(edit.deltas)])
        if new is not None:
            draft.add(kind.model_validate(new))
        elif document:
            draft.remove(document)
    draft.tell(PreviewClosed(confirmed=True))
    announce_change(draft, Findings(changes=pending.changes))


@rule
def cancel_change(draft: Draft, command: CancelChange) -> None:
    _take_pending(draft, command.pending)
    draft.tell(PreviewClosed(confirmed=False))


def _take_pending(draft: Draft, id: int) -> PendingChange:
    draft.require_gm("change the book")
    if (pending := draft.find(PendingChange, id)) is None:
        raise Refusal("That preview has been used or has lapsed. Send the file again.")
    draft.remove(pending)
    return pending


def announce_change(draft: Draft, findings: Findings) -> None:
    """End any rule that changes the book: refuse if it is unsound now, or else tell everyone."""
    findings.require_faultless()
    _require_sound(draft)
    if not findings.changes:
        raise Refusal("The book already says that, so nothing was changed.")
    draft.announce(BookChanged(gm=draft.sender, changes=findings.changes))
    book_changed(draft)


def book_faults(draft: Draft, sheets: Sequence[BookSheet[Any]] = SHEETS) -> list[str]:
    return [fault for sheet in sheets for fault in sheet.check(draft)]


def _require_sound(draft: Draft, sheets: Sequence[BookSheet[Any]] = SHEETS) -> None:
    Findings(faults=book_faults(draft, sheets)).require_faultless()
