"""Each game's live card: whether an action edits it or posts a new one, and in which order."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

import discord
from cachetools import LRUCache

from cogs.kit.controls import read_control
from cogs.kit.layout import Message
from cogs.kit.reply import SEND_ERRORS, Posted, Reply
from rules.campaign.game_log import ShowGameLog
from rules.engine import Letter
from rules.engine.stages import next_stage

log = logging.getLogger(__name__)

CACHED_GAMES = 2000

Post = Callable[[Sequence[Message]], Awaitable[Posted | None]]
"""Posts messages, and returns the last if all got through."""
Render = Callable[[Letter], Awaitable[list[Message]]]


class Game(NamedTuple):
    campaign: int
    name: str


class Placement(NamedTuple):
    """Where a game's card is, and the number of the action that it shows."""

    card: Posted | None = None  # None: the game has ended, or its card is lost
    shown: int = 0


class Placements(Protocol):
    async def placement(self, game: Game) -> Placement: ...

    def keep(self, game: Game, placement: Placement) -> None:
        """Store it in the commit that strikes its letter off, so that a kill loses both or none."""


@dataclass(slots=True)
class _Slot:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    loaded: bool = False
    card: Posted | None = None
    shown: int = 0
    last_edit: Letter | None = None  # if that is what the card shows
    files: tuple[Posted | None, int] | None = None  # a card, and the hash of the files on it


class LiveCards:
    """Shows the letters of games, one at a time for each, and never an older over a newer."""

    def __init__(self, client: discord.Client, placements: Placements) -> None:
        self._client = client
        self._placements = placements
        self._slots: LRUCache[Game, _Slot] = LRUCache(CACHED_GAMES)

    async def show(
        self, letter: Letter, render: Render, post: Post, reply: Reply | None = None
    ) -> bool:
        """Edit the card of the letter's game, or `post` it. Return whether either was done."""
        live, number, messages = letter.live, letter.number or 0, await render(letter)
        await next_stage()
        if live is None:
            return bool(await post(messages))
        game = Game(letter.campaign, live.game)
        async with (slot := self._slot(game)).lock:
            if live.edits or not reply:  # a reply is newer than any card that is not cached
                await self._load(game, slot)
            if number < slot.shown:
                return live.edits or await self._post_late(game, slot, messages, render, post)
            if live.restores and not slot.shown:
                return True  # it has had no live card, so none shows what was undone
            if reply and live.edits:
                _follow_the_press(slot, game, reply.card)
            if _may_edit(slot, letter, messages) and await self._edit(slot, messages[0], reply):
                slot.last_edit = letter
            elif posted := await post(messages):
                slot.card, slot.last_edit = None if live.ends else posted, None
                slot.files = _files_on(posted, messages[-1])
            else:
                return False
            slot.shown, slot.loaded = number, True
            self._placements.keep(game, Placement(slot.card, number))
            return True

    def edited_by(self, letter: Letter) -> Posted | None:
        """Return the card that shows a letter, or a later one, if an edit put it there."""
        slot = self._slots.get(Game(letter.campaign, letter.live.game)) if letter.live else None
        return slot.card if slot and slot.last_edit and slot.shown >= (letter.number or 0) else None

    async def reset_menu(self, reply: Reply) -> None:
        """Send a picked menu again, unless that would put old controls on a newer card."""
        if not (reply.card and reply.is_pick and (game := _game_of(reply.card))):
            await reply.reset_menu()
            return
        async with (slot := self._slot(game)).lock:
            await self._load(game, slot)
            footers = [embed.footer.text or "" for embed in reply.card.embeds]
            if not reply.is_from(slot.card) or any(f.endswith(f"#{slot.shown}") for f in footers):
                await reply.reset_menu()

    def _slot(self, game: Game) -> _Slot:
        return self._slots.get(game) or self._slots.setdefault(game, _Slot())

    async def _load(self, game: Game, slot: _Slot) -> None:
        if not slot.loaded:
            slot.card, slot.shown = await self._placements.placement(game)
            slot.loaded = True

    async def _edit(self, slot: _Slot, message: Message, reply: Reply | None) -> bool:
        """Edit the card. One that fails is given up, since that edit might yet arrive, late."""
        assert slot.card is not None
        message, files = message.without_pings(), _files_on(slot.card, message)
        if message.files and files == slot.files:
            message = message.with_files_kept()
        slot.files = files
        try:
            if reply and reply.is_from(slot.card) and reply.can_be_public:
                await reply.edit(message)
            else:
                channel = self._client.get_partial_messageable(slot.card.channel)
                await channel.get_partial_message(slot.card.message).edit(**message.to_edit())
        except SEND_ERRORS as error:
            log.info("A live card could not be edited, so it is replaced: %s", error)
            slot.card = None
        return slot.card is not None

    async def _post_late(
        self, game: Game, slot: _Slot, messages: list[Message], render: Render, post: Post
    ) -> bool:
        """Post what a later action has overtaken: it may summon someone, so it is not dropped."""
        if slot.last_edit is None:  # the game's newer message stays the one to play on
            return bool(await post([replace(each, rows=[]) for each in messages if each.embeds]))
        if posted := await post(messages):
            [newest] = await render(slot.last_edit)
            slot.card = posted
            await self._edit(slot, newest, None)
            self._placements.keep(game, Placement(slot.card, slot.shown))
        return bool(posted)


def _files_on(card: Posted | None, message: Message) -> tuple[Posted | None, int]:
    return card, hash(tuple(message.files))


def _may_edit(slot: _Slot, letter: Letter, messages: list[Message]) -> bool:
    if not (letter.live and letter.live.edits and slot.card and len(messages) == 1):
        return False
    # Whoever plays in another channel would not see the edit.
    return slot.card.channel == letter.channel or not letter.is_reply


def _follow_the_press(slot: _Slot, game: Game, pressed: discord.Message | None) -> None:
    """Take a pressed card of the game as its live one if it is the newer, or in another channel.

    Such are the copy in a game's thread, and a card that was posted just before a kill.
    """
    if pressed is None or slot.card == (place := Posted(pressed.channel.id, pressed.id)):
        return
    known = slot.card or (place if slot.shown else None)
    is_better = not known or known.channel != place.channel or known.message < place.message
    if is_better and _game_of(pressed) == game:
        slot.card = place


def _game_of(card: discord.Message) -> Game | None:
    """Return the game whose Log button a public message has. Those of 1.0 and 1.1 have none."""
    for row in () if card.flags.ephemeral else card.components:
        for control in getattr(row, "children", ()):
            if f"|{ShowGameLog.tag}|" in (control.custom_id or ""):
                campaign, command = read_control({"custom_id": control.custom_id})
                assert isinstance(command, ShowGameLog)
                return Game(campaign, command.game)
    return None
