"""Campaigns in SQLite."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from bot.database import Database, insert
from bot.erasure import Mentions
from bot.fetch import answer, listings, stored
from bot.history import PAGE_ROWS, game_of, packed
from rules.core.campaign import Campaign
from rules.core.document import Key, Stored
from rules.core.log import Entry, Past
from rules.core.needs import Listing, Need, Scan
from rules.core.shelf import Shelf
from rules.engine import Outcome, Repeated, StoreError

T = TypeVar("T")
Row = tuple[object, ...]

CACHED_SERVERS = 5000
NOWHERE = 0  # the server of a campaign that is half imported or half deleted

_NEW_DOCUMENTS = "INSERT INTO documents VALUES {}"
_NEW_ENTRIES = "INSERT INTO log VALUES {}"


class SqliteStore:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.on_alarm: Callable[[float], None] = lambda _: None
        """Told when a commit has set an alarm."""
        self._servers: LRUCache[int, list[Listing]] = LRUCache(CACHED_SERVERS)
        self._last_campaign = 0

    async def open(self) -> None:
        await self.database.open()
        rows = await self.database.rows("SELECT seq FROM sqlite_sequence WHERE name = 'campaigns'")
        self._last_campaign = rows[0][0] if rows else 0
        for left_over in await self.database.read(partial(listings, "server = ?", NOWHERE)):
            await self._purge(left_over.id)

    def new_campaign_id(self) -> int:
        """Never that of a deleted campaign, whose buttons may still be about."""
        self._last_campaign += 1
        return self._last_campaign

    async def load(self, campaign: int) -> Shelf | None:
        return await self.database.read(partial(_load, campaign))

    async def fetch(self, campaign: int, need: Need[T]) -> T:
        read = self.database.read_apart if isinstance(need, Scan) else self.database.read
        result: T = await read(partial(answer, need, campaign))
        return result

    async def commit(self, outcome: Outcome) -> None:
        entry = outcome.entry
        assert entry is not None
        rows = _rows_of(outcome, entry)
        try:
            if outcome.past:
                await self._write_past(outcome.campaign_id, outcome.past)
            await self.database.write_in_bulk(_write, rows)
        except Exception:
            if outcome.past:
                await self._purge(outcome.campaign_id)
            raise
        for key, document in outcome.documents.items():
            if key.tag == Campaign.tag:
                self._servers.pop(outcome.campaign.server, None)
            if document and document.due is not None:
                self.on_alarm(document.due)

    async def delete(self, campaign: int) -> None:
        for server in await self.database.write(partial(_hide, campaign)):
            self._servers.pop(server, None)
        await self._purge(campaign)
        await self.database.wipe_journal()

    async def erase(self, campaign: int, user: int) -> None:
        sql = "SELECT player FROM people WHERE campaign = ? AND user = ?"
        for (player,) in await self.database.rows(sql, campaign, user):
            mentions = Mentions(campaign, user, player)
            # The person is forgotten last, so that an erasure that was cut short can be repeated.
            for page in await self.database.read_apart(mentions.pages_of_the_log):
                await self.database.write(partial(mentions.erase_from_log, page))
            await self.database.write(mentions.erase_the_rest)
        self._servers.clear()  # a campaign's name may have mentioned them
        await self.database.wipe_journal()

    async def has_done(self, action: str) -> bool:
        return bool(await self.database.rows("SELECT 1 FROM log WHERE action = ?", action))

    async def campaigns_in(self, server: int) -> list[Listing]:
        if (found := self._servers.get(server)) is None:
            found = await self.database.read(partial(listings, "server = ?", server))
            self._servers[server] = found
        return found

    async def campaigns_of(self, user: int) -> list[Listing]:
        played = "id IN (SELECT campaign FROM people WHERE user = ?)"
        return await self.database.read(partial(listings, played, user))

    async def _write_past(self, campaign: int, past: Past) -> None:
        """Store an import's bulk in pages, out of sight until the action's own commit."""
        hidden = [(campaign, "", NOWHERE, 0, True)]
        await self.database.write(lambda db: insert(db, "INSERT INTO campaigns VALUES {}", hidden))
        documents = (_document_row(campaign, *each) for each in past.finished.items())
        # Its actions' own ids may be in this database already.
        log = (_log_row(campaign, f"past-{campaign}-{n}", each) for n, each in enumerate(past.log))
        for sql, rows in ((_NEW_DOCUMENTS, documents), (_NEW_ENTRIES, log)):
            while page := await asyncio.to_thread(list, islice(rows, PAGE_ROWS)):
                await self.database.write(partial(insert, sql=sql, rows=page))

    async def _purge(self, campaign: int) -> None:
        """Delete a hidden campaign in pages. If that fails, the next start goes on with it."""
        with suppress(StoreError):
            while not await self.database.write(partial(_delete_a_page, campaign)):
                pass


def _load(campaign: int, db: sqlite3.Connection) -> Shelf | None:
    def rows(sql: str) -> list[Any]:
        return db.execute(sql, (campaign,)).fetchall()

    shelf = Shelf(campaign, people=dict(rows("SELECT player, user FROM people WHERE campaign = ?")))
    for tag, id, *columns in rows(
        "SELECT tag, id, body, labels, archived, due FROM documents"
        " WHERE campaign = ? AND archived = 0"
    ):
        shelf.put(Key(tag, id), stored(*columns))
    for (number,) in rows(
        "SELECT number FROM log WHERE campaign = ? AND number IS NOT NULL"
        " ORDER BY position DESC LIMIT 1"
    ):
        shelf.last_number = number
    return shelf if shelf.documents else None


def _hide(campaign: int, db: sqlite3.Connection) -> list[int]:
    """Delete all by which a campaign can be found, and return its server if it had one."""
    servers = db.execute("SELECT server FROM campaigns WHERE id = ?", (campaign,)).fetchall()
    db.execute("UPDATE campaigns SET server = ?, name = '' WHERE id = ?", (NOWHERE, campaign))
    db.execute("DELETE FROM documents WHERE campaign = ? AND archived = 0", (campaign,))
    for table in ("people", "outbox", "live_cards"):
        db.execute(f"DELETE FROM {table} WHERE campaign = ?", (campaign,))
    return [server for (server,) in servers]


def _delete_a_page(campaign: int, db: sqlite3.Connection) -> bool:
    """Delete some of a hidden campaign's rows. True once the campaign is gone."""
    for table in ("log", "documents"):
        some = f"SELECT rowid FROM {table} WHERE campaign = ? LIMIT {PAGE_ROWS}"
        if db.execute(f"DELETE FROM {table} WHERE rowid IN ({some})", (campaign,)).rowcount:
            return False
    db.execute("DELETE FROM campaigns WHERE id = ?", (campaign,))
    return True


def _log_row(campaign: int, action: str, entry: Entry) -> Row:
    audiences = f" {' '.join({told.audience for told in entry.told})} "
    written = packed(entry.model_dump_json())
    return None, campaign, action, entry.number, entry.chapter, audiences, written, game_of(entry)


def _document_row(campaign: int, key: Key, document: Stored) -> Row:
    labels = "\n".join(document.labels)
    return campaign, *key, document.archived, document.due, labels, document.body


class _Rows(NamedTuple):
    """What an action writes. It is made in the event loop, so that the thread runs only SQL."""

    log: list[Row]
    campaigns: list[Row]
    people: list[Row]
    documents: list[Row]
    removed: list[Row]
    outbox: list[Row]


def _rows_of(outcome: Outcome, entry: Entry) -> _Rows:
    id, campaign = outcome.campaign_id, outcome.campaign
    rows = _Rows([_log_row(id, entry.action, entry)], [], [], [], [], [])
    if (Campaign.tag, 0) in outcome.documents:
        rows.campaigns.append(
            (id, campaign.name, campaign.server, campaign.channel, campaign.ended)
        )
    for newcomer in outcome.newcomers.items():
        rows.people.append((id, *newcomer))
    for key, document in outcome.documents.items():
        if document:
            rows.documents.append(_document_row(id, key, document))
        else:
            rows.removed.append((id, *key))
    for letter in outcome.letters:
        rows.outbox.append((letter.id, id, letter.is_public, letter.model_dump_json()))
    return rows


def _write(actions: list[_Rows], db: sqlite3.Connection) -> None:
    """Write the actions with a statement for each table. No two are of one campaign."""
    rows = _Rows(*(list(chain(*table)) for table in zip(*actions, strict=True)))
    insert(
        db,
        "INSERT INTO campaigns VALUES {} ON CONFLICT (id) DO UPDATE SET name = excluded.name,"
        " server = excluded.server, channel = excluded.channel, ended = excluded.ended",
        rows.campaigns,
    )
    if insert(db, f"{_NEW_ENTRIES} ON CONFLICT DO NOTHING", rows.log) < len(rows.log):
        raise Repeated
    insert(db, "INSERT OR REPLACE INTO people VALUES {}", rows.people)
    insert(
        db,
        f"{_NEW_DOCUMENTS} ON CONFLICT (campaign, tag, id) DO UPDATE"
        " SET archived = excluded.archived, due = excluded.due,"
        " labels = excluded.labels, body = excluded.body",
        rows.documents,
    )
    insert(
        db,
        "DELETE FROM documents WHERE rowid IN (SELECT documents.rowid FROM (VALUES {})"
        " CROSS JOIN documents ON (campaign, tag, id) = (column1, column2, column3))",
        rows.removed,
    )
    insert(db, "INSERT INTO outbox (id, campaign, public, letter) VALUES {}", rows.outbox)
