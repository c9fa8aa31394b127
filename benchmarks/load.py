"""What the benchmark's people do, and how it is timed."""

import asyncio
import time
from itertools import cycle
from typing import NamedTuple

import psutil

from tests.loopback.payloads import EPHEMERAL, text

IN_FLIGHT = 50
PAUSE = 0.005  # seconds between commands when the bot is to be idle


class Players:
    """Gives commands, and keeps the time that each took. A refusal stops the benchmark."""

    def __init__(self, gateway, pause=0):
        self.gateway = gateway
        self.pause = pause
        self.seconds = []

    async def slash(self, seat, command, /, **options):
        return await self._answer(self.gateway.slash(seat, command, **options))

    async def press(self, seat, message, label):
        return await self._answer(self.gateway.press(seat, message, label))

    async def _answer(self, exchange):
        message = await exchange
        if message["flags"] & EPHEMERAL:
            raise RuntimeError(f"Refused or deferred: {exchange.payload['data']}\n{text(message)}")
        self.seconds.append(exchange.seconds)
        del self.gateway.exchanges[exchange.id]
        if self.pause:
            await asyncio.sleep(self.pause)
        return message


async def searches(players, club, number):
    """All that the yardsticks know."""
    for _ in range(10):
        await players.slash(club.player(number), "raid search")


async def raid_by_slash(players, club, number):
    """A whole raid in ten commands. One is the GM's, to stand in for the battles before it."""
    raider = club.player(number)
    await _begin_raid(players, club, number)
    for command in ("search", "search", "turn", "search", "search", "turn"):
        await players.slash(raider, f"raid {command}")
    await players.slash(raider, "raid burn", building=1)
    await players.slash(raider, "raid end", dice="6")  # untraced, so the warband stays whole


async def raid_and_aftermath(players, club, number):
    """Leaves nothing unfinished, which would be cached state and not a leak."""
    await raid_by_slash(players, club, number)
    await players.slash(club.player(number), "postbattle experience")


async def raid_by_button(players, club, number):
    """The same with seven of the ten commands as presses on the newest card."""
    raider = club.player(number)
    card = await _begin_raid(players, club, number)
    for label in (*["Search next", "Search next", "Next turn"] * 2, "Next turn"):
        card = await players.press(raider, card, label)
    await players.slash(raider, "raid end")


async def _begin_raid(players, club, number):
    allowed = {"warband": f"Band {number}", "field": "battles_since_raid", "amount": 5}
    await players.slash(club.gm, "gm adjust", **allowed)
    return await players.slash(club.player(number), "raid start")


class Run(NamedTuple):
    rate: float  # commands a second
    cpu_ms: float  # of the bot's process, for each command


class Load:
    """Takes each warband of each club in turn, and goes on from there in the next run."""

    def __init__(self, gateway, bot, clubs, play):
        self.gateway = gateway
        self.play = play
        self.commands = 0
        self._process = psutil.Process(bot.pid)
        self.keep_to(*clubs)

    def keep_to(self, *clubs):
        self._turns = cycle([(club, number) for number in range(1, 9) for club in clubs])

    async def busy(self, commands, play=None):
        """At least so many commands: a raid that is begun is finished."""
        players, turns = Players(self.gateway), iter(range(commands // 10))

        async def keep_playing():
            for _ in turns:
                await (play or self.play)(players, *next(self._turns))

        began, cpu = time.perf_counter(), self._cpu()
        await asyncio.gather(*(keep_playing() for _ in range(IN_FLIGHT)))
        done = len(players.seconds)
        self.commands += done
        return Run(done / (time.perf_counter() - began), (self._cpu() - cpu) / done * 1000)

    async def idle(self):
        """The answer times of one turn's commands, given one at a time, in milliseconds."""
        players = Players(self.gateway, PAUSE)
        await self.play(players, *next(self._turns))
        return [seconds * 1000 for seconds in players.seconds]

    def megabytes(self):
        return self._process.memory_info().rss / 1e6

    def _cpu(self):
        return sum(self._process.cpu_times()[:2])
