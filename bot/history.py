"""The log's rows, and reading them in pages."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from rules.core.document import Key
from rules.core.live import live_of
from rules.core.log import Entry

PLAIN_BYTES = 1200  # three such rows fill one of SQLite's pages; a longer entry is compressed
PAGE_ROWS = 200
PAGE_BYTES = 256 * 1024

# What most entries say, as zlib's preset dictionary. Stored rows need it: never change a byte.
_COMMON = (
    b'"name":"","kind":"hero","henchmen","type":"","count":1,"experience":0,"equipment":[],'
    b'"skills":[],"notes":[],"traits":[],"stash","wyrdstone","warriors","battle":{"id":1,'
    b'"scenario":"","status":"","winners":[],"sides":[{"warband":1,"rating":0,"models":0,'
    b'{"tag":"purse","id":1,"diff":[[["gold"],[0],[0]]]},{"audience":"warband:1","amount":0,'
    b'"balance":0,"reason":"","rolls":[{"purpose":"","sides":6,"faces":[1],"typed":false}],'
    b'{"tag":"postbattle_question","id":1,"diff":[[[],[{"id":1,"warband":1,"decider":1,'
    b'"sequence":1,"question":{"tag":"","data":{"warrior":null,"event":{"tag":"postbattle.played",'
    b'"data":{"warband":1,"name":"","player":1,"game":" against ","what":"exploration",'
    b'"report":{"results":[],"rolls":[],"questions":[]},"offers":[{"label":"","command":'
    b'{"tag":"postbattle.choose","data":{"question":1,"key":""}}}],"next_game":"",'
    b'"final_rating":null,"other_choices":null,"still_asked":[],"sequence":1}}}],"rolls":[],'
    b'"changes":[{"tag":"warband","id":1,"diff":[[["warriors",1,"experience"],[0],[1]]]},'
    b'{"tag":"postbattle","id":1,"diff":[[["left",0],[],[]]]}],"sealed":false}'
    b'{"action":"1","number":1,"command":"","chapter":1,"at":"2027-01-01T00:00:00Z","sender":1,'
    b'"player":1,"told":[{"audience":"everyone","event":{"tag":"'
)


def packed(entry: str) -> str | bytes:
    """An entry's JSON as the log's table holds it."""
    data = entry.encode()
    if len(data) <= PLAIN_BYTES:
        return entry
    packer = zlib.compressobj(zdict=_COMMON)
    return packer.compress(data) + packer.flush()


def unpacked(entry: str | bytes) -> str:
    if isinstance(entry, str):
        return entry
    return zlib.decompressobj(zdict=_COMMON).decompress(entry).decode()


def game_of(entry: Entry) -> str | None:
    live = live_of(entry)
    return live.game if live else None


def event_mark(tag: str) -> str:
    """Text that an entry's JSON holds only if it told such an event."""
    return f'"event":{{"tag":"{tag}"'


def log_rows(db: sqlite3.Connection, where: str, *values: object) -> Iterator[tuple[int, str]]:
    """Each entry's position and JSON, newest first. No cursor stays open between pages."""
    sql = f"SELECT position, entry FROM log WHERE {where} AND position < ? ORDER BY position DESC"
    below = 2**63 - 1
    while page := _page(db.execute(sql, (*values, below))):
        yield from ((position, unpacked(entry)) for position, entry in page)
        below = page[-1][0]


def _page(cursor: sqlite3.Cursor) -> list[Any]:
    """The first few rows, whose last column is the one that may be large."""
    rows, size = [], 0
    with closing(cursor):
        for row in cursor:
            rows.append(row)
            size += len(row[-1])
            if len(rows) == PAGE_ROWS or size > PAGE_BYTES:
                break
    return rows


class SqliteHistory:
    def __init__(self, db: sqlite3.Connection, campaign: int) -> None:
        self._db = db
        self._campaign = campaign

    def entries(self, event: str | None = None) -> Iterator[Entry]:
        for _, entry in log_rows(self._db, "campaign = ?", self._campaign):
            if event is None or event_mark(event) in entry:
                yield Entry.model_validate_json(entry)

    def action(self, number: int) -> Entry | None:
        rows = log_rows(self._db, "campaign = ? AND number = ?", self._campaign, number)
        return next((Entry.model_validate_json(entry) for _, entry in rows), None)

    def document(self, key: Key) -> str | None:
        sql = "SELECT body FROM documents WHERE campaign = ? AND tag = ? AND id = ?"
        rows = self._db.execute(sql, (self._campaign, *key)).fetchall()
        return rows[0][0] if rows else None

    def documents(self) -> Iterator[tuple[Key, str]]:
        sql = (
            "SELECT tag, id, body FROM documents"
            " WHERE campaign = ? AND (tag, id) > (?, ?) ORDER BY tag, id"
        )
        last = Key("", 0)
        while page := _page(self._db.execute(sql, (self._campaign, *last))):
            yield from ((Key(tag, id), body) for tag, id, body in page)
            last = Key(*page[-1][:2])
