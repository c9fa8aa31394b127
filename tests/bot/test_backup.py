import shutil
import sqlite3
from contextlib import closing
from threading import Event, Thread

import pytest

from bot.backup import back_up
from rules.campaign import Adjust
from tests.support.game import GM

PAY = Adjust(warband="Gang", field="gold", amount=1)


def stop(game):
    game.wait(game.store.database.close())


def test_a_backup_made_while_the_bot_runs_is_restored(game, cometfall, tmp_path):
    assert cometfall("backup").exit_code == 0
    [backup] = tmp_path.glob("game-backup-*")
    assert backup.stat().st_mode & 0o077 == 0
    game.do(GM, PAY)

    assert "Stop it" in cometfall("restore", backup).output
    assert game.purse("Gang").gold == 101
    stop(game)
    assert cometfall("restore", backup).exit_code == 0
    game.restart()
    assert game.purse("Gang").gold == 100

    stop(game)
    [replaced] = tmp_path.glob("game-replaced-*.db")
    assert cometfall("restore", replaced).exit_code == 0
    game.restart()
    assert game.purse("Gang").gold == 101


def test_a_crashed_runs_journal_is_not_replayed_into_the_restored_file(game, cometfall, tmp_path):
    cometfall("backup", "copy.db")
    game.do(GM, PAY)
    shutil.copy(f"{game.path}-wal", tmp_path / "left")
    stop(game)
    shutil.copy(tmp_path / "left", f"{game.path}-wal")

    cometfall("restore", "copy.db")

    game.restart()
    assert game.purse("Gang").gold == 100


def test_each_backup_is_one_moment_however_busy_the_bot_is(game, cometfall):
    backups, done = [], Event()

    def copy():
        try:
            backups.extend(back_up(game.path) for _ in range(5))
        finally:
            done.set()

    Thread(target=copy).start()
    while not done.is_set():
        game.do(GM, PAY)

    assert len(set(backups)) == 5
    for backup in backups:
        with closing(sqlite3.connect(backup)) as db:
            [(gold, payments)] = db.execute(
                "SELECT json_extract(body, '$.gold'),"
                " (SELECT count(*) FROM log WHERE entry LIKE '%campaign.adjusted%')"
                " FROM documents WHERE tag = 'purse'"
            )
        assert gold == 100 + payments


def test_a_backup_never_overwrites(game, cometfall):
    refused = cometfall("backup", game.path)
    assert refused.exit_code == 1 and "already exists" in refused.output
    assert "folder exists" in cometfall("backup", "nowhere/copy.db").output


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "it is empty"),
        (lambda data: b"names,gold\n" * 100, "not a database"),
        (lambda data: data[: len(data) // 2], "malformed"),
        (lambda data: data[:60] + (99).to_bytes(4) + data[64:], "newer Cometfall"),
        (lambda data: data[:68] + b"Else" + data[72:], "other program"),
    ],
)
def test_a_bad_backup_is_refused_and_the_database_stays(game, cometfall, spoil, cause):
    backup = back_up(game.path)
    backup.write_bytes(spoil(backup.read_bytes()))
    stop(game)

    refused = cometfall("restore", backup)

    assert refused.exit_code == 1 and cause in refused.output
    game.restart()
    assert game.purse("Gang").gold == 100
