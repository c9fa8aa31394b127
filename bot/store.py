"""Campaigns in SQLite."""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any, TypeVar

from cachetools import LRUCache

from bot.database import Database, insert
from bot.fetch import answer, listings, stored
from rules.core.campaign import Campaign
from rules.core.document import Key
from rules.core.log import Entry
from rules.core.needs import Listing, Need
from rules.core.shelf import Shelf
from rules.engine import Outcome, Repeated

T = TypeVar("T")
Row = tuple[object, ...]

CACHED_SERVERS = 5000
_TYPED_TEXT = (  # table, column, and the column that holds the campaign
    ("campaigns", "name", "id"),
    ("documents", "body", "campaign"),
    ("documents", "labels", "campaign"),
    ("log", "entry", "campaign"),
    ("outbox", "letter", "campaign"),
)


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

    def new_campaign_id(self) -> int:
        """Never that of a deleted campaign, whose buttons may still be about."""
        self._last_campaign += 1
        return self._last_campaign

    async def load(self, campaign: int) -> Shelf | None:
        return await self.database.read(partial(_load, campaign))

    async def fetch(self, campaign: int, need: Need[T]) -> T:
        result: T = await self.database.read(partial(answer, need, campaign))
        return result

    async def commit(self, outcome: Outcome) -> None:
        entry = outcome.entry
        assert entry is not None
        log = await asyncio.to_thread(_past_rows, outcome) if outcome.past else []
        log.append(_log_row(outcome.campaign_id, entry.action, entry))
        await self.database.write_in_bulk(_write, (outcome, log))
        for key, document in outcome.documents.items():
            if key.tag == Campaign.tag:
                self._servers.pop(outcome.campaign.server, None)
            if document and document.due is not None:
                self.on_alarm(document.due)

    async def delete(self, campaign: int) -> None:
        sql = "DELETE FROM campaigns WHERE id = ? RETURNING server"
        for (server,) in await self.database.write(
            lambda db: db.execute(sql, (campaign,)).fetchall()
        ):
            self._servers.pop(server, None)
        await self.database.wipe_journal()

    async def erase(self, campaign: int, user: int) -> None:
        await self.database.write(partial(_erase, campaign, user))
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


def _erase(campaign: int, user: int, db: sqlite3.Connection) -> None:
    sql = "UPDATE people SET user = NULL WHERE campaign = ? AND user = ? RETURNING player"
    for (player,) in db.execute(sql, (campaign, user)).fetchall():
        # Discord turns an @name in a typed option into the id.
        for (table, column, key), mention in product(_TYPED_TEXT, (f"<@{user}>", f"<@!{user}>")):
            db.execute(
                f"UPDATE {table} SET {column} = replace({column}, :mention, :instead)"
                f" WHERE {key} = :campaign AND instr({column}, :mention)",
                {"campaign": campaign, "mention": mention, "instead": f"former player {player}"},
            )


def _log_row(campaign: int, action: str, entry: Entry) -> Row:
    audiences = f" {' '.join({told.audience for told in entry.told})} "
    return None, campaign, action, entry.number, entry.chapter, audiences, entry.model_dump_json()


def _past_rows(outcome: Outcome) -> list[Row]:
    """An imported log. Its actions' own ids may be in this database already."""
    id = outcome.campaign_id
    return [_log_row(id, f"past-{id}-{n}", entry) for n, entry in enumerate(outcome.past)]


def _write(actions: list[tuple[Outcome, list[Row]]], db: sqlite3.Connection) -> None:
    """They are of different campaigns, so their order does not matter."""
    outcomes = [outcome for outcome, _ in actions]
    for outcome in outcomes:
        _write_rare_changes(outcome, db)
    entries = [row for _, log in actions for row in log]
    if insert(db, "INSERT INTO log VALUES {} ON CONFLICT DO NOTHING", entries) < len(entries):
        raise Repeated
    insert(
        db,
        "INSERT INTO documents VALUES {} ON CONFLICT (campaign, tag, id) DO UPDATE"
        " SET archived = excluded.archived, due = excluded.due,"
        " labels = excluded.labels, body = excluded.body",
        [
            (outcome.campaign_id, *key, new.archived, new.due, "\n".join(new.labels), new.body)
            for outcome in outcomes
            for key, new in outcome.documents.items()
            if new
        ],
    )
    insert(
        db,
        "INSERT INTO outbox (id, campaign, public, letter) VALUES {}",
        [
            (letter.id, letter.campaign, letter.is_public, letter.model_dump_json())
            for outcome in outcomes
            for letter in outcome.letters
        ],
    )


def _write_rare_changes(outcome: Outcome, db: sqlite3.Connection) -> None:
    id, campaign = outcome.campaign_id, outcome.campaign
    if (Campaign.tag, 0) in outcome.documents:
        db.execute(
            "INSERT INTO campaigns VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
            " SET name = excluded.name, channel = excluded.channel, ended = excluded.ended",
            (id, campaign.name, campaign.server, campaign.channel, campaign.ended),
        )
    for player, user in outcome.newcomers.items():
        db.execute("INSERT OR REPLACE INTO people VALUES (?, ?, ?)", (id, player, user))
    for key, document in outcome.documents.items():
        if document is None:
            db.execute(
                "DELETE FROM documents WHERE campaign = ? AND tag = ? AND id = ?", (id, *key)
            )
