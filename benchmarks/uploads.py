"""`/gm import` of the costliest files, on the real bot, while another campaign plays."""

import asyncio
import gc
import gzip
import json
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from benchmarks import campaigns
from benchmarks.measures import running
from bot.serve import tune_the_interpreter
from rules.archive.reading import UPLOADED, read_archive
from rules.archive.streaming import OBJECT
from rules.core import limits
from tests.loopback.clubs import seed
from tests.loopback.payloads import text

AT_ONCE = 3
FULL = limits.CAMPAIGN_FILE_UNPACKED - 1024


class Seen(NamedTuple):
    megabytes: float
    acknowledged: float  # seconds
    waited_ms: float  # the longest that the other campaign did


def _repeated(start, piece, end, times=None):
    times = times or (FULL - len(start) - len(end)) // len(piece)
    return gzip.compress(start + piece * times + end, 1 if len(piece) < 100 else 6)


def _packed(value):
    return gzip.compress(json.dumps(value).encode())


def _files(export):
    """Each file with the words that its answer must have."""
    real = json.loads(gzip.decompress(export) if export[:1] != b"{" else export)
    entry = json.dumps(real["log"][0] | {"told": [], "changes": [], "rolls": "@"}).encode()
    start, end = (b'{"log":[' + entry + b"]}").split(b'"@"')
    rolls = UPLOADED.record.values // OBJECT - 10
    wide = '{"log":[{"action":"🐀'.encode()
    roster = next(each for each in real["documents"] if each["tag"] == "warband")
    warriors = [{"id": id, "name": "ab", "kind": "hero"} for id in range(5000)]
    rosters = [
        roster | {"data": roster["data"] | {"id": id, "warriors": warriors}} for id in range(99)
    ]
    return {
        "100 MiB of empty objects": (_repeated(b'{"log":[[', b"{},", b"{}]]}"), "too much"),
        "100 MiB in one string": (_repeated(wide, b"x", b'"}]}'), "too much"),
        "a faulty action": (
            _repeated(start + b"[", b"{},", b"{}]" + end, rolls),
            "faults",
        ),
        "too many documents": (
            _packed({"documents": rosters}),
            "too much",
        ),
        "that export, cut short": (gzip.compress(json.dumps(real).encode()[:-9]), "cut short"),
        "that export": (export, "is imported"),
    }


def longest_hold(export):
    """The most CPU, in ms, that reading any of the files spends without letting the loop run.

    Unlike a wait on the clock, it hardly depends on what else the machine is doing.
    """
    tune_the_interpreter()
    files = _files(export)
    gc.freeze()
    longest = 0
    with ThreadPoolExecutor(1) as pool:
        for data, _ in files.values():
            last, reading = time.process_time(), pool.submit(read_archive, data)
            while not reading.done():
                time.sleep(0.001)
                now = time.process_time()
                longest, last = max(longest, now - last), now
    return longest * 1000


async def imports(folder, export):
    files, path = _files(export), folder / "uploads.db"
    bystander, *clubs = await seed(path, campaigns.new, 1 + AT_ONCE)
    seen = []
    for name, (data, words) in files.items():
        async with running(path, [bystander, *clubs]) as load:
            load.keep_to(bystander)
            await load.idle()
            seen.append((f"{name}, {AT_ONCE} at once", await _at_once(load, clubs, data, words)))
    return seen


async def _at_once(load, clubs, data, words):
    gateway, file = load.gateway, load.gateway.upload("campaign.json.gz", data)
    # In a channel that is no campaign's home.
    seats = [club.gm._replace(channel=club.channel + 1) for club in clubs]
    exchanges = [gateway.slash(seat, "gm import", file=file) for seat in seats]
    waits, megabytes = [], []

    async def watch():
        while True:
            megabytes.append(load.megabytes())
            await asyncio.sleep(0.005)

    watching = asyncio.create_task(watch())
    while not all(each.answer.done() for each in exchanges):
        waits += await load.idle()
    watching.cancel()
    for seat, exchange in zip(seats, exchanges, strict=True):
        said = "\n".join(map(text, [*exchange.messages, *gateway.posts[seat.channel]]))
        if words not in said and "announced" not in said:
            raise RuntimeError(f"Expected “{words}”, and the bot said: {said}")
    return Seen(max(megabytes), max(each.seconds for each in exchanges), max(waits))
