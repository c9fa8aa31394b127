"""Deleting a server's campaigns 30 days after it removes the bot, and never for an outage."""

import asyncio
import json
import logging
import sqlite3
from functools import partial

import discord
from discord.utils import utcnow

from bot.database import Database
from bot.deadlines import LONGEST_SLEEP
from bot.store import NOWHERE
from cogs.kit.reply import SEND_ERRORS
from rules.engine import Engine, StoreError

log = logging.getLogger(__name__)

KEPT_SECONDS = 30 * 24 * 3600
RETRY_SECONDS = 3600
NOT_A_MEMBER = (10004, 50001)  # Discord's codes for Unknown Guild and Missing Access


class Retention:
    def __init__(self, client: discord.Client, engine: Engine, database: Database) -> None:
        self._client = client
        self._engine = engine
        self._database = database
        self._timer: asyncio.TimerHandle | None = None
        self._round: asyncio.Task[None] | None = None
        self._wanted = False
        self._closed = False

    def review(self) -> None:
        """Call it whenever the list of servers may have changed."""
        # Until the client is ready, the list is not whole.
        self._wanted = self._client.is_ready() and not self._closed
        if self._wanted and (self._round is None or self._round.done()):
            self._round = asyncio.create_task(self._review())

    async def close(self) -> None:
        self._closed = True
        if self._round:
            await asyncio.wait([self._round])
        if self._timer:
            self._timer.cancel()

    async def _review(self) -> None:
        while self._wanted:
            self._wanted = False
            try:
                waits = await self._sweep()
            except StoreError as error:
                log.error("Departed servers wait for the database: %s", error)
                waits = [RETRY_SECONDS]
            if self._timer:
                self._timer.cancel()
            if waits:
                delay = min(*waits, LONGEST_SLEEP)
                self._timer = asyncio.get_running_loop().call_later(delay, self.review)

    async def _sweep(self) -> list[float]:
        """Returns the seconds until each remaining server is to be looked at again."""
        now, waits = utcnow().timestamp(), []
        # A server that Discord reports as unavailable stays in this list.
        present = [guild.id for guild in self._client.guilds]
        for server, since in await self._database.write(partial(_note_departures, present, now)):
            if (wait := since + KEPT_SECONDS - now) > 0:
                waits.append(wait)
            elif await self._has_removed_us(server):
                for campaign in await self._engine.store.campaigns_in(server):
                    await self._engine.delete(campaign.id)
                await self._database.write(partial(_forget, server))
                log.info("Deleted the campaigns of server %s, which removed the bot", server)
            else:
                waits.append(RETRY_SECONDS)
        return waits

    async def _has_removed_us(self, server: int) -> bool:
        """Only Discord's own word counts. Any other failure may be an outage."""
        try:
            await self._client.fetch_guild(server, with_counts=False)
        except SEND_ERRORS as error:
            return isinstance(error, discord.HTTPException) and error.code in NOT_A_MEMBER
        return False


def _note_departures(
    present: list[int], now: float, db: sqlite3.Connection
) -> list[tuple[int, float]]:
    here, values = "(SELECT value FROM json_each(:ids))", {"ids": json.dumps(present), "now": now}
    db.execute(f"DELETE FROM departures WHERE server IN {here}", values)
    db.execute(
        f"INSERT OR IGNORE INTO departures SELECT server, :now FROM campaigns"
        f" WHERE server != {NOWHERE} AND server NOT IN {here}",
        values,
    )
    return db.execute("SELECT server, since FROM departures").fetchall()


def _forget(server: int, db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM departures WHERE server = ?", (server,))
