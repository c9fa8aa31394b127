"""Taking the whole campaign away as one file."""

import gzip
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pydantic import Field
from pydantic_core import to_json

from rules.archive.censor import censored, is_sealed
from rules.archive.summary import summary_of
from rules.core import Command, Document, Draft, Event, Refusal, Route, limits, rule
from rules.core.document import Key
from rules.core.needs import History, Scan
from rules.rosters.importing import PendingImport, awaiting_approval

PROGRAM = "cometfall"
FORMAT = 2
UPLOAD = limits.CAMPAIGN_FILE - 64 * 1024  # Discord counts the rest of the request too
PAGE = 256 * 1024  # bytes of a file that are compressed at a time


class Export(Command):
    tag = "archive.export"
    heavy = True
    queued = True
    after_end = True


class Exported(Event):
    tag = "archive.exported"
    route = Route.POST
    final = "an export"

    gm: int


class CampaignFile(Event):
    tag = "archive.campaign_file"

    campaign: str
    name: str
    data: bytes = Field(repr=False)  # `asyncio.run` takes the repr of its result, at any size
    actions: int
    left_out: int  # the oldest actions, if the file could not hold them
    id: int = 0  # the campaign's, by which the host exports it


class Page(NamedTuple):
    """A stretch of the file as a gzip member. Members that are joined make one gzip file."""

    packed: bytes
    size: int  # unpacked
    records: int = 0

    @classmethod
    def of(cls, text: bytes, records: int = 0) -> "Page":
        return cls(gzip.compress(text, compresslevel=6, mtime=0), len(text), records)


@rule
def export(draft: Draft, command: Export) -> None:
    draft.require_gm("export the campaign")
    draft.handouts.append(campaign_file(draft, whole=False))
    draft.announce(Exported(gm=draft.sender))


def campaign_file(draft: Draft, *, whole: bool) -> CampaignFile:
    """The campaign as one file. Unless `whole`, it has only the actions that fit an upload."""
    unsealed = frozenset(Key(PendingImport.tag, id) for id in awaiting_approval(draft))
    documents = draft.fetch(Scan(_document_pages, (whole, unsealed)))
    newest_first, actions = draft.fetch(Scan(_log_pages, (whole,)))
    start = [Page.of(_head(draft)), *documents, Page.of(b'\n  ],\n  "log": [')]
    end = Page.of(b"\n  ]\n}\n")
    log = newest_first[::-1]
    while not (whole or _fits([*start, *log, end])):
        if not log:
            raise Refusal(
                "This campaign is too large for an upload. The bot's host can get it with "
                f"`cometfall export {draft.occasion.shelf.campaign}`."
            )
        del log[0]
    pages = [*start, *log, end]
    suffix, data = ".json.gz", b"".join(page.packed for page in pages)
    if sum(page.size for page in pages) <= UPLOAD:
        suffix, data = ".json", gzip.decompress(data)
    kept = sum(page.records for page in log)
    return CampaignFile(
        id=draft.occasion.shelf.campaign,
        campaign=draft.charter.name,
        name=f"{file_stem(draft)}-chapter-{draft.charter.chapter}{suffix}",
        data=data,
        actions=kept,
        left_out=actions - kept,
    )


def file_stem(draft: Draft) -> str:
    """The campaign's name in letters that Discord leaves alone in a file's name."""
    plain = unicodedata.normalize("NFKD", draft.charter.name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower())) or "campaign"


def _head(draft: Draft) -> bytes:
    """The start of the file, laid out for people to read. After it comes a record a line."""
    head = {
        "format": FORMAT,
        "program": PROGRAM,
        "exported_at": draft.now,
        "summary": summary_of(draft),
        # As text, because many JSON readers round a number of this size.
        "people": {player: user and str(user) for player, user in draft.people.items()},
    }
    return to_json(head, indent=2).removesuffix(b"\n}") + b',\n  "documents": ['


def _document_pages(history: History, whole: bool, unsealed: frozenset[Key]) -> list[Page]:
    records = (
        to_json({"tag": tag, "data": Document.tagged(tag).model_validate_json(body)})
        for (tag, id), body in history.documents()
        if not is_sealed(tag) or (tag, id) in unsealed
    )
    lines = (b"," * bool(place) + b"\n    " + each for place, each in enumerate(records))
    pages: list[Page] = []
    for batch in in_batches(lines):
        pages.append(Page.of(b"".join(batch)))
        if not (whole or _fits(pages)):
            break  # the export will be refused
    return pages


def _log_pages(history: History, whole: bool) -> tuple[list[Page], int]:
    """Newest first, as far back as could be of use, and how many actions there are in all."""
    records = map(to_json, censored(history.entries()))
    lines = (b"\n    " + each + b"," * bool(place) for place, each in enumerate(records))
    pages: list[Page] = []
    actions = 0
    for batch in in_batches(lines):
        actions += len(batch)
        if whole or _fits(pages):
            pages.append(Page.of(b"".join(reversed(batch)), len(batch)))
    return pages, actions


def in_batches(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    """The lines in order, about a page at a time."""
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        size += len(line)
        if size >= PAGE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _fits(pages: list[Page]) -> bool:
    """Whether they can be uploaded, and imported again."""
    packed, size = sum(len(page.packed) for page in pages), sum(page.size for page in pages)
    return packed <= UPLOAD and size <= limits.CAMPAIGN_FILE_UNPACKED
