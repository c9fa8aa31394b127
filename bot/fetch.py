"""The SQL behind each of the rules' needs."""

import json
import sqlite3
from functools import singledispatch
from typing import Any

from bot.history import SqliteHistory, event_mark, unpacked
from rules.core.document import Loaded, Stored
from rules.core.log import Entry
from rules.core.needs import Archived, Listing, LogEntries, Newest, Scan, ServerCampaigns


@singledispatch
def answer(need: object, campaign: int, db: sqlite3.Connection) -> Any:
    raise TypeError(f"The store cannot answer {need!r}")


@answer.register
def _archived(need: Archived, campaign: int, db: sqlite3.Connection) -> dict[int, Stored]:
    where, values = _narrowed(
        {
            "campaign = ?": campaign,
            "tag = ?": need.tag,
            "id = ?": need.id,
            "id IN (SELECT value FROM json_each(?))": None
            if need.ids is None
            else json.dumps(need.ids),
            "archived AND labels IN (SELECT value FROM json_each(?))": (
                None if need.labelled is None else json.dumps(need.labelled)
            ),
            "instr(char(10) || labels || char(10), ?)": need.label and f"\n{need.label}\n",
        }
    )
    sql = f"SELECT id, body, labels, archived, due FROM documents WHERE {where} AND +archived"
    return {id: stored(*columns) for id, *columns in db.execute(sql, values).fetchall()}


@answer.register
def _newest(need: Newest, campaign: int, db: sqlite3.Connection) -> list[Stored]:
    where, values = _narrowed(
        {"campaign = ?": campaign, "tag = ?": need.tag, "labels = ?": need.label}
    )
    rows = db.execute(
        f"SELECT body, labels, archived, due FROM documents WHERE {where} AND archived"
        " ORDER BY id DESC LIMIT ? OFFSET ?",
        [*values, need.limit, need.skip],
    )
    return [stored(*columns) for columns in rows.fetchall()]


@answer.register
def _log_entries(need: LogEntries, campaign: int, db: sqlite3.Connection) -> list[Entry]:
    where, values = _narrowed(
        {
            "campaign = ?": campaign,
            "chapter = ?": need.chapter,
            "game = ?": need.game,
            "number >= ?": need.from_number,
            "instr(unpacked(entry), ?)": need.event and event_mark(need.event),
        }
    )
    if need.event:
        db.create_function("unpacked", 1, unpacked)
    if need.audiences is not None:
        where += f" AND ({' OR '.join(['instr(audiences, ?)'] * len(need.audiences))})"
        values += [f" {audience} " for audience in need.audiences]
    rows = db.execute(
        f"SELECT entry FROM log WHERE {where} ORDER BY position DESC LIMIT ? OFFSET ?",
        [*values, -1 if need.limit is None else need.limit, need.skip],
    ).fetchall()
    return [Entry.model_validate_json(unpacked(entry)) for (entry,) in rows]


@answer.register(Scan)
def _scan(need: Scan[object], campaign: int, db: sqlite3.Connection) -> object:
    return need.read(SqliteHistory(db, campaign), *need.arguments)


@answer.register
def _server_campaigns(
    need: ServerCampaigns, campaign: int, db: sqlite3.Connection
) -> list[Listing]:
    return listings("server = ?", need.server, db)


def listings(where: str, value: int, db: sqlite3.Connection) -> list[Listing]:
    sql = f"SELECT id, name, server, channel, ended FROM campaigns WHERE {where} ORDER BY id"
    return [Listing._make((*row[:4], bool(row[4]))) for row in db.execute(sql, (value,)).fetchall()]


def stored(body: str, labels: str, archived: int, due: float | None) -> Stored:
    return Loaded(body, tuple(labels.split("\n")) if labels else (), bool(archived), due)


def _narrowed(conditions: dict[str, object]) -> tuple[str, list[object]]:
    """Those conditions that have a value, as SQL and its parameters."""
    given = {condition: value for condition, value in conditions.items() if value is not None}
    return " AND ".join(given), list(given.values())
