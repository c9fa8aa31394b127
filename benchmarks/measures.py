"""Each measurement. Bots that are compared take turns, so that they share the machine's moods."""

import asyncio
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from statistics import median

from benchmarks.load import Load, raid_and_aftermath, raid_by_button, raid_by_slash, searches
from tests.loopback.clubs import servers_of
from tests.loopback.gateway import Gateway
from tests.loopback.payloads import text
from tests.loopback.process import COMETFALL, Process

ROUNDS = 9  # under load, where a shared machine is at its most fickle
STARTS = 3
COMMITS = 3000  # enough for the log to wrap round, as a running bot's has
FILLS_THE_CACHES = 10_000  # commands
YARDSTICKS = Path(__file__).with_name("yardsticks.py")


@asynccontextmanager
async def running(database, clubs, yardstick=None):
    command = (YARDSTICKS, *yardstick.split()) if yardstick else COMETFALL
    async with Gateway(servers_of(clubs)) as gateway, Process(gateway, database, command) as bot:
        try:
            yield Load(gateway, bot, clubs, searches if yardstick else raid_by_slash)
        finally:
            await bot.stop()
            if "Traceback" in bot.output:
                raise RuntimeError(bot.output)


async def throughput(loads, commands):
    """The runs of each load, round by round, and of the one called "large" with buttons."""
    runs = {name: [] for name in [*loads, "buttons"]}
    for load in loads.values():
        await load.busy(commands)  # to warm up
    for _ in range(ROUNDS):
        runs["buttons"].append(await loads["large"].busy(commands, raid_by_button))
        for name, load in loads.items():
            runs[name].append(await load.busy(commands))
    return runs


def commit_ms(database):
    """The median time of a durable commit of one row, which plain waits for in every command."""
    times = []
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (n)")
        for number in range(COMMITS):
            began = time.perf_counter()
            db.execute("INSERT INTO t VALUES (?)", (number,))
            times.append(time.perf_counter() - began)
    return median(times) * 1000


async def idle_ms(loads, turns):
    times = {name: [] for name in loads}
    for _ in range(turns):
        for name, load in loads.items():
            times[name] += await load.idle()
    return {name: median(each) for name, each in times.items()}


async def megabytes(load, commands):
    """Memory by the number of commands so far: once the caches are full, and through that many."""
    sizes = {}
    for more in [FILLS_THE_CACHES, *[commands // 10] * 10]:
        await load.busy(more, raid_and_aftermath)
        sizes[load.commands] = load.megabytes()
    return sizes


async def start_seconds(databases, clubs):
    """From the start of the process to its first answer."""
    times = {name: [] for name in databases}
    for _ in range(STARTS):
        for name, database in databases.items():
            began = time.perf_counter()
            async with running(database, clubs) as load:
                await load.gateway.slash(clubs[0].gm, "campaign status")
                times[name].append(time.perf_counter() - began)
    return {name: median(each) for name, each in times.items()}


async def reveal_waits_ms(database, clubs):
    """For each reveal, the longest that a command of the first club waited meanwhile."""
    bystander, *revealing = clubs
    waits = []
    async with running(database, clubs) as load:
        load.keep_to(bystander)
        await load.idle()
        for club in revealing:
            reveal, times = asyncio.create_task(_reveal(load.gateway, database, club)), []
            while not reveal.done():
                times += await load.idle()
            await reveal
            waits.append(max(times))
    return waits


async def _reveal(gateway, database, club):
    """Until its last public card, with the map, has been posted."""
    exchange = gateway.slash(club.gm, "chapter reveal")
    answer = await exchange
    with closing(sqlite3.connect(database)) as db:
        unsaid = "SELECT 1 FROM outbox WHERE campaign = ? AND public"
        while db.execute(unsaid, (club.id,)).fetchall():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    messages = [*exchange.messages, *gateway.posts[club.channel]]
    if not any("image" in embed for message in messages for embed in message["embeds"]):
        raise RuntimeError(f"The reveal showed no map. It answered: {text(answer)}")
