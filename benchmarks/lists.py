"""What the lists cost in time and memory: `python -m benchmarks.lists`."""

import json
import subprocess
import sys
from importlib import import_module
from time import perf_counter

import psutil

TARGET_MS, TARGET_MB = 20, 10
RUNS = 5
TYPED = ["", "s", "sw", "sword", "troll sl", "halbard", "Reikland captian", "zzzz", "e" * 100]


def resident_megabytes():
    return psutil.Process().memory_info().rss / 1e6


def measure():
    """Load the lists into a process that has the bot's code, and use every warband's."""
    from cogs.lookup import suggestions
    from rules.catalogue import WarbandList, published_lists
    from rules.core.packages import load_packages

    import_module("bot.client")
    load_packages("cogs")
    before, start = resident_megabytes(), perf_counter()
    lists = published_lists()
    loading = (perf_counter() - start) * 1000
    factions = [None, *lists.all(WarbandList)]
    times = []
    for faction in factions:
        for typed in TYPED:
            runs = []
            for _ in range(RUNS):
                start = perf_counter()
                suggestions(lists, faction, typed)
                runs.append((perf_counter() - start) * 1000)
            times.append(sorted(runs)[RUNS // 2])
    return {"slowest_ms": max(times), "mb": resident_megabytes() - before, "loading_ms": loading}


def in_a_new_process():
    command = [sys.executable, "-m", "benchmarks.lists"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


if __name__ == "__main__":
    print(json.dumps(measure()))
