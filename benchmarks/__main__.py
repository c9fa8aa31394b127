"""`make bench`: every target for speed and memory, as the table in docs/performance.md."""

import argparse
import asyncio
import os
import platform
import sys
import time
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import campaigns, lists, measures, odds, records
from benchmarks.map import TARGET_MS, TARGET_STREETS, drawn
from tests.loopback.clubs import seed

IN_USE = 500  # campaigns, each on a server of its own
FASTER = 1.3  # commands a second, over plain's
LEVEL = 1.05  # the highest reading of memory, over the first


def row(measure, target="", result="", met=None):
    verdict = {None: "", True: "met", False: "**missed**"}[met]
    return f"| {measure} | {target} | {result} | {verdict} |"


def at_most(measure, limit, what, value, base, unit, digits=1):
    result = f"{value / base:.2f} × ({value:.{digits}f} {unit} against {base:.{digits}f})"
    return row(measure, f"at most {limit} × {what}", result, value / base <= limit)


def ratios(runs, others):
    """Round by round, so that both rates come from much the same moment."""
    return [run.rate / other.rate for run, other in zip(runs, others, strict=True)]


def spread(values):
    return f"{median(values):.2f} × ({min(values):.2f} to {max(values):.2f})"


def progress(doing):
    print(f"{time.strftime('%X')} {doing}", file=sys.stderr)


async def side_by_side(folder, scale):
    progress("Seeding")
    small, large, old = (folder / f"{name}.db" for name in ("small", "large", "old"))
    clubs = (await seed(small, campaigns.new, 1_000, IN_USE))[:IN_USE]
    await seed(large, campaigns.new, 10_000, IN_USE)
    await seed(old, partial(campaigns.old, actions=10_000 // scale), 1, IN_USE, log=None)
    progress("Starting up")
    start = await measures.start_seconds({"small": small, "large": large}, clubs)
    async with AsyncExitStack() as stack:
        bots = {
            "floor": measures.running(folder / "floor.db", clubs, "floor"),
            "plain": measures.running(folder / "plain.db", clubs, "plain"),
            "large": measures.running(large, clubs),
            "small": measures.running(small, clubs),
        }
        loads = {name: await stack.enter_async_context(bot) for name, bot in bots.items()}
        progress("Under load")
        os.sync()  # so that no commit queues behind the seeding
        runs = await measures.throughput(loads, 2_000 if scale == 1 else 500)
        commit_ms = measures.commit_ms(folder / "commits.db")
        floor_size = loads["floor"].megabytes()
        progress("Idle")
        loads["old"] = await stack.enter_async_context(measures.running(old, clubs[:1]))
        del loads["large"]
        loads["small"].keep_to(clubs[0])
        idle = await measures.idle_ms(loads, 40 // scale)
    progress("Memory")
    async with measures.running(large, clubs) as load:
        sizes = await measures.megabytes(load, 100_000 // scale)
    slower = ratios(runs["small"], runs["large"])
    return [
        row("A commit on this disk, median", result=f"{commit_ms:.2f} ms"),
        *speed_rows(runs, idle),
        at_most(
            "Start-up with 10,000 stored campaigns",
            1.2, "that with 1,000", start["large"], start["small"], "s", digits=2,
        ),
        row(
            "Time a command under load, with 10,000",
            "at most 1.2 × that with 1,000", spread(slower), median(slower) <= 1.2,
        ),
        *memory_rows(sizes, floor_size),
    ]  # fmt: skip


def speed_rows(runs, idle):
    def alone(name):
        rate, cpu_ms = map(median, zip(*runs[name], strict=True))
        return f"{rate:,.0f}, at {cpu_ms:.2f} ms of CPU each"

    def rate(name):
        return f"{spread(ratios(runs[name], runs['plain']))}: {alone(name)}"

    met = median(ratios(runs["large"], runs["plain"])) >= FASTER
    yield row("Raid slash commands a second", f"at least {FASTER} × plain", rate("large"), met)
    yield row("The same, seven in ten as buttons", result=rate("buttons"))
    yield row("Plain, commands a second", result=alone("plain"))
    yield row("Floor, commands a second", result=rate("floor"))
    yield at_most("Answer time when idle, median", 1.5, "plain", idle["small"], idle["plain"], "ms")
    yield at_most(
        "The same with 32 warbands and 10,000 actions",
        1.3, "a new campaign", idle["old"], idle["small"], "ms",
    )  # fmt: skip


def memory_rows(sizes, floor):
    measure = "Memory with 10,000 campaigns stored, 500 in use"
    yield at_most(measure, 3, "floor", max(sizes.values()), floor, "MB", digits=0)
    (first, before), *_, (last, after) = sizes.items()
    level = max(sizes.values()) <= before * LEVEL
    result = f"{before:.0f} MB after {first:,}, {after:.0f} MB after {last:,}"
    yield row("Memory as commands go by", "level (within 5%)", result, level)


async def reveal_row(folder):
    progress("Revealing")
    database = folder / "reveal.db"
    clubs = await seed(database, campaigns.before_the_reveal, 4)
    os.sync()  # so that no commit queues behind what the earlier runs left unwritten
    wait = max(await measures.reveal_waits_ms(database, clubs))
    measure = "Longest wait of another campaign, in three reveals with 32 warbands and 200 streets"
    return row(measure, "at most 100 ms", f"{wait:.0f} ms", wait <= 100)


def map_row():
    progress("Drawing")
    ms = median(drawn(TARGET_STREETS)[0])
    measure = f"Drawing a map of {TARGET_STREETS} streets, median"
    return row(measure, f"under {TARGET_MS} ms", f"{ms:.0f} ms", ms < TARGET_MS)


async def odds_rows():
    progress("Odds")
    ms, (_, wait) = odds.six_attacks_ms(), await odds.worst_ms()
    six = "Exact odds of six attacks with re-rolls, parry and two Wounds, median"
    worst = "Longest wait of the event loop, while a thread works on the costliest odds"
    return [
        row(six, f"under {odds.TARGET_MS} ms", f"{ms:.0f} ms", ms < odds.TARGET_MS),
        row(worst, "at most 100 ms", f"{wait:.0f} ms", wait <= 100),
    ]


def lists_rows():
    progress("Looking up")
    cost = lists.in_a_new_process()
    ms, mb = cost["slowest_ms"], cost["mb"]
    measure = "Autocomplete over all the lists, slowest search"
    yield row(measure, f"under {lists.TARGET_MS} ms", f"{ms:.0f} ms", ms < lists.TARGET_MS)
    measure = "Memory that the lists add"
    yield row(measure, f"at most {lists.TARGET_MB} MB", f"{mb:.1f} MB", mb <= lists.TARGET_MB)


async def records_row(scale):
    progress("Records")
    battles = records.OLD // scale
    young, old = await asyncio.to_thread(records.milliseconds, battles)
    measure = f"Standings, a record, a career and the graveyard after {battles} battles"
    return at_most(measure, records.TARGET, f"that after {records.YOUNG}", old, young, "ms")


async def main(scale):
    machine = f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}"
    shortened = " A quick run, with a fifth of the commands and actions." if scale > 1 else ""
    lines = [f"Measured on {machine}, Python {platform.python_version()}.{shortened}", ""]
    lines += ["| Measure | Target | Result | Verdict |", "|---|---|---|---|"]
    # Not the system's folder for temporary files: that may be in memory, where a commit is free.
    with TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
        try:
            lines += await side_by_side(Path(folder), scale)
            lines.append(await reveal_row(Path(folder)))
            lines.append(map_row())
            lines += lists_rows()
            lines.append(await records_row(scale))
            lines += await odds_rows()
        finally:  # a late failure should not cost the minutes before it
            print(*lines, sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a fifth of the commands and actions")
    asyncio.run(main(scale=5 if parser.parse_args().quick else 1))
