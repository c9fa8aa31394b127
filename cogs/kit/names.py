"""What Discord calls things: people on their server, and the bot's own commands.

People are named in embeds, where a mention may show as a bare number.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import aiohttp
import discord
from cachetools import TTLCache

from cogs.kit.cards import Card
from cogs.kit.text import Voice, players_in

MOST_NAMES = 20_000
KEPT_SECONDS = 24 * 3600
LOOKUP_SECONDS = 1


class Names:
    """Remembers names from interactions, in memory only, and asks Discord for the others."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._known: TTLCache[tuple[int, int], str | None] = TTLCache(MOST_NAMES, KEPT_SECONDS)
        self.commands: dict[str, int] = {}  # Discord's id for "/raid start", set at the start

    def note(self, user: discord.User | discord.Member) -> None:
        if isinstance(user, discord.Member):
            self._known[user.guild.id, user.id] = user.display_name

    async def added_to(self, voice: Voice, server: int, cards: Sequence[Card]) -> Voice:
        """Return the voice with the names of those on the cards, as far as Discord gives them."""
        texts = [text for card in cards for text in (card.title, card.result, *card.lines)]
        users = {user for player in players_in(texts) if (user := voice.people.get(player))}
        unknown = [user for user in users if (server, user) not in self._known]
        if unknown and (guild := self._client.get_guild(server)):
            await asyncio.gather(*(self._look_up(guild, user) for user in unknown))
        names = {user: name for user in users if (name := self._known.get((server, user)))}
        return Voice(voice.people, voice.currency, names, self.commands)

    async def _look_up(self, guild: discord.Guild, user: int) -> None:
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):  # a timeout is one
            try:
                async with asyncio.timeout(LOOKUP_SECONDS):
                    self.note(await guild.fetch_member(user))
            except discord.NotFound:
                self._known[guild.id, user] = None  # they have left
