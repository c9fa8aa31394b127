"""Finding out, after a crash, how much of a letter had been posted.

A nonce cannot tell: an interaction's answer has none, and Discord forgets them within minutes.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

import discord

from cogs.kit.layout import Message
from cogs.kit.reply import SEND_ERRORS, Posted

LOOK_BACK = 100  # messages: one request


async def already_posted(
    client: discord.Client, channel: int, messages: Sequence[Message]
) -> tuple[int, Posted | None]:
    """Count the first messages that the channel is known to have, and return the last of them."""
    history = client.get_partial_messageable(channel).history(limit=LOOK_BACK)
    there: dict[object, list[int]] = defaultdict(list)
    with suppress(*SEND_ERRORS):
        async for each in history:
            if each.author == client.user:
                there[_mark(each.embeds)].append(each.id)
    posted, last = 0, None
    for count, message in enumerate(messages, 1):
        if message.embeds and (alike := there[_mark(message.embeds)]):
            posted, last = count, Posted(channel, alike.pop())
        elif message.embeds:
            break
    return posted, last


def _mark(embeds: Sequence[discord.Embed]) -> tuple[str | None, str | None] | None:
    """Return the title, and the footer with its campaign and action number."""
    return (embeds[0].title, embeds[-1].footer.text) if embeds else None
