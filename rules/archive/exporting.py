"""Taking the whole campaign away as one file."""

import gzip
import re
import unicodedata
from collections.abc import Mapping, Sequence

from pydantic_core import to_json

from rules.archive.censor import censored, is_sealed
from rules.archive.summary import summary_of
from rules.core import Command, Document, Draft, Event, Refusal, Route, limits, rule
from rules.core.document import Key
from rules.core.log import Entry
from rules.core.needs import AllArchived, RawLog

PROGRAM = "cometfall"
FORMAT = 1
UPLOAD = limits.CAMPAIGN_FILE - 64 * 1024  # Discord counts the rest of the request too


class Export(Command):
    tag = "archive.export"
    heavy = True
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
    data: bytes
    actions: int
    left_out: int  # the oldest actions, if the file could not hold them


@rule
def export(draft: Draft, command: Export) -> None:
    draft.require_gm("export the campaign")
    # Whatever has to be fetched comes first, because each fetch starts the rule again.
    summary = summary_of(draft)
    stored = draft.fetch(AllArchived())
    written = draft.fetch(RawLog())
    cached = draft.occasion.shelf.documents
    stored = stored | {Key(tag, id): each for tag in cached for id, each in cached[tag].items()}
    head = {
        "format": FORMAT,
        "program": PROGRAM,
        "exported_at": draft.now,
        "summary": summary,
        # As text, because many JSON readers round a number of this size.
        "people": {player: user and str(user) for player, user in draft.people.items()},
    }
    documents_json = [
        to_json({"tag": tag, "data": Document.tagged(tag).model_validate_json(each.body)})
        for (tag, _), each in sorted(stored.items())
        if not is_sealed(tag)
    ]
    entries = censored(map(Entry.model_validate_json, reversed(written)))
    kept = log = [to_json(entry) for entry in entries][::-1]
    while (packed := _packed(_written(head, documents=documents_json, log=kept))) is None:
        if not kept:
            raise Refusal("This campaign is too large for a file. Ask the bot's host for a backup.")
        kept = kept[len(kept) // 4 + 1 :]
    suffix, data = packed
    draft.handouts.append(
        CampaignFile(
            campaign=draft.campaign.name,
            name=f"{file_stem(draft)}-chapter-{draft.campaign.chapter}{suffix}",
            data=data,
            actions=len(kept),
            left_out=len(log) - len(kept),
        )
    )
    draft.announce(Exported(gm=draft.sender))


def file_stem(draft: Draft) -> str:
    """The campaign's name in letters that Discord leaves alone in a file's name."""
    plain = unicodedata.normalize("NFKD", draft.campaign.name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower())) or "campaign"


def _written(head: Mapping[str, object], **records: Sequence[bytes]) -> bytes:
    """One JSON object: the head laid out for people to read, then a record a line."""
    parts = [to_json(head, indent=2).removesuffix(b"\n}")]
    for name, lines in records.items():
        parts.append(b',\n  "%b": [' % name.encode())
        for place, line in enumerate(lines):
            parts += b",\n    " if place else b"\n    ", line
        parts.append(b"\n  ]")
    return b"".join([*parts, b"\n}\n"])  # in one go, since each copy of a long log is large


def _packed(data: bytes) -> tuple[str, bytes] | None:
    """A suffix and a content that can be uploaded, and imported again."""
    if len(data) <= UPLOAD:
        return ".json", data
    if len(data) > limits.CAMPAIGN_FILE_UNPACKED:
        return None
    packed = gzip.compress(data, compresslevel=6)
    return (".json.gz", packed) if len(packed) <= UPLOAD else None
