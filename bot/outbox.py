"""Delivering stored letters: at least once, in order, and never a secret in a channel."""

import asyncio
import hashlib
import json
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import discord

from bot.database import Database
from bot.placements import SqlitePlacements, save_placements
from bot.posted import already_posted
from cogs.kit.desk import Undelivered
from cogs.kit.layout import Message, messages_of
from cogs.kit.live import Game, LiveCards, Placement
from cogs.kit.names import Names
from cogs.kit.reply import SEND_ERRORS, Posted, open_thread
from rules.core import Refusal, limits
from rules.core.actor import CLOCK
from rules.engine import Engine, Letter, StoreError
from rules.engine.letters import dm_address

log = logging.getLogger(__name__)

RETRY_SECONDS = (6, 15, 60, 300, 900, 3600, 3 * 3600)
DM_BURST = 10  # Discord blocks a bot that opens DMs too fast
DM_SECONDS = 0.5
DMS_TOO_FAST = 40003

_GIVEN_UP = "campaign = ? AND public AND failure IS NOT NULL"
_NO_ANSWER = "Discord could not be reached"
_REASONS = {
    10003: "The channel has been deleted",
    40005: "Its file is too large for this server",
    40058: "A forum takes no messages. /gm setup picks another channel",
    50001: "The bot cannot see the channel",
    50013: "The bot lacks a permission in the channel",
    200000: "The server's AutoMod blocked it",
}

Address = tuple[int, int | None, int | None]  # campaign, channel, player


@dataclass(slots=True)
class _Parcel:
    letter: Letter
    sent: int = 0
    attempts: int = 0
    resumed: bool = False  # the last run may have posted it, and died before noting that


class Outbox:
    def __init__(self, client: discord.Client, engine: Engine, database: Database) -> None:
        self.names = Names(client)
        self._placements = SqlitePlacements(database)
        self.live_cards = LiveCards(client, self._placements)
        self._client = client
        self._engine = engine
        self._database = database
        self._queues: dict[Address, deque[_Parcel]] = {}
        self._couriers: set[asyncio.Task[None]] = set()
        self._dms_paid_until = 0.0
        self._said: list[str] = []  # delivered, and still stored
        self._striking: asyncio.Task[None] | None = None

    async def resume(self) -> None:
        """Post what the last run left unsaid."""
        sql = "SELECT letter, sent FROM outbox WHERE failure IS NULL ORDER BY position"
        self._post_stored(await self._database.rows(sql))

    async def close(self) -> None:
        for courier in self._couriers:
            courier.cancel()
        await asyncio.gather(*self._couriers, return_exceptions=True)
        if self._striking:
            await self._striking
        await self._strike_off_said()
        self._said.clear()

    def post(self, letter: Letter, already_sent: int = 0) -> None:
        self._enqueue(_Parcel(letter, already_sent))

    def _enqueue(self, parcel: _Parcel) -> None:
        letter = parcel.letter
        address = (letter.campaign, letter.channel, letter.player)
        if address not in self._queues:
            self._queues[address] = deque()
            courier = asyncio.create_task(self._work_through(address))
            self._couriers.add(courier)
            courier.add_done_callback(self._couriers.discard)
        self._queues[address].append(parcel)

    def delivered(self, letter: Letter) -> None:
        """Not waited for: if a crash comes first, the next start looks for it in the channel."""
        self._said.append(letter.id)
        if self._striking is None or self._striking.done():
            self._striking = asyncio.create_task(self._strike_off_said())

    async def undelivered(self, campaign: int) -> list[Undelivered]:
        rows = await self._database.rows(
            f"SELECT letter, failure FROM outbox WHERE {_GIVEN_UP} ORDER BY position", campaign
        )
        given_up = [Undelivered(Letter.model_validate_json(row[0]), row[1], True) for row in rows]
        return given_up + [
            Undelivered(parcel.letter, _NO_ANSWER, False)
            for (its_campaign, channel, _), queue in self._queues.items()
            if its_campaign == campaign and channel is not None and queue[0].attempts
            for parcel in queue
        ]

    async def send_again(self, campaign: int) -> int:
        def take(db: sqlite3.Connection) -> list[tuple[str, int]]:
            sql = f"SELECT letter, sent FROM outbox WHERE {_GIVEN_UP} ORDER BY position"
            rows = db.execute(sql, (campaign,)).fetchall()
            db.execute(f"UPDATE outbox SET failure = NULL WHERE {_GIVEN_UP}", (campaign,))
            return rows

        rows = await self._database.write(take)
        self._post_stored(rows)
        return len(rows)

    async def discard(self, campaign: int) -> int:
        sql = f"DELETE FROM outbox WHERE {_GIVEN_UP}"
        return await self._database.write(lambda db: db.execute(sql, (campaign,)).rowcount)

    async def _strike_off_said(self) -> None:
        with suppress(StoreError):  # then they go with the next ones
            while said := self._said.copy():
                placed = self._placements.unsaved.copy()
                await self._database.write(partial(_strike_off, said, placed))
                del self._said[: len(said)], self._placements.unsaved[: len(placed)]

    def _post_stored(self, rows: list[tuple[str, int]]) -> None:
        for letter, sent in rows:
            try:
                self._enqueue(_Parcel(Letter.model_validate_json(letter), sent, resumed=True))
            except ValueError:
                log.exception("A stored letter cannot be read, and stays where it is")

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
                    parcel.attempts += 1
                    await asyncio.sleep(RETRY_SECONDS[parcel.attempts - 1])
                    await self._reread(queue)
                    continue
                await self._give_up(parcel, error)
            else:
                self.delivered(parcel.letter)
            queue.popleft()
        del self._queues[address]

    async def _reread(self, queue: deque[_Parcel]) -> None:
        """Take over what an erasure has changed in letters while they waited."""
        sql = "SELECT id, letter FROM outbox WHERE campaign = ? AND failure IS NULL"
        with suppress(StoreError, ValueError):
            stored = {r[0]: r[1] for r in await self._database.rows(sql, queue[0].letter.campaign)}
            for parcel in queue:
                written = stored.get(parcel.letter.id)
                if written and written != parcel.letter.model_dump_json():
                    parcel.letter = Letter.model_validate_json(written)
                    parcel.sent, parcel.resumed = 0, True

    async def _deliver(self, parcel: _Parcel) -> None:
        letter = parcel.letter
        people, home, user = await self._engine.read(
            letter.campaign,
            CLOCK,
            lambda draft: (
                draft.people,
                draft.charter.channel,
                dm_address(draft, letter.player or 0),
            ),
        )
        if letter.channel is None:
            if user is not None and await self._send_dm(parcel, user, people):
                return
            if (mention := letter.as_mention()) is None:
                return  # its reader finds it in the log
            parcel = _Parcel(mention)
        channel = parcel.letter.channel or home
        try:
            await self._send(parcel, channel, people)
        except discord.HTTPException as error:
            if _may_pass(error) or channel == home:
                raise
            await self._send(parcel, home, people)  # its thread is locked or gone

    async def _send_dm(self, parcel: _Parcel, user: int, people: dict[int, int | None]) -> bool:
        """Send a private letter. Return False if Discord refuses it for good."""
        await self._pace_dm()
        try:
            dm = await self._client.create_dm(discord.Object(user))
            await self._send(parcel, dm.id, people)
        except discord.HTTPException as error:
            if _may_pass(error):
                raise
            log.warning("Letter %s was not delivered by DM: %s", parcel.letter.id, error)
            return False
        return True

    async def _send(self, parcel: _Parcel, channel: int, people: dict[int, int | None]) -> None:
        render = partial(messages_of, people=people, names=self.names)
        await self.live_cards.show(parcel.letter, render, partial(self._post, parcel, channel))

    async def _post(
        self, parcel: _Parcel, channel: int, messages: Sequence[Message]
    ) -> Posted | None:
        place, last = self._client.get_partial_messageable(channel), None
        if parcel.resumed and parcel.letter.is_public and parcel.letter.number:
            there, last = await already_posted(self._client, channel, messages)
            parcel.sent = max(parcel.sent, there)
        for message in messages[parcel.sent :]:
            # The same nonce after a crash or a timeout lets Discord drop the second copy.
            nonce = hashlib.sha256(f"{parcel.letter.id}/{parcel.sent}".encode()).hexdigest()[:24]
            posted = await place.send(**message.to_send(), nonce=nonce)
            parcel.sent += 1
            await open_thread(self._client, channel, posted.id, message)
            last = Posted(channel, posted.id)
        return last

    async def _pace_dm(self) -> None:
        now = time.monotonic()
        self._dms_paid_until = max(self._dms_paid_until, now) + DM_SECONDS
        if (wait := self._dms_paid_until - now - DM_BURST * DM_SECONDS) > 0:
            await asyncio.sleep(wait)

    async def _give_up(self, parcel: _Parcel, error: Exception) -> None:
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
        with suppress(StoreError):  # then the next start tries the letter again
            await self._database.write(partial(_set_aside, parcel, _reason(error)))


def _set_aside(parcel: _Parcel, reason: str, db: sqlite3.Connection) -> None:
    """Keep a letter for a GM. Past the limit the oldest goes, which the log still has."""
    sql = "UPDATE outbox SET failure = ?, sent = ? WHERE id = ?"
    db.execute(sql, (reason, parcel.sent, parcel.letter.id))
    oldest = f"SELECT id FROM outbox WHERE {_GIVEN_UP} ORDER BY position DESC LIMIT -1 OFFSET ?"
    values = (parcel.letter.campaign, limits.UNDELIVERED)
    db.execute(f"DELETE FROM outbox WHERE id IN ({oldest})", values)


def _strike_off(
    letters: list[str], placed: list[tuple[Game, Placement]], db: sqlite3.Connection
) -> None:
    save_placements(placed, db)
    sql = "DELETE FROM outbox WHERE id IN (SELECT value FROM json_each(?))"
    db.execute(sql, (json.dumps(letters),))


def _may_pass(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        # 401: the token was reset, and the letter must still be there when the host has a new one.
        return error.status in (401, 429) or error.status >= 500 or error.code == DMS_TOO_FAST
    return isinstance(error, (*SEND_ERRORS, StoreError))


def _reason(error: Exception) -> str:
    if _may_pass(error):
        return _NO_ANSWER
    if isinstance(error, discord.HTTPException):
        return _REASONS.get(error.code, f"Discord refused it ({error.text})")
    return "A fault in the bot, which its host's log describes"
