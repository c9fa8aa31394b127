"""Answering one interaction within Discord's three seconds, however slow the work is."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Final, NamedTuple

import aiohttp
import discord

from cogs.kit.layout import Message
from cogs.kit.views import recycle

log = logging.getLogger(__name__)

PATIENCE = 1.5  # seconds of work before the answer is deferred
THREAD_MINUTES: Final = 10_080  # idle, before it is archived: the longest that Discord allows
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
TOO_LARGE = 40005
_OUR_FAULT = (TOO_LARGE, 50006, 50035)  # or empty, or malformed
_REPLACING = (
    discord.InteractionResponseType.message_update,
    discord.InteractionResponseType.deferred_message_update,
)


class Posted(NamedTuple):
    channel: int
    message: int


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._defer)
        self._deferral: asyncio.Task[None] | None = None
        self._follows_up = False  # a press was acknowledged, and its card is to stay as it is
        self.answered = False
        self.posted: Posted | None = None  # the last public message
        self.private: int | None = None  # the last private one, new or replaced
        self.is_receipt = False  # that one only says where the result is
        self.used_up: int | None = None  # the private menu that was pressed, if its job is done
        self.card = interaction.message  # whose button, menu or form this answers

    @classmethod
    def to(cls, interaction: discord.Interaction) -> "Reply":
        """Return the interaction's one reply. Its clock starts with the first call."""
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = cls(interaction)
        reply: Reply = interaction.extras["reply"]
        return reply

    def close(self) -> None:
        self._timer.cancel()

    @property
    def can_be_public(self) -> bool:
        """Whether a public answer is still possible: not after a deferral or a private one."""
        return self._deferral is None and not self.answered

    @property
    def is_pick(self) -> bool:
        return "values" in (self._interaction.data or {})

    @property
    def is_from_private_card(self) -> bool:
        card = self.card
        return card is not None and (card.flags.ephemeral or not self._interaction.guild_id)

    def is_from(self, card: Posted | None) -> bool:
        return bool(card and self.card and self.card.id == card.message)

    async def edit(self, message: Message) -> None:
        """Answer by replacing the card that was pressed. Raises one of `SEND_ERRORS`."""
        self.close()
        self.answered = True
        arguments = message.to_edit()
        if message.files:  # the time of an upload counts against the three seconds
            await self._interaction.response.defer()
            await self._interaction.edit_original_response(**arguments)
        else:
            await self._interaction.response.edit_message(**arguments)
        recycle(arguments["view"])

    async def acknowledge(self) -> None:
        """Answer a press with nothing, since the channel shows its result."""
        self.close()
        self.answered = True
        with suppress(*SEND_ERRORS):
            await self._interaction.response.defer()

    async def send(self, messages: Sequence[Message], *, public: bool = False) -> int:
        """Send the messages in order, and return how many got through."""
        self.close()
        if self._deferral:
            await self._deferral
        answered_before = self.answered
        for sent, message in enumerate(messages):
            try:
                await self._send(message, public)
            except SEND_ERRORS as error:
                if _is_our_fault(error):
                    self.answered = answered_before or sent > 0
                    raise
                log.warning("An answer did not get through: %s", error)
                return sent
        return len(messages)

    async def reset_menu(self) -> None:
        """Send a picked menu again, or Discord would ignore the same pick a second time."""
        interaction, card = self._interaction, self._interaction.message
        replaced = interaction.response.type in _REPLACING and not self._follows_up
        if card is None or replaced or not self.is_pick:
            return
        view = discord.ui.View.from_message(card, timeout=None)
        view.stop()  # or discord.py would keep it for ever
        with suppress(*SEND_ERRORS):
            if card.flags.ephemeral:  # only an interaction's token reaches it
                await interaction.followup.edit_message(card.id, view=view)
            else:
                await card.edit(view=view)

    async def _send(self, message: Message, public: bool) -> None:
        interaction = self._interaction
        first, self.answered = not self.answered, True
        posted: int | None = None
        if first and public and message.files and interaction.message and not self._deferral:
            await interaction.response.defer()  # as in `_upload`, but a follow-up can notify
            self._follows_up = True
        if not first or self._follows_up:
            followup = interaction.followup
            posted = (await followup.send(**message.to_send(), ephemeral=not public, wait=True)).id
        elif self._deferral or interaction.response.is_done():
            edited = await interaction.edit_original_response(**message.to_edit())
            posted = None if public else edited.id
        elif message.modal and interaction.type is not discord.InteractionType.modal_submit:
            await interaction.response.send_modal(message.modal)
        elif message.files:
            posted = await self._upload(message, public)
        elif message.in_place and not public and self.is_from_private_card:
            await self.edit(message)
            posted = self.card.id if self.card else None
        else:
            arguments = message.to_send()
            sent = await interaction.response.send_message(**arguments, ephemeral=not public)
            recycle(arguments.get("view"))
            posted = sent.message_id
        if not public:
            self.private = posted
        elif posted and (channel := interaction.channel_id):
            self.posted = Posted(channel, posted)
            await open_thread(interaction.client, channel, posted, message)

    async def _upload(self, message: Message, public: bool) -> int:
        """Acknowledge first, since the time of an upload counts against the three seconds."""
        interaction = self._interaction
        in_place = message.in_place and not public and self.is_from_private_card
        await interaction.response.defer(ephemeral=not public, thinking=not in_place)
        try:
            return (await interaction.edit_original_response(**message.to_edit())).id
        except SEND_ERRORS as error:
            if public and not _is_our_fault(error):  # the outbox posts it, so stop "thinking"
                with suppress(*SEND_ERRORS):
                    await interaction.delete_original_response()
            raise

    def _defer(self) -> None:
        async def defer() -> None:
            with suppress(*SEND_ERRORS):
                # Without `thinking`, a button's answer would replace the public card.
                await self._interaction.response.defer(ephemeral=True, thinking=True)

        self._deferral = asyncio.create_task(defer())


def _is_our_fault(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in _OUR_FAULT


async def open_thread(client: discord.Client, channel: int, posted: int, message: Message) -> None:
    """Give a game its thread, with a copy of its cards. Without one, the channel serves."""
    parent = client.get_channel(channel) if message.thread else None
    if not (message.thread and isinstance(parent, discord.TextChannel)):
        return
    allowed = parent.permissions_for(parent.guild.me)
    if allowed.create_public_threads and allowed.send_messages_in_threads:
        with suppress(*SEND_ERRORS):
            thread = await parent.get_partial_message(posted).create_thread(
                name=message.thread, auto_archive_duration=THREAD_MINUTES
            )
            for each in (*message.lead_in, message):
                await thread.send(**each.without_pings().to_send())
