"""Copying the database while the bot runs, and putting a copy back while it does not."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from bot.errors import CannotStart
from bot.migrate import migrations, schema_version

SIDECARS = ("-wal", "-shm", "-journal")


def back_up(database: Path, to: Path | None = None) -> Path:
    """One file with every action stored so far. `to` is a new file, or a folder."""
    database = database.expanduser().resolve()
    target = (to or database.parent).expanduser()
    if target.is_dir():
        target = _dated(target / database.name, "backup")
    if target.exists():
        raise CannotStart(f"{target} already exists.\nName a new file, or a folder.")
    with _checked_copy(database, beside=target) as copy:
        copy.replace(target)
    return target


def restore(backup: Path, database: Path) -> Path | None:
    """Make the backup the database. Returns where the one that it replaces is kept."""
    database = database.expanduser().resolve()
    try:
        with (
            _checked_copy(backup.expanduser().resolve(), beside=database) as copy,
            FileLock(f"{database}.lock", blocking=False),
        ):
            kept = _set_aside(database)
            copy.replace(database)
    except Timeout:
        raise CannotStart(f"Cometfall is using {database}.\nStop it, then restore.") from None
    return kept


def _set_aside(database: Path) -> Path | None:
    """With its sidecars: one left behind would be replayed into the restored file."""
    kept = _dated(database, "replaced")
    for suffix in ("", *SIDECARS):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept if kept.exists() else None


def _dated(path: Path, word: str) -> Path:
    stem = f"{path.stem}-{word}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (path.with_stem(f"{stem}-{n}" if n > 1 else stem) for n in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def _checked_copy(source: Path, beside: Path) -> Iterator[Path]:
    """A whole and sound copy, on the disk of `beside` so that a rename can put it there."""
    if not source.is_file():
        raise CannotStart(f"There is no database at {source}.\nCheck the path, or DATABASE_PATH.")
    try:
        with TemporaryDirectory(prefix=".cometfall-", dir=beside.parent) as folder:
            path = Path(folder, "copy.db")
            path.touch(mode=0o600)  # it holds every secret
            _copy(source, path)
            yield path
    except Timeout:
        raise
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(
            f"Cannot copy {source} to {beside}: {error}.\n"
            "Check that it is a Cometfall database, the folder exists, and both disks have room."
        ) from None


def _copy(source: Path, target: Path) -> None:
    with (
        closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        if not schema_version(original, source, len(migrations())):
            raise sqlite3.DatabaseError("it is empty")
        original.backup(copy)  # in one step, so it is one moment's state and the bot never waits
        copy.execute("PRAGMA journal_mode = DELETE").fetchall()
        [(verdict,)] = copy.execute("PRAGMA integrity_check(1)").fetchall()
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"it is damaged ({' '.join(verdict.split())})")
