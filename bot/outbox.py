"""Delivering stored letters: at least once, in order, and never a secret in a channel."""

import asyncio
import hashlib
import logging
import time
from collections import deque
from dataclasses import dataclass

import discord

from bot.database import Database
from cogs.kit.layout import messages_of
from cogs.kit.reply import SEND_ERRORS, open_thread
from rules.core import Refusal
from rules.core.actor import CLOCK
from rules.engine import Engine, Letter, StoreError
from rules.engine.letters import dm_address

log = logging.getLogger(__name__)

RETRY_SECONDS = (6, 15, 60, 300, 900, 3600, 3 * 3600)
DM_BURST = 10  # Discord blocks a bot that opens DMs too fast
DM_SECONDS = 0.5

Address = tuple[int, int | None, int | None]  # campaign, channel, player


@dataclass(slots=True)
class _Parcel:
    letter: Letter
    sent: int = 0
    attempts: int = 0


class Outbox:
    def __init__(self, client: discord.Client, engine: Engine, database: Database) -> None:
        self._client = client
        self._engine = engine
        self._database = database
        self._queues: dict[Address, deque[_Parcel]] = {}
        self._couriers: set[asyncio.Task[None]] = set()
        self._dms_paid_until = 0.0

    async def resume(self) -> None:
        """Post what the last run left unsaid."""
        sql = "SELECT letter, sent FROM outbox WHERE failure IS NULL ORDER BY position"
        for letter, sent in await self._database.rows(sql):
            self.post(Letter.model_validate_json(letter), sent)

    async def close(self) -> None:
        for courier in self._couriers:
            courier.cancel()
        await asyncio.gather(*self._couriers, return_exceptions=True)

    def post(self, letter: Letter, already_sent: int = 0) -> None:
        address = (letter.campaign, letter.channel, letter.player)
        if address not in self._queues:
            self._queues[address] = deque()
            courier = asyncio.create_task(self._work_through(address))
            self._couriers.add(courier)
            courier.add_done_callback(self._couriers.discard)
        self._queues[address].append(_Parcel(letter, already_sent))

    def delivered(self, letter: Letter) -> None:
        self._note("DELETE FROM outbox WHERE id = ?", letter.id)

    async def _work_through(self, address: Address) -> None:
        queue = self._queues[address]
        while queue:
            parcel = queue[0]
            try:
                await self._deliver(parcel)
            except Refusal:
                pass  # the campaign has been deleted, and its letters with it
            except Exception as error:
                if _may_pass(error) and parcel.attempts < len(RETRY_SECONDS):
                    await asyncio.sleep(RETRY_SECONDS[parcel.attempts])
                    parcel.attempts += 1
                    continue
                self._give_up(parcel, error)
            else:
                self.delivered(parcel.letter)
            queue.popleft()
        del self._queues[address]

    async def _deliver(self, parcel: _Parcel) -> None:
        letter = parcel.letter
        people, home, user = await self._engine.read(
            letter.campaign,
            CLOCK,
            lambda draft: (
                draft.people,
                draft.campaign.channel,
                dm_address(draft, letter.player or 0),
            ),
        )
        if letter.channel is None:
            if user is not None:
                await self._pace_dm()
                dm = await self._client.create_dm(discord.Object(user))
                await self._send(parcel, dm.id, people)
            return
        try:
            await self._send(parcel, letter.channel, people)
        except discord.HTTPException as error:
            if _may_pass(error) or letter.channel == home:
                raise
            await self._send(parcel, home, people)  # its thread is locked or gone

    async def _send(self, parcel: _Parcel, channel: int, people: dict[int, int | None]) -> None:
        place = self._client.get_partial_messageable(channel)
        for message in (await messages_of(parcel.letter, people))[parcel.sent :]:
            # The same nonce after a crash or a timeout lets Discord drop the second copy.
            nonce = hashlib.sha256(f"{parcel.letter.id}/{parcel.sent}".encode()).hexdigest()[:24]
            posted = await place.send(**message.to_send(), nonce=nonce)
            parcel.sent += 1
            await open_thread(self._client, channel, posted.id, message)

    async def _pace_dm(self) -> None:
        now = time.monotonic()
        self._dms_paid_until = max(self._dms_paid_until, now) + DM_SECONDS
        if (wait := self._dms_paid_until - now - DM_BURST * DM_SECONDS) > 0:
            await asyncio.sleep(wait)

    def _give_up(self, parcel: _Parcel, error: Exception) -> None:
        letter = parcel.letter
        expected = isinstance(error, (*SEND_ERRORS, StoreError))
        log.log(
            logging.WARNING if expected else logging.ERROR,
            "Letter %s was not delivered: %s",
            letter.id,
            error,
            exc_info=None if expected else error,
        )
        if not letter.is_public:
            self.delivered(letter)  # its reader finds it in the log; a list of them would tell
            return
        reason = error.text if isinstance(error, discord.HTTPException) else type(error).__name__
        sql = "UPDATE outbox SET failure = ?, sent = ? WHERE id = ?"
        self._note(sql, reason or "Discord refused it", parcel.sent, letter.id)

    def _note(self, sql: str, *values: object) -> None:
        """Not waited for: if it is lost, a letter is only sent once more."""
        written = self._database.write(lambda db: db.execute(sql, values).rowcount)
        written.add_done_callback(lambda done: done.cancelled() or done.exception())


def _may_pass(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500 or error.code == 40003
    return isinstance(error, (*SEND_ERRORS, StoreError))
