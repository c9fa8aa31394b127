"""The SQLite database, with one commit for every write that is waiting.

A job of several statements runs whole on the writing connection's own thread, so it costs one trip
there and nothing can come between its statements. A lone SELECT goes to a second connection, where
it does not wait for a commit to reach the disk.
"""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from bot.errors import CannotStart
from bot.migrate import migrate, migrations
from rules.engine import StoreError

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
BulkJob = Callable[[list[T], sqlite3.Connection], None]

OLDEST_SQLITE = (3, 35)  # for RETURNING
BUSY_SECONDS = 1.0
ROWS_AT_ONCE = 100
STATEMENTS = 24  # kept prepared; each holds on to the last rows that it wrote
_CAUSES = {
    sqlite3.SQLITE_FULL: "The disk that holds the bot's database is full.",
    sqlite3.SQLITE_IOERR: "The disk that holds the bot's database is full or failing.",
    sqlite3.SQLITE_BUSY: "Another program has locked the bot's database.",
    sqlite3.SQLITE_READONLY: "The bot's database is read-only.",
}


class _Write(NamedTuple):
    job: BulkJob[Any]
    item: Any
    done: asyncio.Future[None]


class Database:
    _connection: sqlite3.Connection
    _reader: aiosqlite.Connection

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self._thread = ThreadPoolExecutor(1, "database")
        self._opened = AsyncExitStack()
        self._waiting: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None

    async def open(self) -> None:
        _require_recent_sqlite()
        try:
            await self._connect()
        except BaseException as error:
            await self.close()
            if isinstance(error, Timeout):
                raise CannotStart(
                    f"Another Cometfall is already using {self.path}.\n"
                    "Stop that one, or give this one its own DATABASE_PATH."
                ) from None
            if isinstance(error, sqlite3.Error) and _is_the_disks_fault(error):
                raise _explained(error) from error
            if isinstance(error, OSError | sqlite3.Error):
                raise CannotStart(
                    f"Cannot open the database {self.path}: {error}.\nCheck DATABASE_PATH."
                ) from None
            raise

    async def close(self) -> None:
        if self._writer:
            await self._writer
        await self._opened.aclose()

    async def read(self, job: Job[T]) -> T:
        """Run `job` between two commits, and return its result."""
        try:
            return await self._on_thread(job, self._connection)
        except sqlite3.Error as error:
            raise _explained(error) from error

    async def read_apart(self, job: Job[T]) -> T:
        """Run a long `job` in a thread, on a connection of its own, so that no commit waits."""

        def run() -> T:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)) as db:
                return job(db)

        try:
            return await asyncio.to_thread(run)
        except sqlite3.Error as error:
            raise _explained(error) from error

    async def rows(self, sql: str, *values: object) -> list[Any]:
        """Run one statement, and return its rows."""
        if not sql.startswith("SELECT"):
            return await self.read(lambda db: db.execute(sql, values).fetchall())
        try:
            return list(await self._reader.execute_fetchall(sql, values))
        except sqlite3.Error as error:
            raise _explained(error) from error

    async def write(self, job: Job[T]) -> T:
        """Commit what `job` writes, or none of it if it raises. It may be run twice."""
        results: list[T] = []
        await self.write_in_bulk(lambda _, db: results.append(job(db)), None)
        return results[-1]

    async def wipe_journal(self) -> None:
        """Empty the write-ahead log, which still has what was erased. A backup puts this off."""
        with suppress(StoreError):
            await self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def write_in_bulk(self, job: BulkJob[T], item: T) -> asyncio.Future[None]:
        """Like `write`, but one call of `job` gets every item that is waiting for it.

        After each statement the connection's thread must win the interpreter back from the event
        loop, so under load it is the number of statements that costs, and not the number of rows.
        """
        write = _Write(job, item, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_waiting())
        return write.done

    async def _write_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    async def _commit(self, batch: list[_Write]) -> None:
        try:
            await self.read(partial(_transaction, batch))
        except Exception as error:
            if len(batch) > 1 and not _is_the_disks_fault(error.__cause__):
                for write in batch:  # so that only the one at fault fails
                    await self._commit([write])
            for write in batch:
                if not write.done.done():
                    write.done.set_exception(error)
        else:
            for write in batch:
                if not write.done.done():
                    write.done.set_result(None)

    async def _connect(self) -> None:
        opened = self._opened
        opened.enter_context(FileLock(f"{self.path}.lock", blocking=False, thread_local=False))
        opened.callback(self._thread.shutdown)
        self._connection = await self._on_thread(
            lambda: sqlite3.connect(
                self.path, timeout=BUSY_SECONDS, isolation_level=None, cached_statements=STATEMENTS
            )
        )
        opened.push_async_callback(self._on_thread, self._connection.close)
        await self._on_thread(self._prepare, self._connection)
        self._reader = await opened.enter_async_context(
            aiosqlite.connect(self.path, timeout=BUSY_SECONDS)
        )

    def _on_thread(self, work: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    def _prepare(self, db: sqlite3.Connection) -> None:
        migrate(db, self.path, migrations())
        for pragma in (
            "journal_mode = WAL",
            "synchronous = FULL",
            "foreign_keys = ON",
            "secure_delete = ON",
        ):
            db.execute(f"PRAGMA {pragma}").fetchall()  # an unread cursor would block commits


def insert(db: sqlite3.Connection, sql: str, rows: Sequence[Sequence[object]]) -> int:
    """Run a statement with `rows` in the place of its `{}`, and return how many it changed."""
    inserted = 0
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        marks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        inserted += db.execute(sql.format(marks), [*chain(*some)]).rowcount
    return inserted


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        major, minor = OLDEST_SQLITE
        raise CannotStart(
            f"Cometfall needs SQLite {major}.{minor} or later, and this Python has "
            f"{sqlite3.sqlite_version}.\nUpgrade the system's SQLite, or install a newer Python."
        )


def _transaction(batch: list[_Write], db: sqlite3.Connection) -> None:
    items: dict[BulkJob[Any], list[Any]] = defaultdict(list)
    for write in batch:
        items[write.job].append(write.item)
    db.execute("BEGIN IMMEDIATE")
    with db:  # commits, or rolls back
        for job, its_items in items.items():
            job(its_items, db)


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # the rest only adds detail


def _is_the_disks_fault(error: BaseException | None) -> bool:
    return _code(error) in _CAUSES


def _explained(error: sqlite3.Error) -> StoreError:
    return StoreError(_CAUSES.get(_code(error), f"The bot's database failed: {error}."))
