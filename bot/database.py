"""One SQLite connection, used in whole trips, with one commit for every write that is waiting."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from bot.errors import CannotStart
from bot.migrate import migrate, migrations
from rules.engine import StoreError

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

BUSY_SECONDS = 1.0
_CAUSES = {
    "SQLITE_FULL": "The disk that holds the bot's database is full.",
    "SQLITE_BUSY": "Another program has locked the bot's database.",
    "SQLITE_READONLY": "The bot's database is read-only.",
}


class _Connection(aiosqlite.Connection):
    async def trip(self, job: Job[T]) -> T:
        """Run a whole job on the connection's thread: each awaited call would be a trip there."""
        result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self._lock = FileLock(f"{self.path}.lock", blocking=False, thread_local=False)
        self._connection = _Connection(
            lambda: sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None), 64
        )
        self._waiting: list[tuple[Job[Any], asyncio.Future[Any]]] = []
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

    def write(self, job: Job[T]) -> asyncio.Future[T]:
        """Done when the job is on the disk. If it raises, none of it is."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_waiting())
        return done

    async def _write_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            jobs = [job for job, _ in batch]
            try:
                results = await self.read(partial(_transaction, jobs))
            except Exception as error:
                results = [error] * len(batch)
            for (_, done), result in zip(batch, results, strict=True):
                if not done.cancelled():
                    (done.set_exception if isinstance(result, Exception) else done.set_result)(
                        result
                    )

    def _prepare(self, db: sqlite3.Connection) -> None:
        migrate(db, self.path, migrations())
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            db.execute(f"PRAGMA {pragma}").fetchall()  # an unread cursor would block commits


def _transaction(jobs: Sequence[Job[Any]], db: sqlite3.Connection) -> list[Any]:
    results = []
    db.execute("BEGIN IMMEDIATE")
    try:
        for job in jobs:
            db.execute("SAVEPOINT job")
            try:
                results.append(job(db))
            except sqlite3.OperationalError:
                raise  # the disk's fault, not the job's: SQLite may have rolled everything back
            except Exception as error:
                db.execute("ROLLBACK TO job")
                results.append(error)
            db.execute("RELEASE job")
        db.execute("COMMIT")
    finally:
        db.rollback()
    return results


def _explained(error: sqlite3.Error) -> StoreError:
    name = getattr(error, "sqlite_errorname", "")
    return StoreError(_CAUSES.get(name, f"The bot's database failed: {error}."))
