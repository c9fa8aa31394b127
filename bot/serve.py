"""Running on Discord until the host says stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.client import Cometfall
from bot.errors import CannotStart
from bot.settings import Settings
from rules.engine import StoreError

log = logging.getLogger(__name__)

_NEW_TOKEN = "Get one under Bot > Reset Token in Discord's developer portal, and put it in .env."
AUTHENTICATION_FAILED = 4004  # the gateway's close code for a token that was reset


def tune_the_interpreter() -> None:
    # By default the collector would look over a command's objects many times while it runs.
    gc.set_threshold(50_000, 3, 3)
    # While a thread reveals or draws, the event loop waits this long after each system call.
    sys.setswitchinterval(0.0005)


def run_on_discord(settings: Settings) -> None:
    tune_the_interpreter()
    logging.getLogger("discord.client").setLevel(logging.WARNING)  # it only says "logging in"
    if sys.platform == "win32":
        asyncio.run(_serve(settings))
    else:
        import uvloop

        uvloop.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    if settings.discord_token is None:
        raise CannotStart(f"DISCORD_TOKEN is not set.\n{_NEW_TOKEN}")
    try:
        async with Cometfall(settings.database_path) as bot:
            await until_stopped(_start(bot, settings.discord_token.get_secret_value()))
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != AUTHENTICATION_FAILED:
            raise
        raise CannotStart(f"Discord does not accept this DISCORD_TOKEN.\n{_NEW_TOKEN}") from None
    except StoreError as error:
        raise CannotStart(f"{error}\nIt is {settings.database_path.resolve()}.") from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise CannotStart(
            f"Cannot reach Discord: {error}\nCheck this machine's network, then start again."
        ) from None
    log.info("Stopped")


async def _start(bot: Cometfall, token: str) -> None:
    await bot.login(token)
    log.info("The database is %s", bot.database.path)
    gc.freeze()  # so that a full collection does not stop everything to walk the loaded code
    await bot.connect()


async def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run `work` until it ends, or until SIGTERM or Ctrl-C."""
    task = asyncio.create_task(work)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))
    with suppress(asyncio.CancelledError):
        await task
