"""The migration of a released database to a log of changes."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.errors import CannotStart
from bot.history import SqliteHistory
from bot.migrate import migrate, migrations
from rules.archive.edits import Rewinder
from rules.core import Document

ROOT = Path(__file__).parents[2]
KILLED_HALF_WAY = """
import itertools, os, pathlib, sqlite3, sys
from bot import migrate, upgrades

rows, pack = itertools.count(), upgrades.packed
upgrades.packed = lambda entry: pack(entry) if next(rows) < 150 else os._exit(9)
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("PRAGMA cache_size = 5")  # so that rewritten pages have reached the disk
migrate.migrate(db, pathlib.Path(sys.argv[1]), migrate.migrations())
"""


def released(tmp_path, release="1.1"):
    return Path(shutil.copy(ROOT / "tests/fixtures" / f"release-{release}.db", tmp_path / "old.db"))


def upgrade(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        migrate(db, path, migrations())


def log_of(path, campaign=1):
    with closing(sqlite3.connect(path)) as db:
        sql = "SELECT entry FROM log WHERE campaign = ? ORDER BY position DESC"
        return [entry for (entry,) in db.execute(sql, (campaign,))]


@pytest.mark.parametrize("release", ["1.0", "1.1"])
@pytest.mark.parametrize("campaign", [1, 2])
def test_every_document_that_the_old_log_held_can_be_worked_back(tmp_path, release, campaign):
    path = released(tmp_path, release)
    old, size = log_of(path, campaign), path.stat().st_size

    upgrade(path)

    with closing(sqlite3.connect(path)) as db:
        history = SqliteHistory(db, campaign)
        rewinder = Rewinder(history)
        for written, entry in zip(old, history.entries(), strict=True):
            for then, change in zip(json.loads(written)["changes"], entry.changes, strict=True):
                kind = Document.tagged(change.tag)
                assert [each and kind.model_validate(each) for each in rewinder.back(change)] == [
                    each and kind.model_validate_json(each)
                    for each in (then["before"], then["after"])
                ]
    assert path.stat().st_size < size * 0.6


def test_a_kill_in_mid_migration_loses_nothing(tmp_path):
    path = released(tmp_path)
    old = log_of(path)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    killed = subprocess.run([sys.executable, "-c", KILLED_HALF_WAY, path], env=environment)
    assert killed.returncode == 9 and log_of(path) == old

    upgrade(path)

    assert log_of(path.with_name("old.db.v2.bak")) == old
    with closing(sqlite3.connect(path)) as db:
        assert len(list(SqliteHistory(db, 1).entries())) == len(old)


def test_a_damaged_entry_is_named_and_nothing_is_changed(tmp_path):
    path = released(tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE log SET entry = '{' WHERE position = 2")
    old = log_of(path)
    with pytest.raises(CannotStart, match="row 2 of its log is damaged"):
        upgrade(path)
    assert log_of(path) == old
