"""The bot's cards in a real browser.

To look at whatever a test has put in the channel, at phone width:

    await screenshot(table, table.anna, "/tmp/card.png")
"""

import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

import bot.table  # noqa: F401 (makes the preview show mentions as names)

PHONE = {"width": 390, "height": 1100}
# Chromium must not try to reach anything but the page.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@asynccontextmanager
async def browser_at(url, viewport=PHONE):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not on the PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        try:
            page = await browser.new_page(viewport=viewport)
            await page.goto(url)
            await page.locator("#channel-composer-input").wait_for()
            yield page
        finally:
            await browser.close()


async def screenshot(table, viewer, path, viewport=PHONE):
    async with (
        table.env.preview(table.channel, viewers=[viewer], layout="channel") as preview,
        browser_at(preview.url, viewport) as page,
    ):
        await page.locator("#preview-app[aria-busy=false]").wait_for()
        await page.locator("#channel-timeline").evaluate("box => box.scrollTop = box.scrollHeight")
        await page.locator("#preview-app").screenshot(path=path)
