"""The local table: the real `cometfall` process with no token, played in a real browser."""

import asyncio
import os
import re
import signal
import socket
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
import simcord
from playwright.async_api import expect

from bot.client import Cometfall
from bot.errors import CannotStart
from bot.table.company import gather
from bot.table.host import host
from tests.support.browser import browser_at
from tests.support.fate import LoadedFate
from tests.support.table import controls, pick, text

ROOT = Path(__file__).parents[2]


@asynccontextmanager
async def local_table(folder):
    hidden = ("DISCORD_TOKEN", "DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot"),
        cwd=folder,
        env=environment | {"PYTHONPATH": str(ROOT)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        said = await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C"), 60)
        assert b"no DISCORD_TOKEN" in said and b"A raid: /raid start" in said
        yield re.search(r"http://\S+", said.decode())[0], process
    finally:
        process.send_signal(signal.SIGINT)
        rest, _ = await asyncio.wait_for(process.communicate(), 30)
    assert process.returncode == 0 and b"Traceback" not in rest, rest.decode()


@asynccontextmanager
async def seated(database):
    """The same company without the page, which is slow to drive."""
    bot = Cometfall(database, fate=LoadedFate())
    async with simcord.run(bot, shard_count=1) as env:
        try:
            yield await gather(env, bot)
        finally:
            await bot.close_books()


async def type_command(page, command):
    box = page.locator("#channel-composer-input")
    await box.press_sequentially(command)
    await page.get_by_role("option", name=command).first.click()
    await page.locator("#send-message").click()


async def press(page, label, then):
    await page.get_by_role("button", name=label, exact=True).last.click()
    await expect(page.locator("#channel-message-list")).to_contain_text(then, timeout=20_000)


async def test_a_raid_in_the_browser(tmp_path):
    async with local_table(tmp_path) as (url, _), browser_at(url) as page:
        await type_command(page, "/raid start")
        await press(page, "Search next", then="search building 1")
        await press(page, "Search next", then="search building 2")
        await press(page, "Leave", then="Is everyone off the table?")
        await press(page, "End the raid", then="They bring home")
        await press(page, "Roster", then="Battles since a raid: 0")
        said = await page.locator("#channel-message-list").inner_text()
        gold = int(re.search(r"They bring home (\d+) gc", said)[1])
        assert f"{200 + gold} gc · 0 Ambush Points" in said
    assert not list(tmp_path.iterdir()), "the table's database is thrown away"


async def test_the_page_follows_the_channel_for_every_viewer(tmp_path):
    phone = {"width": 390, "height": 700}
    async with local_table(tmp_path) as (url, _), browser_at(url, phone) as page:
        welcome = page.get_by_text("Welcome to the local table.", exact=True)
        await expect(welcome).to_be_in_viewport(timeout=20_000)
        await expect(page.get_by_role("button", name="Capture")).to_have_count(0)
        await type_command(page, "/help")
        private = page.get_by_role("button", name="Run the campaign", exact=True)
        await expect(private).to_be_in_viewport(timeout=20_000)
        await page.locator("#viewer-picker").select_option(label="Player 2")
        await expect(private).to_have_count(0, timeout=20_000)
        await expect(welcome).to_be_in_viewport(timeout=20_000)
        await page.wait_for_function("() => window.simcordPreview.ready")
        await type_command(page, "/raid start")
        leave = page.get_by_role("button", name="Leave", exact=True)
        await expect(leave).to_be_in_viewport(timeout=20_000)
        await page.locator(".command-mention", has_text="/battle start").last.click()
        await page.get_by_role("option", name="/battle start").first.click()
        await expect(page.get_by_role("option", name="Gutter Knives")).to_be_visible(timeout=20_000)


async def test_a_long_description_leaves_the_send_arrow_on_a_phones_screen(tmp_path):
    async with local_table(tmp_path) as (url, _), browser_at(url) as page:
        await page.locator("#channel-composer-input").press_sequentially("/raid turn")
        await page.get_by_role("option", name="/raid turn").first.click()
        for name in ("Exit command mode", "Send"):
            await expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)


async def test_a_port_that_is_taken_is_explained():
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(CannotStart, match="Leave --port out"),
    ):
        await host(taken.getsockname()[1], browser=False)


async def test_the_manuals_tour_of_the_table_leads_into_every_game(tmp_path):
    manual = (ROOT / "README.md").read_text("utf-8") + (ROOT / "docs/local-table.md").read_text(
        "utf-8"
    )
    async with seated(tmp_path / "table.db") as (channel, (first, second, _), gm):

        async def give(member, command, press=None, **options):
            assert f"`/{command}`" in manual
            answer = await member.slash(channel, command, **options)
            return await member.click(answer.response, label=press) if press else answer

        def card_with(member, words):
            return next(
                message
                for message in reversed(channel.history(viewer=member))
                if any(words in (c.get("label"), c.get("placeholder")) for c in controls(message))
            )

        async def press_for(member, label):
            return await member.click(card_with(member, label), label=label)

        rival = "The Grey Choir"
        await give(first, "battle start", opponent=rival, scenario="Skirmish")
        await press_for(first, "Attack")
        for model in ("Gunther", "Novices 1"):
            await pick(first, card_with(first, "Pick a model"), "Pick a model", model)
        for label in ("Charge", "Who won?", "Gunther's Gang won"):
            await press_for(first, label)
        assert f"Gunther's Gang beat {rival}" in text(await press_for(second, "Confirm"))
        assert "search building 1" in text(await give(first, "raid start", "Search next"))
        await press_for(first, "Leave")
        await press_for(first, "End the raid")
        assert "Which list" in text(await give(gm, "warband build"))

        assert "turn 1" in text(await give(first, "treasure start", "Deploy", opponent=rival))
        assert "turn 1" in text(await give(first, "mission start", "Begin the battle"))

        await give(first, "ambush buy", points=1)
        await give(first, "ambush bid", target=rival)
        assert f"Gunther's Gang ambush {rival}" in text(await give(gm, "chapter reveal"))
        await give(gm, "chapter close", "Close anyway")

        await give(gm, "turf setup", "Place all who are left", streets=4)
        [street, *_] = await second.autocomplete(channel, "orders move", "to", "")
        await give(second, "orders move", to=street["value"])
        await give(gm, "chapter reveal")
        assert any(f"→ {street['value']}" in text(each) for each in channel.history())


async def test_an_erased_sample_player_is_in_no_byte_of_the_database_or_an_export(tmp_path):
    async with seated(tmp_path / "table.db") as (channel, (first, second, _), gm):
        await first.slash(channel, "raid start")
        shown = await first.slash(channel, "privacy")
        asked = await first.click(shown.response, label="Erase me…")
        await first.click(asked.response, label="Erase me")
        answer = await gm.slash(channel, "gm export")
        [file] = (answer.followups or [answer.response])[-1].attachments
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("table.db*"))
        for data in (stored, await file.read()):
            assert b"%d" % first.id not in data and first.id.to_bytes(8) not in data
            assert b"%d" % second.id in data or second.id.to_bytes(8) in data
