"""The SQL behind each of the rules' needs."""

import sqlite3
from functools import singledispatch
from typing import Any

from rules.core.document import Key, Stored
from rules.core.log import Entry
from rules.core.needs import AllArchived, Archived, Listing, LogEntries, RawLog, ServerCampaigns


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
            "instr(char(10) || labels || char(10), ?)": need.label and f"\n{need.label}\n",
        }
    )
    sql = f"SELECT id, body, labels, archived, due FROM documents WHERE {where} AND +archived"
    return {id: stored(*columns) for id, *columns in db.execute(sql, values).fetchall()}


@answer.register
def _log_entries(need: LogEntries, campaign: int, db: sqlite3.Connection) -> list[Entry]:
    where, values = _narrowed(
        {
            "campaign = ?": campaign,
            "chapter = ?": need.chapter,
            "number >= ?": need.from_number,
            "instr(entry, ?)": need.event and f'"event":{{"tag":"{need.event}"',
        }
    )
    if need.audiences is not None:
        where += f" AND ({' OR '.join(['instr(audiences, ?)'] * len(need.audiences))})"
        values += [f" {audience} " for audience in need.audiences]
    rows = db.execute(
        f"SELECT entry FROM log WHERE {where} ORDER BY position DESC LIMIT ? OFFSET ?",
        [*values, -1 if need.limit is None else need.limit, need.skip],
    ).fetchall()
    return [Entry.model_validate_json(entry) for (entry,) in rows]


@answer.register
def _raw_log(need: RawLog, campaign: int, db: sqlite3.Connection) -> list[str]:
    where, values = _narrowed({"campaign = ?": campaign, "number >= ?": need.from_number})
    sql = f"SELECT entry FROM log WHERE {where} ORDER BY position"
    return [entry for (entry,) in db.execute(sql, values).fetchall()]


@answer.register
def _all_archived(need: AllArchived, campaign: int, db: sqlite3.Connection) -> dict[Key, Stored]:
    sql = (
        "SELECT tag, id, body, labels, archived, due FROM documents"
        " WHERE campaign = ? AND archived = 1"
    )
    rows = db.execute(sql, (campaign,)).fetchall()
    return {Key(tag, id): stored(*columns) for tag, id, *columns in rows}


@answer.register
def _server_campaigns(
    need: ServerCampaigns, campaign: int, db: sqlite3.Connection
) -> list[Listing]:
    return listings("server = ?", need.server, db)


def listings(where: str, value: int, db: sqlite3.Connection) -> list[Listing]:
    sql = f"SELECT id, name, server, channel, ended FROM campaigns WHERE {where} ORDER BY id"
    return [Listing._make((*row[:4], bool(row[4]))) for row in db.execute(sql, (value,)).fetchall()]


def stored(body: str, labels: str, archived: int, due: float | None) -> Stored:
    return Stored(body, tuple(labels.split("\n")) if labels else (), bool(archived), due)


def _narrowed(conditions: dict[str, object]) -> tuple[str, list[object]]:
    """Those conditions that have a value, as SQL and its parameters."""
    given = {condition: value for condition, value in conditions.items() if value is not None}
    return " AND ".join(given), list(given.values())
