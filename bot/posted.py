"""Finding out, after a crash, how much of a letter had been posted.

A nonce cannot tell: an interaction's answer has none, and Discord forgets them within minutes.
"""

from collections import Counter
from collections.abc import Sequence

import discord

from cogs.kit.layout import Message
from cogs.kit.reply import SEND_ERRORS

LOOK_BACK = 100  # messages: one request


async def already_posted(client: discord.Client, channel: int, messages: Sequence[Message]) -> int:
    """Count the first messages that are in the channel, or 0 if its history cannot be read."""
    history = client.get_partial_messageable(channel).history(limit=LOOK_BACK)
    try:
        there = Counter(
            [_mark(each.embeds) async for each in history if each.author == client.user]
        )
    except SEND_ERRORS:
        return 0
    posted = 0
    for count, message in enumerate(messages, 1):
        if message.embeds and there[mark := _mark(message.embeds)]:
            there[mark] -= 1
            posted = count
        elif message.embeds:
            break
    return posted


def _mark(embeds: Sequence[discord.Embed]) -> tuple[str | None, str | None] | None:
    """Return the title, and the footer with its campaign and action number."""
    return (embeds[0].title, embeds[-1].footer.text) if embeds else None
