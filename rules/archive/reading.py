"""Reading a campaign file, which anyone may have written. Each record is checked as it comes."""

import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from typing import IO, Any, NamedTuple, cast

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from rules.archive.censor import is_sealed
from rules.archive.edits import Edit
from rules.archive.exporting import FORMAT, PROGRAM, in_batches
from rules.archive.integrity import (
    LARGEST,
    PLAYER,
    references,
    require_in_range,
    require_small_numbers,
)
from rules.archive.recording import records_from
from rules.archive.streaming import RECORD, JsonStream, Size, damaged, not_ours, values_in
from rules.core import Document, Refusal, limits
from rules.core.alarm import Alarm
from rules.core.campaign import Campaign
from rules.core.diff import rewind
from rules.core.document import Key, Stored
from rules.core.log import Change, Entry, upgraded_entry
from rules.rosters.importing import PendingImport
from rules.warband import Warband

MOST_PEOPLE = RECORD.values  # far above `limits.PEOPLE`, since earlier releases had no limit
MOST_ALARMS = 500

_PEOPLE = TypeAdapter(dict[int, int | None])
_ENTRY = {"action", "told", "changes"}


class Allowance(NamedTuple):
    """How large a file may be."""

    unpacked: int | None  # bytes
    record: Size  # one action or document
    documents: Size  # all of them, which an import holds at once


UPLOADED = Allowance(limits.CAMPAIGN_FILE_UNPACKED, RECORD, Size(16 * limits.MIB, 800_000))
FROM_THE_HOST = Allowance(None, Size(sys.maxsize, sys.maxsize), Size(sys.maxsize, sys.maxsize))


@dataclass
class PackedLog:
    """Entries as compressed pages of JSON, which take a small fraction of the room."""

    pages: list[bytes] = field(default_factory=list)
    length: int = 0
    last_number: int = 0  # of its public actions

    def __len__(self) -> int:
        return self.length

    def newest_first(self) -> Iterator[Entry]:
        for page in reversed(self.pages):
            yield from map(Entry.model_validate_json, reversed(zlib.decompress(page).splitlines()))

    def __iter__(self) -> Iterator[bytes]:
        for page in self.pages:
            yield from zlib.decompress(page).splitlines()


@dataclass(frozen=True)
class Archive:
    """A campaign file whose parts are each valid and refer to nothing that is missing."""

    campaign: Campaign
    people: dict[int, int | None]
    documents: dict[Key, Document]  # the unfinished ones
    log: Iterable[bytes]  # each entry's JSON, oldest first
    last_number: int
    finished: dict[Key, Stored] = field(default_factory=dict)

    def users(self) -> list[int]:
        """Its Discord ids, those with a warband first."""
        owners = {each.player for each in self.documents.values() if isinstance(each, Warband)}
        players = sorted(self.people, key=lambda player: player not in owners)
        return [user for player in players if (user := self.people[player])]


@dataclass
class _Documents:
    """Kept as text until the file has passed: dropping them parsed would hold up the bot."""

    stored: dict[Key, Stored] = field(default_factory=dict)
    needed_by: dict[Key, Key] = field(default_factory=dict)

    def document(self, key: Key) -> str | None:
        return self.stored[key].body if key in self.stored else None

    def documents(self) -> Iterator[tuple[Key, str]]:
        for key in sorted(self.stored):
            yield key, self.stored[key].body

    def add_records(self, log: PackedLog) -> None:
        """Work out the records, which a file of format 1 lacks."""
        for key, stored in records_from(self, log.newest_first()).items():
            # An edited log can tell of a warband that the file lacks.
            if references(_parsed(key, stored)) <= self.stored.keys():
                self.stored[key] = stored


def _parsed(key: Key, stored: Stored) -> Document:
    return Document.tagged(key.tag).model_validate_json(stored.body)


def read_archive(data: bytes | IO[bytes], allowance: Allowance = UPLOADED) -> Archive:
    """Read an export of any release, gzipped or not. Raises Refusal with the cause."""
    file = BytesIO(data) if isinstance(data, bytes) else data
    parts = _parts(JsonStream(file, allowance.unpacked, allowance.record), allowance)
    people, documents, log = parts["people"], parts["documents"], parts["log"]
    if Key(Campaign.tag, 0) not in documents.stored:
        raise damaged("it holds no campaign")
    if sum(tag == Alarm.tag for tag, _ in documents.stored) > MOST_ALARMS:
        raise damaged(f"it sets more than {MOST_ALARMS} deadlines")
    known = {*documents.stored, *(Key(PLAYER, each) for each in people)}
    for key, by in documents.needed_by.items():
        if key not in known:
            raise damaged(f"{_called(by)} refers to {_called(key)}, which is missing")
    if parts["format"] == 1:
        documents.add_records(log)
    stored = documents.stored.items()
    finished = {key: each for key, each in stored if each.archived}
    unfinished = {key: _parsed(key, each) for key, each in stored if not each.archived}
    campaign = cast("Campaign", unfinished[Key(Campaign.tag, 0)])
    return Archive(campaign, people, unfinished, log, log.last_number, finished)


def _called(key: Key) -> str:
    return f"{key.tag} {key.id}" if key.id else key.tag


def _parts(stream: JsonStream, allowance: Allowance) -> dict[str, Any]:
    readers: dict[str, Callable[[], object]] = {
        "format": lambda: _version(stream.value()),
        "program": lambda: stream.value() == PROGRAM,
        "people": lambda: _people(stream.value()),
        "documents": lambda: _documents(stream.items("documents"), allowance.documents),
        "log": lambda: _log(stream.items("log"), allowance.record),
    }
    parts: dict[str, Any] = {}
    for key in stream.keys():  # noqa: SIM118  (it is no dict)
        if key in parts:
            raise damaged(f"its part “{key}” is there twice")
        if key in readers:
            parts[key] = readers[key]()
        else:
            stream.skip()
    if not parts.get("program"):
        raise not_ours()
    if not parts.get("format"):
        raise damaged("its format is not a version number")
    for part in readers:
        if part not in parts:
            raise damaged(f"its part “{part}” is missing")
    return parts


def _version(written: object) -> int | None:
    if type(written) is not int or written < 1:
        return None
    if written > FORMAT:
        raise Refusal(
            f"That file is from a newer Cometfall (format {written}; this one reads {FORMAT}). "
            "Ask the bot's host to upgrade."
        )
    return written


@contextmanager
def _reading(part: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        if error.error_count() > limits.FAULTS:
            raise damaged(f"{part} has {error.error_count():,} faults") from None
        problem = error.errors()[0]
        place, cause = ".".join(map(str, problem["loc"])), problem["msg"]
        if problem["type"] == "extra_forbidden" or "unknown kind" in cause:
            cause = "unknown here, and perhaps from a newer Cometfall"
        raise damaged(f"{part}, at {place or 'its start'}: {cause}") from None
    except (ValueError, OverflowError, Refusal) as error:
        raise damaged(f"{part}: {str(error).rstrip('.')}") from None


@_reading("its people")
def _people(written: object) -> dict[int, int | None]:
    people = _PEOPLE.validate_python(written)
    users = [user for user in people.values() if user is not None]
    if len(people) > MOST_PEOPLE:
        raise ValueError(f"the limit is {MOST_PEOPLE}")
    if not (all(0 < each < LARGEST for each in people) and all(0 < id < 2**63 for id in users)):
        raise ValueError("an id is out of range")
    if len(set(users)) < len(users):
        raise ValueError("somebody is listed twice")
    return people


def _documents(records: Iterable[Any], most: Size) -> _Documents:
    read, size, values = _Documents(), 0, 0
    for place, record in enumerate(records, 1):
        tag = str(record.get("tag")) if isinstance(record, dict) else "untagged"
        with _reading(f"document {place} ({tag[:40]})"):
            document = _kind(tag).model_validate(record.get("data"))
            require_in_range(document)
            key, stored = Key(document.tag, document.id), document.stored()
            if key in read.stored:
                raise ValueError("it is there twice")
        size, values = size + sys.getsizeof(stored.body), values + values_in(stored.body)
        most.require(size, values, "all documents together")
        read.stored[key] = stored
        for needed in sorted(references(document)):
            read.needed_by.setdefault(needed, key)
    return read


def _kind(tag: str) -> type[Document]:
    if tag not in Document.registry:
        raise ValueError("that kind is unknown here, and perhaps from a newer Cometfall")
    if is_sealed(tag) and tag != PendingImport.tag:  # one that waits for a GM is exported
        raise ValueError("it is sealed, and no export holds such a thing")
    return Document.tagged(tag)


def _log(records: Iterable[Any], most: Size) -> PackedLog:
    log = PackedLog()

    def lines() -> Iterator[bytes]:
        for record in records:
            log.length += 1
            most.require(0, _values_within(record), "one action or document")
            with _reading(f"log entry {log.length}"):
                entry = _entry(record)
                if entry.number is not None and entry.number <= log.last_number:
                    raise ValueError("its number is out of order")
                log.last_number = entry.number or log.last_number
                yield to_json(entry)

    log.pages = [zlib.compress(b"\n".join(batch), 1) for batch in in_batches(lines())]
    return log


def _values_within(record: Any) -> int:
    """The values of an entry's documents in format 1, where each is JSON inside a string."""
    changes = record.get("changes") if isinstance(record, dict) else None
    return sum(
        max((values_in(body) for body in change.values() if isinstance(body, str)), default=0)
        for change in (changes if isinstance(changes, list) else ())
        if isinstance(change, dict)
    )


def _entry(record: Any) -> Entry:
    if not (isinstance(record, dict) and record.keys() >= _ENTRY):
        raise ValueError("it is not a whole action")
    entry = upgraded_entry(record)
    require_small_numbers([entry.number, entry.chapter, *(each.id for each in entry.changes)])
    for change in entry.changes:
        _check_change(change)
    return entry


def _check_change(change: Change) -> None:
    """Check a whole document now. A part of one is checked by the undo that would store it."""
    _kind(change.tag)
    if all(delta.path for delta in change.diff):
        return
    [(_, old, new), *others] = change.diff
    if others or len(old) + len(new) != 1:
        raise ValueError("a change both makes and removes its document")
    edit = Edit(change.key, *rewind(None, change.diff))
    for document in filter(None, (edit.before, edit.after)):
        require_in_range(document)
