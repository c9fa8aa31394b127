"""The engine: one action at a time per campaign, and nothing said before it is stored."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from contextlib import nullcontext
from datetime import datetime
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from rules.core import Command, Draft, Family, Refusal
from rules.core.actor import Actor
from rules.core.dice import Fate
from rules.core.draft import Occasion
from rules.core.live import LOOK_BACK, recent_after
from rules.core.needs import LogEntries, Unloaded
from rules.core.shelf import Shelf
from rules.engine.outcome import Outcome, decide, outcome_of
from rules.engine.stages import next_stage
from rules.engine.store import Repeated, Store

T = TypeVar("T")

CACHED_CAMPAIGNS = 1000
CACHED_CHARACTERS = 64_000_000
_AT_ONCE = nullcontext()


def _room_for(shelf: Shelf) -> int:
    """Its size, counted so that one bound holds both the number of shelves and their sum."""
    return min(max(shelf.size, CACHED_CHARACTERS // CACHED_CAMPAIGNS), CACHED_CHARACTERS)


class Engine:
    def __init__(
        self,
        store: Store,
        families: Sequence[Family],
        clock: Callable[[], datetime],
        fate: Fate | None = None,
    ) -> None:
        self.store = store
        self._families = families
        self._clock = clock
        self._fate = fate or Fate()
        self._shelves: LRUCache[int, Shelf] = LRUCache(CACHED_CHARACTERS, _room_for)
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self.queue = asyncio.Lock()
        """Held by whatever has a whole campaign in memory, so several cost no more than one."""

    async def run(self, campaign: int, actor: Actor, command: Command, action: str) -> Outcome:
        """Carry a command out and store it. Raises Refusal, Repeated or StoreError."""
        # The queue comes first, so that the campaign plays on while its job waits.
        async with self.queue if command.queued else _AT_ONCE, self._lock(campaign):
            return await self._carry_out(await self._shelf(campaign), actor, command, action)

    async def found(self, actor: Actor, command: Command, action: str) -> Outcome:
        """Carry out a command that makes a new campaign."""
        async with self._lock(("server", actor.server)):
            shelf = Shelf(self.store.new_campaign_id())
            return await self._carry_out(shelf, actor, command, action)

    async def read(self, campaign: int, actor: Actor, look: Callable[[Draft], T]) -> T:
        """Look at a campaign without waiting for an action that is under way."""
        if (shelf := self._shelves.get(campaign)) is None:
            async with self._lock(campaign):
                shelf = await self._shelf(campaign)

        occasion = self._occasion(shelf, actor, "read")

        def openly() -> T:
            draft = Draft(occasion)
            if draft.player != draft.sender:
                draft.require_gm("act for another player")
            seen = look(draft)
            if draft.peeks:
                raise Refusal("That is secret, and a look from here would not be announced.")
            return seen

        return await self._with_needs(occasion, openly)

    async def delete(self, campaign: int) -> None:
        """Delete a campaign that nobody is left to give commands in."""
        async with self._lock(campaign):
            await self._delete(campaign)

    async def erase(self, campaign: int, user: int) -> None:
        """Forget which player a Discord user was. What they played stays."""
        async with self._lock(campaign):
            await self.store.erase(campaign, user)
            self._shelves.pop(campaign, None)

    async def _delete(self, campaign: int) -> None:
        await self.store.delete(campaign)
        self._shelves.pop(campaign, None)

    async def _carry_out(
        self, shelf: Shelf, actor: Actor, command: Command, action: str
    ) -> Outcome:
        await next_stage()
        occasion, heavy = self._occasion(shelf, actor, action), command.heavy
        try:
            decision = await self._with_needs(occasion, partial(decide, occasion, command), heavy)
            await next_stage()
            outcome = await self._with_needs(occasion, partial(outcome_of, decision), heavy)
            del decision  # the draft may be large, and the commit long
        except Refusal:
            # The first delivery may be the very reason why this one is refused.
            if await self.store.has_done(action):
                raise Repeated(action) from None
            raise
        if outcome.deletes_campaign:
            await self._delete(shelf.campaign)
        elif outcome.entry:
            await next_stage()
            await self._add_recent_rolls(shelf, outcome)
            await self.store.commit(outcome)
            shelf.note(outcome.entry)
            for key, stored in outcome.documents.items():
                shelf.put(key, stored)
            shelf.people = outcome.people
            if shelf.campaign in self._shelves:
                self._shelves[shelf.campaign] = shelf  # to be measured again
        return outcome

    async def _add_recent_rolls(self, shelf: Shelf, outcome: Outcome) -> None:
        """Give each live card the rolls that its edit would otherwise hide."""
        for letter in outcome.letters:
            if not ((live := letter.live) and live.edits):
                continue
            if live.game not in shelf.recent:
                need = LogEntries(game=live.game, limit=LOOK_BACK)
                entries = await self.store.fetch(shelf.campaign, need)
                shelf.recent[live.game] = recent_after([], reversed(entries))
            live.recent = shelf.recent[live.game]
            if live.restores and outcome.entry:
                live.recent = recent_after(live.recent, [outcome.entry])

    async def _with_needs(
        self, occasion: Occasion, work: Callable[[], T], heavy: bool = False
    ) -> T:
        while True:
            try:
                return await asyncio.to_thread(work) if heavy else work()
            except Unloaded as unloaded:
                need = unloaded.need
            occasion.fetched[need] = await self.store.fetch(occasion.shelf.campaign, need)

    def _occasion(self, shelf: Shelf, actor: Actor, action: str) -> Occasion:
        return Occasion(shelf, actor, action, self._clock(), self._fate, self._families)

    async def _shelf(self, campaign: int) -> Shelf:
        """Return the campaign's cache. Hold its lock, or a load could overtake a commit."""
        if (shelf := self._shelves.get(campaign)) is None:
            if (shelf := await self.store.load(campaign)) is None:
                raise Refusal("That campaign has been deleted.")
            self._shelves[campaign] = shelf
        return shelf

    def _lock(self, key: Hashable) -> asyncio.Lock:
        return self._locks.get(key) or self._locks.setdefault(key, asyncio.Lock())
