"""`python -m benchmarks.log`: the targets for the log's size, and for files of any size."""

import argparse
import asyncio
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import long_campaign, uploads
from benchmarks.__main__ import progress, row
from bot.history import log_rows
from bot.transfer import opened
from rules.archive import Export, Undo
from tests.support.game import GM

BYTES_AN_ACTION = 1500
MEGABYTES = 250
ACKNOWLEDGED_SECONDS = 3
WAIT_MS = 100
SLOWER = 12  # for ten times the actions


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.megabytes:.0f} MB, {self.seconds:.1f} s ({self.cpu:.1f} s of CPU)"


def cost_of(database, *arguments):
    """Run Python with these arguments in a process of its own."""
    began = time.perf_counter()
    environment = os.environ | {"DATABASE_PATH": str(database)}
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [sys.executable, *map(str, arguments)]
    child = subprocess.Popen(command, env=environment, stdout=2, preexec_fn=as_in_a_terminal)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(f"{arguments} failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak)


def growth(folder, _):
    for name, size in long_campaign.bytes_an_action(folder).items():
        target = f"at most {BYTES_AN_ACTION:,} bytes"
        yield row(f"Growth for {name}", target, f"{size:,.0f} bytes", size <= BYTES_AN_ACTION)


def files(folder, actions):
    path = long_campaign.built(folder / "upload.db", actions)
    [file] = asyncio.run(_as_gm(path, Export())).handouts
    whole = f"{len(file.data) / 2**20:.1f} MiB, {file.left_out} left out"
    yield row(f"Export of {actions:,} actions", "whole in one upload", whole, not file.left_out)
    for name, seen in asyncio.run(uploads.imports(folder, file.data)):
        result = (
            f"{seen.megabytes:.0f} MB, acknowledged in {seen.acknowledged:.1f} s, "
            f"others waited {seen.waited_ms:.0f} ms"
        )
        target = f"at most {MEGABYTES} MB, {ACKNOWLEDGED_SECONDS} s and {WAIT_MS} ms"
        met = (
            seen.megabytes <= MEGABYTES
            and seen.acknowledged <= ACKNOWLEDGED_SECONDS
            and seen.waited_ms <= WAIT_MS
        )
        yield row(f"Import of {name}", target, result, met)
    held = uploads.longest_hold(file.data)
    measure = "Longest stretch of CPU for which reading one holds up the rest"
    yield row(measure, f"at most {WAIT_MS} ms", f"{held:.0f} ms", held <= WAIT_MS)


def host(folder, actions):
    costs = {}
    for size in (actions, actions * 10):
        progress(f"{size:,} actions on the command line")
        original, copy = (
            long_campaign.built(folder / f"{size}.db", size),
            folder / f"{size}-copy.db",
        )
        file = folder / f"{size}.json.gz"
        costs["export", size] = cost_of(original, "-m", "bot", "export", 1, file)
        costs["import", size] = cost_of(copy, "-m", "bot", "import", file)
        equal = is_equal(original, copy)
        yield row(f"Export and import of {size:,} actions", "equal", str(equal).lower(), equal)
    for job in ("export", "import"):
        small, large = costs[job, actions], costs[job, actions * 10]
        slower = large.cpu / small.cpu
        yield row(
            f"`cometfall {job}` of {actions * 10:,} actions",
            f"at most {MEGABYTES} MB, and {SLOWER} × {actions:,}",
            f"{large}; {slower:.1f} × {small.cpu:.1f} s of CPU",
            large.megabytes <= MEGABYTES and slower <= SLOWER,
        )
    cost = cost_of(original, "-c", "import benchmarks.log as log; log.undo_early()")
    target = f"at most {MEGABYTES} MB"
    yield row("Undoing an early one of those", target, str(cost), cost.megabytes <= MEGABYTES)


def upgrade(folder, actions):
    path = long_campaign.released(folder / "released.db", actions)
    size, rows = path.stat().st_size / 1e6, _log_of(path)
    command = ["-c", "import benchmarks.log as log; log.open_database()"]
    environment = os.environ | {"DATABASE_PATH": str(path)}
    with subprocess.Popen([sys.executable, *command], env=environment) as child:
        while child.poll() is None and _journal_bytes(path) < size * 1e6 / 10:
            time.sleep(0.05)
        child.kill()
    intact = child.returncode != 0 and _log_of(path) == rows
    yield row("A kill in mid-upgrade", "changes nothing", str(intact).lower(), intact)
    cost = cost_of(path, *command)
    yield row(
        f"Upgrading {actions:,} actions of release 1.1",
        f"at most {MEGABYTES} MB",
        f"{cost}; the file went from {size:.0f} to {path.stat().st_size / 1e6:.0f} MB",
        cost.megabytes <= MEGABYTES and _log_of(path)[0] == rows[0],
    )


def _journal_bytes(database):
    with suppress(FileNotFoundError):
        return sum(each.stat().st_size for each in database.parent.glob(f"{database.name}-*"))
    return 0


def _log_of(database):
    with closing(sqlite3.connect(database)) as db:
        return db.execute("SELECT count(*), sum(length(entry)) FROM log").fetchone()


def open_database():
    async def open_and_close():
        async with opened(Path(os.environ["DATABASE_PATH"])):
            pass

    asyncio.run(open_and_close())


def undo_early():
    asyncio.run(_as_gm(Path(os.environ["DATABASE_PATH"]), Undo(action=long_campaign.EARLY)))


async def _as_gm(database, command):
    async with opened(database) as (engine, _):
        return await engine.run(1, GM, command, command.tag)


def is_equal(original, copy):
    """Whether the documents and the log are the same, but for what an import makes anew."""
    documents = (
        "SELECT tag, id, body FROM documents"
        " WHERE campaign = 1 AND tag NOT IN ('dice_secret', 'counters') ORDER BY tag, id"
    )
    with closing(sqlite3.connect(original)) as one, closing(sqlite3.connect(copy)) as other:
        logs = [log_rows(db, "campaign = 1 AND number IS NOT 1") for db in (one, other)]
        next(logs[1])  # the import itself
        rows = zip_longest(one.execute(documents), other.execute(documents))
        entries = ((a, b) for (_, a), (_, b) in zip(*logs, strict=True))
        return all(a == b for a, b in chain(rows, entries))


# The files come last: a child process starts out with the peak memory of its parent.
PARTS = {"growth": growth, "host": host, "upgrade": upgrade, "files": files}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--actions", type=int, default=20_000, help="and ten times as many")
    arguments = parser.parse_args()
    print("| Measure | Target | Result | |\n|---|---|---|---|")
    with TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
        for part in arguments.only or PARTS:
            for line in PARTS[part](Path(folder), arguments.actions):
                print(line, flush=True)


if __name__ == "__main__":
    main()
