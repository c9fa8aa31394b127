"""The real `cometfall` process with no token, played in a real browser."""

import asyncio
import os
import re
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import expect

from tests.support.browser import browser_at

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
        welcome = page.get_by_text("DMs appear in the terminal")
        await expect(welcome).to_be_in_viewport(timeout=20_000)
        await expect(page.get_by_role("button", name="Capture")).to_have_count(0)
        await type_command(page, "/help")
        private = page.get_by_role("button", name="For the GM", exact=True)
        await expect(private).to_be_in_viewport(timeout=20_000)
        await page.locator("#viewer-picker").select_option(label="Player 2")
        await expect(private).to_have_count(0, timeout=20_000)
        await expect(welcome).to_be_in_viewport(timeout=20_000)
        await page.wait_for_function("() => window.simcordPreview.ready")
        await type_command(page, "/raid start")
        leave = page.get_by_role("button", name="Leave", exact=True)
        await expect(leave).to_be_in_viewport(timeout=20_000)
