"""The steps of a migration that SQL cannot do. A script names one with `-- python: name`.

They run after all of the scripts, in the same transaction, so they meet the newest schema and use
the present models. Each must work in pages: a database can be far larger than memory.
"""

import sqlite3
from collections.abc import Callable

from orjson import loads

from bot.history import SqliteHistory, game_of, log_rows, packed
from rules.archive.recording import records_from
from rules.core import Refusal
from rules.core.log import upgraded_entry
from rules.core.packages import load_packages

load_packages("rules")  # a log can hold any kind of document and event


def shorten_log(db: sqlite3.Connection) -> None:
    """Replace each entry's whole documents by their differences, and note its game."""
    for position, written in log_rows(db, "true"):
        try:
            entry = upgraded_entry(loads(written))
        except (ValueError, Refusal) as error:
            cause = str(error).splitlines()[0]
            raise sqlite3.DataError(f"row {position} of its log is damaged ({cause})") from error
        values = packed(entry.model_dump_json()), game_of(entry), position
        db.execute("UPDATE log SET entry = ?, game = ? WHERE position = ?", values)


def work_out_records(db: sqlite3.Connection) -> None:
    """Give each campaign the results, careers and graves that its battles and its log tell of."""
    for (campaign,) in db.execute("SELECT id FROM campaigns").fetchall():
        history = SqliteHistory(db, campaign)
        for key, each in records_from(history, history.entries()).items():
            row = campaign, *key, each.archived, each.due, "\n".join(each.labels), each.body
            db.execute("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?)", row)


STEPS: dict[str, Callable[[sqlite3.Connection], None]] = {
    "shorten_log": shorten_log,
    "work_out_records": work_out_records,
}
