"""One SQLite connection, used in whole trips, with one commit for every write that is waiting."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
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


class _Connection(aiosqlite.Connection):
    async def trip(self, job: Job[T]) -> T:
        """Run a whole job on the connection's thread: each awaited call would be a trip there."""
        result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self._lock = FileLock(f"{self.path}.lock", blocking=False, thread_local=False)
        self._connection = _Connection(self._connect, iter_chunk_size=64)
        self._waiting: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None

    async def open(self) -> None:
        try:
            self._lock.acquire()
            await self._connection
            await self._connection.trip(self._prepare)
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
        await self._connection.close()
        self._lock.release()

    async def read(self, job: Job[T]) -> T:
        try:
            return await self._connection.trip(job)
        except sqlite3.Error as error:
            raise _explained(error) from error

    async def rows(self, sql: str, *values: object) -> list[Any]:
        return await self.read(lambda db: db.execute(sql, values).fetchall())

    async def write(self, job: Job[T]) -> T:
        """Done when the job is on the disk. If it raises, none of it is. It may be run twice."""
        results: list[T] = []
        await self.write_in_bulk(lambda _, db: results.append(job(db)), None)
        return results[-1]

    async def wipe_journal(self) -> None:
        """The write-ahead log still has whatever was erased. A backup under way puts this off."""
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

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self.path, timeout=BUSY_SECONDS, isolation_level=None, cached_statements=STATEMENTS
        )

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
    """Run an INSERT with `rows` in the place of its `{}`. Returns how many went in."""
    inserted = 0
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        marks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        inserted += db.execute(sql.format(marks), [each for row in some for each in row]).rowcount
    return inserted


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
