"""Ringing each stored alarm when it is due, once."""

import asyncio
import logging
import math

from discord.utils import utcnow

from bot.outbox import Outbox
from bot.store import SqliteStore
from rules.core import Refusal
from rules.core.actor import CLOCK
from rules.core.alarm import Ring
from rules.engine import Engine, Repeated, StoreError

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
LONGEST_SLEEP = 6 * 3600  # the event loop's clock stands still while a machine is suspended


class Deadlines:
    def __init__(self, engine: Engine, store: SqliteStore, outbox: Outbox) -> None:
        self._engine = engine
        self._database = store.database
        self._outbox = outbox
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = math.inf
        self._rounds: set[asyncio.Task[None]] = set()
        self._one_round = asyncio.Lock()
        self._closed = False
        store.on_alarm = self._wake_at

    def start(self) -> None:
        self._timer_due = math.inf
        round = asyncio.create_task(self._ring_all())
        self._rounds.add(round)
        round.add_done_callback(self._rounds.discard)

    async def close(self) -> None:
        """Finish the alarm that is ringing. The rest stay stored."""
        self._closed = True
        if self._timer:
            self._timer.cancel()
        await asyncio.gather(*self._rounds, return_exceptions=True)

    def _wake_at(self, due: float) -> None:
        if due < self._timer_due and not self._closed:
            if self._timer:
                self._timer.cancel()
            delay = min(due - utcnow().timestamp(), LONGEST_SLEEP)
            self._timer = asyncio.get_running_loop().call_later(delay, self.start)
            self._timer_due = due

    async def _ring_all(self) -> None:
        async with self._one_round:
            now = utcnow().timestamp()
            try:
                for campaign, alarm in await self._database.rows(
                    "SELECT campaign, id FROM documents WHERE due <= ? ORDER BY due", now
                ):
                    if self._closed:
                        return
                    await self._ring(campaign, alarm)
                [(due,)] = await self._database.rows(
                    "SELECT min(due) FROM documents WHERE due > ?", now
                )
            except StoreError as error:
                log.error("Deadlines wait for the database: %s", error)
                due = now + RETRY_SECONDS
            if due is not None:
                self._wake_at(due)

    async def _ring(self, campaign: int, alarm: int) -> None:
        # Ringing removes the alarm in the same transaction, which is what makes it once. The time
        # in the id lets an alarm that an undo has put back ring again.
        action = f"alarm-{campaign}-{alarm}-{utcnow().timestamp():.3f}"
        for silent in (False, True):
            try:
                outcome = await self._engine.run(
                    campaign, CLOCK, Ring(alarm=alarm, silent=silent), action
                )
            except StoreError:
                raise
            except (Refusal, Repeated) as refusal:
                log.info("%s had nothing to do: %s", action, refusal)
            except Exception:
                log.exception("%s failed", action)
            else:
                for letter in outcome.letters:
                    self._outbox.post(letter)
                return
