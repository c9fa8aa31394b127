"""Clearing away private cards that have done their job, so that they do not pile up."""

from contextlib import suppress
from typing import NamedTuple

import discord
from cachetools import TTLCache

from cogs.kit.reply import SEND_ERRORS, Reply

PLAYERS = 1000
TOKEN_SECONDS = 14 * 60  # only the token that showed a private card reaches it, for 15 minutes


class _Shown(NamedTuple):
    webhook: discord.Webhook
    card: int
    is_receipt: bool


class Receipts:
    """Remembers the last private card that each player's press brought up."""

    def __init__(self) -> None:
        self._last: TTLCache[int, _Shown] = TTLCache(PLAYERS, TOKEN_SECONDS)

    async def tidy_after(self, interaction: discord.Interaction) -> None:
        """Delete the player's earlier receipt, or the menu that this press has used up."""
        if not interaction.guild_id:  # a DM is the player's own record
            return
        player, reply = interaction.user.id, Reply.to(interaction)
        last = self._last.get(player)
        is_spent = last and (last.is_receipt or last.card == reply.used_up != reply.private)
        if reply.private:
            self._last[player] = _Shown(interaction.followup, reply.private, reply.is_receipt)
        elif is_spent:
            self._last.pop(player, None)
        if last and is_spent:
            with suppress(*SEND_ERRORS):
                await last.webhook.delete_message(last.card)
