"""A player's home, commands that can be tapped, and the height of cards in a real browser."""

import re
from itertools import groupby
from operator import attrgetter

import discord
from playwright.async_api import expect

from cogs.kit.height import SCREEN, file_height
from cogs.kit.layout import Message
from cogs.mission import board
from rules.mission import StartMission
from rules.treasure import Hunt
from tests.support.browser import browser_at
from tests.support.mission import set_up, turn_dice
from tests.support.table import labels, text

SENDER = 40  # the lines above a card, with its sender and the command that it answers


async def test_the_home_lists_the_most_urgent_first_with_a_button_for_each(table):
    anna = table.anna
    for player, name in ((anna, "Gang"), (table.boris, "Rats"), (table.clara, "Choir")):
        await table.found(player, name)
    await table.slash(table.gm, "chapter deadline", when="in 2 days")
    for _ in range(2):
        await table.do(anna, StartMission())
    await table.slash(anna, "battle start", opponent="Rats", scenario="Skirmish")
    await table.slash(table.boris, "battle report", winner="Rats")

    home = (await table.slash(anna, "campaign status")).response
    assert labels(home)[:4] == ["Battle 1", "2) Show the board", "3) Show the board", "My orders"]
    assert re.search(r"(?s)confirm the result.*say ready, due <t:.*Waiting for.*Choir", text(home))
    assert "Confirm" in labels((await anna.click(home, label="Battle 1")).response)

    await table.do(anna, StartMission())
    crowded = (await table.slash(anna, "campaign status")).response
    assert "My orders" not in labels(crowded)
    assert "Gang: give orders" in text(await anna.click(crowded, label="Show all"))


async def test_the_home_puts_a_turn_before_its_result_and_names_a_shared_task_once(table):
    players = {"Gang": table.anna, "Rats": table.boris}
    for name, player in players.items():
        await table.found(player, name)
    await table.slash(table.anna, "treasure start", opponent="Rats")
    await table.press(table.anna, "Deploy")
    hunt = await table.read(lambda draft: draft.get(Hunt, 1))
    home = (await table.slash(players[hunt.current.name], "campaign status")).response
    assert labels(home)[:2] == ["Show the hunt", "Battle 1"]
    assert text(home).count("report the result") == 1


async def test_a_refusal_mentions_its_command_and_a_name_stays_text(table):
    refusal = await table.refused(table.slash(table.anna, "mission turn"))
    assert re.search(r"</mission start:\d+>\.", refusal)
    founded = text(await table.slash(table.anna, "warband create", name="The /gm undo"))
    assert "The /gm undo" in founded and "</gm undo" not in founded


async def test_an_unchanged_board_is_neither_drawn_nor_uploaded_again(table, monkeypatch):
    anna = table.anna
    await table.slash(anna, "mission start", mission="Scout", **set_up("Scout"))
    await table.slash(anna, "mission turn", dice=turn_dice())
    [before] = table.card("In words").attachments
    with monkeypatch.context() as patch:
        patch.setattr(board, "draw_board", lambda _: b"drawn again")
        await table.choose(anna, "command", "Leave an action unused")
    card = table.card("In words")
    assert "3 actions left" in text(card) and [each.id for each in card.attachments] == [before.id]
    await table.choose(anna, "Move", "Rider 1 → left middle")
    assert table.card("In words").attachments[0].id != before.id


def estimate(message):
    items = discord.ui.View.from_message(message).children
    rows = [list(row) for _, row in groupby(items, attrgetter("row"))]
    return Message(message.embeds, rows, gists=message.content.splitlines()).height


async def test_several_cards_share_a_message_only_if_they_share_a_screen(table):
    players = {"The Grey Choir": table.anna, "Gutter Knives": table.boris, "Old Gang": table.clara}
    for name, player in players.items():
        await table.found(player, name, heroes=4, henchmen=8)
    await table.slash(table.anna, "treasure start", opponent="Gutter Knives")
    await table.press(table.clara, "Join")
    await table.press(table.anna, "Deploy")
    await table.slash(table.gm, "battle settle", winner="Old Gang")
    await table.slash(table.anna, "mission start", mission="Scout", **set_up("Scout"))
    await table.slash(table.anna, "mission turn", dice=turn_dice())
    await table.slash(table.anna, "mission board")
    shown = [each for each in table.channel.history(viewer=table.anna) if each.embeds]
    assert "take the treasure" in "".join(map(text, shown))
    for message in shown:
        files = [file_height(each.filename, await each.read()) for each in message.attachments]
        assert estimate(message) + sum(files) <= SCREEN, text(message)
        assert "**" not in message.content


async def test_in_a_browser_cards_fit_as_estimated_and_a_mention_can_be_tapped(table):
    anna = table.anna
    await table.slash(anna, "mission start", mission="Scout", **set_up("Scout"))
    await table.slash(anna, "mission turn", dice=turn_dice())
    await table.choose(anna, "command", "Leave an action unused")
    await table.slash(anna, "campaign status")
    async with (
        table.env.preview(table.channel, viewers=[anna], layout="channel") as preview,
        browser_at(preview.url) as page,
    ):
        await expect(page.locator("#channel-message-list img.embed-image")).to_have_count(2)
        await page.locator("#preview-app[aria-busy=false]").wait_for()
        for message in filter(lambda each: each.embeds, table.channel.history(viewer=anna)):
            shown = page.locator(f'#channel-message-list [data-message-id="{message.id}"]')
            measured = (await shown.bounding_box())["height"] - SENDER
            files = [file_height(each.filename, await each.read()) for each in message.attachments]
            assert measured <= SCREEN and abs(estimate(message) + sum(files) - measured) < 60

        await page.locator(".command-mention", has_text="/warband create").last.click()
        await expect(page.get_by_role("option", name="/warband create")).to_be_visible()
