"""Bringing a database up to this release's schema."""

import logging
import re
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.errors import CannotStart
from bot.upgrades import STEPS

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"Cmtf")
_PYTHON_STEP = re.compile(r"^-- python: (\w+)$", re.MULTILINE)


def migrations() -> list[str]:
    scripts = [file for file in files("migrations").iterdir() if file.name.endswith(".sql")]
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda file: file.name)]


def schema_version(db: sqlite3.Connection, path: Path, newest: int) -> int:
    """The file's version, if it is empty or a Cometfall database that this release can read."""
    [(version, application, tables)] = db.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchall()
    if tables and application != APPLICATION_ID:
        raise CannotStart(
            f"{path} is some other program's database.\nSet DATABASE_PATH to a file of its own."
        )
    if version > newest:
        raise CannotStart(
            f"{path} is from a newer Cometfall (schema {version}; this one knows {newest}).\n"
            "Upgrade Cometfall, or restore the backup that the newer one made beside it."
        )
    return int(version)


def migrate(db: sqlite3.Connection, path: Path, scripts: list[str]) -> None:
    """Back up, then apply every missing script and its Python steps in one transaction."""
    version = schema_version(db, path, len(scripts))
    if version == len(scripts):
        return
    stamp = f"PRAGMA user_version = {len(scripts)}; PRAGMA application_id = {APPLICATION_ID};"
    missing = "\n".join(scripts[version:])
    steps = [STEPS[name] for name in _PYTHON_STEP.findall(missing)] if version else []
    try:
        if version:
            _back_up(db, path.with_name(f"{path.name}.v{version}.bak"))
        # What a step rewrites must not linger in free pages, where no erasure would reach it.
        db.executescript(f"PRAGMA secure_delete = ON; BEGIN IMMEDIATE;\n{missing}\n{stamp}")
        for step in steps:
            step(db)
        db.commit()
    except sqlite3.Error as error:
        db.rollback()
        raise CannotStart(
            f"Cannot bring {path} up to date: {error}.\n"
            "It is unchanged. Check that its disk has room and that no other program has it open."
        ) from error
    if steps:
        _compact(db)


def _compact(db: sqlite3.Connection) -> None:
    """Give back the room that the steps have freed. The upgrade stands without this."""
    try:
        db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")
    except sqlite3.Error as error:
        log.warning("The database is upgraded, but could not be made smaller: %s", error)


def _back_up(db: sqlite3.Connection, backup: Path) -> None:
    unfinished = backup.with_suffix(".part")  # so that a backup which exists is a whole one
    unfinished.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(unfinished)) as copy:
            db.backup(copy)
            _forget_the_sync(copy)
        unfinished.replace(backup)
    finally:
        unfinished.unlink(missing_ok=True)
    log.info("Upgrading the database. The old one is kept as %s", backup)


def _forget_the_sync(backup: sqlite3.Connection) -> None:
    """Make whichever release restores this sync its commands. 1.0 and 1.1 do not ask Discord."""
    if backup.execute("PRAGMA table_info(settings)").fetchall():
        with backup:
            backup.execute("DELETE FROM settings WHERE name = 'tree'")
