"""Serving the local table until its page is closed for good, or the terminal says stop."""

import asyncio
import os
import sys
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.client import Cometfall
from bot.errors import CannotStart
from bot.table.company import WELCOME, Company, gather

TICK = 0.5  # seconds


async def host(port: int | None, browser: bool) -> None:
    with TemporaryDirectory(prefix="cometfall-") as folder:
        bot = Cometfall(Path(folder) / "table.db")
        async with simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=5) as env:
            try:
                _catch_up(env)
                company = await gather(env, bot)
                async with env.preview(
                    company.channel, viewers=company.everyone, layout="channel", port=port
                ) as preview:
                    _greet(preview.url)
                    if browser and _has_screen():
                        await asyncio.to_thread(webbrowser.open, preview.url)
                    await _keep_going(env, preview, company, _next_click(bot))
            except simcord.SetupError as error:
                if not port:
                    raise
                raise CannotStart(
                    f"The local table cannot start: {error}.\nLeave --port out to get a free one."
                ) from None
            finally:
                await bot.close_books()


def _greet(url: str) -> None:
    # Here as well as in the channel, where the first game pushes it out of sight.
    print(f"\n{_plain(WELCOME)}\n\nThe local table is at {url}")
    print("Nothing here reaches Discord, and nothing is kept. Ctrl-C stops it.", flush=True)


def _next_click(bot: Cometfall) -> asyncio.Event:
    clicked = asyncio.Event()

    @bot.listen()
    async def on_interaction(_: discord.Interaction) -> None:
        clicked.set()

    return clicked


async def _keep_going(
    env: simcord.Env, preview: Preview, company: Company, clicked: asyncio.Event
) -> None:
    closed = asyncio.ensure_future(preview.wait_closed())
    printed: set[int] = set()
    shown = company.channel.last_message
    while not (await asyncio.wait([closed], timeout=TICK))[0]:
        _catch_up(env)
        preview.capture_time = env.now()  # what "in 2 minutes" on a card is counted from
        for member in company.everyone:
            for message in member.user.dm_channel.history():
                if message.id not in printed:
                    printed.add(message.id)
                    print(f"\nDM to {member.name}:\n{_as_text(message)}", flush=True)
        newest = company.channel.last_message
        # The page redraws after a click by itself, but not for what a deadline posts.
        # A needless redraw would make it drop the next click, if that comes quickly.
        if clicked.is_set():
            clicked.clear()
            shown = newest
        elif newest != shown and newest and newest.interaction_metadata is None:
            with suppress(simcord.SetupError):  # a click is under way; try at the next tick
                await preview.refresh()
                shown = newest


def _catch_up(env: simcord.Env) -> None:
    """SimCord's clock stands still unless it is moved."""
    env.backend.advance_clock(max((datetime.now(UTC) - env.now()).total_seconds(), 0))


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in the terminal that DMs go to."""
    return sys.platform != "linux" or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def _as_text(message: discord.Message) -> str:
    parts = [part for embed in message.embeds for part in (embed.title, embed.description)]
    return _plain("\n".join(filter(None, parts)))


def _plain(markdown: str) -> str:
    return markdown.replace("**", "").replace("`", "")
