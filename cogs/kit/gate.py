"""Keeping out repeated interactions, and slowing one person's flood without slowing the rest."""

import asyncio
import time

from cachetools import LRUCache

from rules.core import Refusal

BURST = 100  # commands, refilled over WINDOW
WINDOW = 10.0
LONGEST_WAIT = 1.0
REMEMBERED = 10_000


class Gate:
    def __init__(self, burst: int = BURST) -> None:
        self._burst = burst
        self._seen: LRUCache[int, bool] = LRUCache(REMEMBERED)
        self._paid_until: LRUCache[int, float] = LRUCache(REMEMBERED)

    def is_repeat(self, interaction: int) -> bool:
        """Whether this interaction came lately. Unlike the store, it knows queries and refusals."""
        repeat = interaction in self._seen
        self._seen[interaction] = True
        return repeat

    async def pace(self, user: int) -> None:
        now = time.monotonic()
        paid_until = max(self._paid_until.get(user, now), now) + WINDOW / self._burst
        wait = paid_until - now - WINDOW
        if wait > LONGEST_WAIT:
            raise Refusal(
                f"Slow down: the limit is {self._burst} commands in {WINDOW:.0f} seconds. "
                "That one was not carried out."
            )
        self._paid_until[user] = paid_until
        if wait > 0:
            await asyncio.sleep(wait)
