import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.database import Database, insert
from bot.errors import CannotStart
from bot.migrate import migrate, migrations
from rules.engine import StoreError

FIRST = "CREATE TABLE bands (name TEXT UNIQUE); INSERT INTO bands VALUES ('Gang');"
SECOND = "ALTER TABLE bands ADD gold INTEGER DEFAULT 500;"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cometfall.db"


@pytest.fixture
async def database(path):
    database = Database(path)
    await database.open()
    yield database
    await database.close()


def upgrade(path, *scripts):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        migrate(db, path, list(scripts))


def rows(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def test_an_upgrade_keeps_the_old_database_and_applies_only_what_is_missing(path):
    upgrade(path, FIRST)
    assert list(path.parent.iterdir()) == [path]

    upgrade(path, FIRST, SECOND)

    backup = path.with_name("cometfall.db.v1.bak")
    assert rows(path, "SELECT * FROM bands") == [("Gang", 500)]
    assert rows(backup, "SELECT * FROM bands") == [("Gang",)]
    assert [rows(each, "PRAGMA user_version") for each in (backup, path)] == [[(1,)], [(2,)]]


def test_the_database_kept_for_going_back_does_not_claim_that_commands_are_synced(path):
    old = f"{migrations()[0]} INSERT INTO settings VALUES ('tree', 'digest'), ('other', 'kept');"
    upgrade(path, old)

    upgrade(path, old, FIRST)

    backup = path.with_name("cometfall.db.v1.bak")
    assert rows(backup, "SELECT * FROM settings") == [("other", "kept")]


def test_an_upgrade_that_fails_part_way_leaves_the_database_as_it_was(path):
    upgrade(path, FIRST)
    with pytest.raises(CannotStart, match=r"UNIQUE.*\nIt is unchanged"):
        upgrade(path, FIRST, SECOND, "INSERT INTO bands VALUES ('Gang', 1);")
    assert rows(path, "SELECT * FROM bands") == [("Gang",)]
    assert rows(path, "PRAGMA user_version") == [(1,)]


async def test_a_database_from_a_newer_version_is_refused_untouched(path):
    upgrade(path, *migrations(), FIRST)
    before = path.read_bytes()
    with pytest.raises(CannotStart, match="from a newer Cometfall"):
        await Database(path).open()
    assert path.read_bytes() == before


async def test_a_file_that_is_not_ours_is_refused(path):
    rows(path, "CREATE TABLE recipes (name)")
    with pytest.raises(CannotStart, match="some other program's database"):
        await Database(path).open()
    path.write_text("Dear diary, " * 100)
    with pytest.raises(CannotStart, match="not a database"):
        await Database(path).open()


async def test_a_second_bot_is_refused_until_the_first_has_stopped(database, path):
    with pytest.raises(CannotStart, match="already using"):
        await Database(path).open()
    await database.close()
    second = Database(path)
    await second.open()
    await second.close()


async def test_every_commit_reaches_the_disk(database):
    assert await database.rows("PRAGMA journal_mode") == [("wal",)]
    assert await database.rows("PRAGMA synchronous") == [(2,)]  # FULL


def note(names, db):
    insert(db, "INSERT INTO settings VALUES {}", [(name, "x" * 100) for name in names])


async def test_waiting_writes_share_one_commit(database):
    statements = []
    await database.read(lambda db: db.set_trace_callback(statements.append))
    await asyncio.gather(*(database.write_in_bulk(note, str(n)) for n in range(250)))
    assert statements.count("COMMIT") == 1
    assert await database.rows("SELECT count(*) FROM settings") == [(250,)]


async def test_a_write_that_fails_takes_no_other_with_it(database):
    def half_done(db):
        note(["half"], db)
        raise ZeroDivisionError

    first, twin, broken, last = await asyncio.gather(
        *(database.write_in_bulk(note, name) for name in "aa"),
        database.write(half_done),
        database.write_in_bulk(note, "b"),
        return_exceptions=True,
    )

    assert (first, type(twin), type(broken), last) == (None, StoreError, ZeroDivisionError, None)
    assert await database.rows("SELECT name FROM settings ORDER BY name") == [("a",), ("b",)]


async def test_a_full_disk_is_named_and_stores_nothing(database):
    await database.rows("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match=r"database is full\."):
        await database.write(lambda db: note(map(str, range(999)), db))
    assert await database.rows("SELECT * FROM settings") == []


async def test_a_select_neither_waits_for_a_commit_nor_sees_half_of_it(database):
    begun, finish = threading.Event(), threading.Event()

    def slow(db):
        note(["half"], db)
        begun.set()
        finish.wait(10)

    write = asyncio.create_task(database.write(slow))
    await asyncio.to_thread(begun.wait, 10)
    assert await database.rows("SELECT name FROM settings") == []
    finish.set()
    await write
    assert await database.rows("SELECT name FROM settings") == [("half",)]


async def test_an_old_sqlite_is_named_before_anything_is_written(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CannotStart, match=r"needs SQLite 3\.35"):
        await Database(path).open()
    assert not path.exists()
