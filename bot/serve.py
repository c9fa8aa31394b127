"""Running on Discord until the host says stop."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.client import Cometfall
from bot.errors import CannotStart
from bot.settings import Settings

log = logging.getLogger(__name__)

_NEW_TOKEN = "Get one under Bot > Reset Token in Discord's developer portal, and put it in .env."


async def serve(settings: Settings) -> None:
    if settings.discord_token is None:
        raise CannotStart(f"DISCORD_TOKEN is not set.\n{_NEW_TOKEN}")
    try:
        async with Cometfall(settings.database_path) as bot:
            await until_stopped(bot.start(settings.discord_token.get_secret_value()))
    except discord.LoginFailure:
        raise CannotStart(f"Discord does not accept this DISCORD_TOKEN.\n{_NEW_TOKEN}") from None
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise CannotStart(
            f"Cannot reach Discord: {error}\nCheck this machine's network, then start again."
        ) from None
    log.info("Stopped")


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run `work` until it ends, or until SIGTERM or Ctrl-C."""
    task = asyncio.create_task(work)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))
    with suppress(asyncio.CancelledError):
        await task
