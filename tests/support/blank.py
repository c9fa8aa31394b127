"""An empty database, migrated once and then copied, which spares each test the disk's syncs."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.migrate import migrate, migrations


@cache
def _blank():
    with TemporaryDirectory() as folder:
        path = Path(folder, "blank.db")
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            migrate(db, path, migrations())
            db.execute("PRAGMA journal_mode = WAL")
        return path.read_bytes()


def blank_unless_there(path):
    if not path.exists():
        path.write_bytes(_blank())
    return path
