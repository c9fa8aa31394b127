"""Reading a campaign file, which anyone may have written."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rules.archive.censor import is_sealed
from rules.archive.exporting import FORMAT, PROGRAM
from rules.archive.integrity import PLAYER, references
from rules.core import Document, Refusal, limits
from rules.core.alarm import Alarm
from rules.core.campaign import Campaign
from rules.core.document import Key
from rules.core.log import Entry
from rules.core.names import tidy
from rules.files.trees import require_modest_json
from rules.warband import Warband

MOST_NODES = 5_000_000
MOST_PEOPLE = 1000
MOST_ALARMS = 500
# Every Discord id is larger and no number of the game reaches it. So no stored command can
# name a channel or a user, and every number fits the database.
LARGEST = 2**48
DISCORD_IDS = {"server", "channel", "gm_role"}  # a campaign's, which an import replaces

_LONG_NUMBER = re.compile("[0-9]" * len(str(LARGEST)))
_PEOPLE = TypeAdapter(dict[int, int | None])


@dataclass(frozen=True)
class Archive:
    """A campaign file whose parts are each valid and refer to nothing that is missing."""

    campaign: Campaign
    people: dict[int, int | None]
    documents: dict[Key, Document]
    log: list[bytes]  # as JSON, which takes a fraction of the room
    last_number: int

    def users(self) -> list[int]:
        """Its Discord ids, those with a warband first."""
        owners = {each.player for each in self.documents.values() if isinstance(each, Warband)}
        players = sorted(self.people, key=lambda player: player not in owners)
        return [user for player in players if (user := self.people[player])]


def damaged(cause: str) -> Refusal:
    return Refusal(f"That file is damaged: {tidy(cause)[:300]}. Make a new one with /gm export.")


def read_archive(data: bytes) -> Archive:
    top = _top(data)
    with _reading("its people"):
        people = _people(top["people"])
    documents = _documents(top["documents"])
    campaign = documents.get(Key(Campaign.tag, 0))
    if not isinstance(campaign, Campaign):
        raise damaged("it holds no campaign")
    known = {*documents, *(Key(PLAYER, player) for player in people)}
    for key, document in documents.items():
        if missing := references(document) - known:
            raise damaged(f"{_called(key)} refers to {_called(min(missing))}, which is missing")
    return Archive(campaign, people, documents, *_log(top["log"]))


def _called(key: Key) -> str:
    return f"{key.tag} {key.id}" if key.id else key.tag


def _top(data: bytes) -> dict[str, Any]:
    not_ours = Refusal("That is not a Cometfall campaign file. Attach one made by /gm export.")
    data = _unpacked(data)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise not_ours from None
    require_modest_json(text, MOST_NODES)
    if not text.lstrip().startswith("{"):
        raise not_ours
    try:
        top: dict[str, Any] = json.loads(text, object_hook=_folded_if_entry)
    except ValueError as error:
        raise damaged(f"it is cut short or is not valid JSON ({error})") from None
    version = top.get("format")
    if type(version) is int and version > FORMAT:
        raise Refusal(
            f"That file is from a newer Cometfall (format {version}; this one reads {FORMAT}). "
            "Ask the bot's host to upgrade."
        )
    if top.get("program") != PROGRAM:
        raise not_ours
    if type(version) is not int or version < 1:
        raise damaged("its format is not a version number")
    for part, shape in {"people": dict, "documents": list, "log": list}.items():
        if not isinstance(top.get(part), shape):
            raise damaged(f"its part “{part}” is missing")
    return top


def _folded_if_entry(parsed: dict[str, Any]) -> object:
    """A long log is never held as objects. Being Python, this also lets other threads run."""
    is_entry = {"action", "told", "changes"} <= parsed.keys()
    return json.dumps(parsed, separators=(",", ":")).encode() if is_entry else parsed


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        with gzip.GzipFile(fileobj=BytesIO(data)) as packed:
            # Measured first, so that a bomb costs no memory.
            packed.seek(limits.CAMPAIGN_FILE_UNPACKED)
            if packed.read(1):
                most = limits.CAMPAIGN_FILE_UNPACKED // limits.MIB
                raise Refusal(f"That file is too large: the limit is {most} MiB unpacked.")
            packed.seek(0)
            return packed.read()
    except (OSError, EOFError, zlib.error) as error:
        raise damaged(f"it cannot be unpacked ({error})") from None


@contextmanager
def _reading(part: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]
        field, cause = ".".join(map(str, problem["loc"])), problem["msg"]
        if problem["type"] == "extra_forbidden" or "unknown kind" in cause:
            cause = "unknown here, and perhaps from a newer Cometfall"
        raise damaged(f"{part}, at {field or 'its start'}: {cause}") from None
    except (ValueError, OverflowError, Refusal) as error:
        raise damaged(f"{part}: {str(error).rstrip('.')}") from None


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


def _documents(records: list[Any]) -> dict[Key, Document]:
    documents: dict[Key, Document] = {}
    for place, record in enumerate(records, 1):
        tag = str(record.get("tag")) if isinstance(record, dict) else "untagged"
        with _reading(f"document {place} ({tag[:40]})"):
            document = _checked(_kind(tag).model_validate(record.get("data")))
            if documents.setdefault(Key(tag, document.id), document) is not document:
                raise ValueError("it is there twice")
    if sum(tag == Alarm.tag for tag, _ in documents) > MOST_ALARMS:
        raise damaged(f"it sets more than {MOST_ALARMS} deadlines")
    return documents


def _kind(tag: str) -> type[Document]:
    if tag not in Document.registry:
        raise ValueError("that kind is unknown here, and perhaps from a newer Cometfall")
    if is_sealed(tag):
        raise ValueError("it is sealed, and no export holds such a thing")
    return Document.tagged(tag)


def _checked(document: Document) -> Document:
    if (due := document.due()) and due.tzinfo is None:
        raise ValueError("its time has no zone")
    if _LONG_NUMBER.search(document.stored().body):  # storing fails for text that is not Unicode
        exempt = DISCORD_IDS if isinstance(document, Campaign) else None
        _require_in_range(document.model_dump(mode="json", exclude=exempt))
    return document


def _require_in_range(value: object) -> None:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _require_in_range(each)
    elif isinstance(value, int) and abs(value) >= LARGEST:
        raise ValueError("a number is out of range")


def _log(records: list[Any]) -> tuple[list[bytes], int]:
    """With the number of its last public action."""
    last = 0
    for place, record in enumerate(records, 1):
        with _reading(f"log entry {place}"):
            if not isinstance(record, bytes):
                raise ValueError("it is not a whole action")
            entry = Entry.model_validate_json(record)
            _require_in_range([entry.number, entry.chapter])
            if entry.number is not None and entry.number <= last:
                raise ValueError("its number is out of order")
            last = entry.number or last
            _check_changes(entry)
    return records, last


def _check_changes(entry: Entry) -> None:
    """An undo would store these, so they are held to the same standard as the documents."""
    for change in entry.changes:
        kind = _kind(change.tag)
        bodies = [body for body in (change.before, change.after) if body is not None]
        if {_checked(kind.model_validate_json(body)).id for body in bodies} != {change.id}:
            raise ValueError("a change is not of the document that it names")
