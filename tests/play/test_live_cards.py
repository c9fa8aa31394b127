"""A game's one live card, with a raid for the game."""

import pytest

from rules.raid import Raid
from tests.support.table import controls, labels, text


@pytest.fixture
async def raid(table):
    """The table, with the opening card of a raid on six buildings as its only new message."""
    await table.found(table.anna, "Gang", gold=100)
    await table.rule("raid.battles_required", 0)
    table.earlier = len(table.public())
    await table.slash(table.anna, "raid start", dice="4 6 6 6 6 3 1")
    return table


def cards(table):
    return table.public()[table.earlier :]


async def search(table, face=2):
    table.fate.load(face)
    return await table.press(table.anna, "Search next")


async def is_current(table, card):
    """Whether the card's buttons are for the raid as it now stands."""
    raid = await table.read(lambda draft: draft.get(Raid, 1))
    return any(f'"step":{raid.step}}}' in each["custom_id"] for each in controls(card))


async def test_a_raid_by_buttons_takes_two_messages_and_hides_no_roll(raid):
    table, anna = raid, raid.anna
    await search(table, 1)
    await search(table)
    table.fate.load(5)
    await table.press(anna, "Burn")
    receipt = (await table.press(anna, "Burn 1")).response
    [card] = cards(table)
    assert receipt.ephemeral and not controls(receipt) and f"/{card.id})" in text(receipt)
    assert "It burns" in text(card) and "Search [1]" in text(card) and await is_current(table, card)

    await anna.submit_modal(await table.press(anna, "Capture"), {"townsmen": "1"})
    for _ in range(4):
        await search(table)
    await table.press(anna, "Next turn")
    await table.press(anna, "Initiative test")
    await table.press(anna, "Leave")
    await table.press(anna, "End the raid")
    opening, end = cards(table)
    assert opening.id == card.id and "Search [1]" not in text(opening)

    newer = text(await table.clara.click(end, label="Log"))
    older = text(await table.press(table.clara, "Older"))
    first = int(text(end).rpartition("#")[2]) - 11
    assert all(f"`#{first + n}`" in newer + older for n in range(12))
    assert "Search D6 [1]" in older


async def test_a_slash_command_posts_the_new_live_card(raid):
    await raid.slash(raid.anna, "raid search", dice="2")
    before = text(cards(raid)[0])
    await raid.restart()
    await raid.press(raid.anna, "Burn")
    await raid.press(raid.anna, "Burn 1")
    opening, live = cards(raid)
    assert text(opening) == before and await is_current(raid, live) and "Search [2]" in text(live)


async def test_a_house_rule_posts_a_message_for_every_action(raid):
    await raid.rule("campaign.live_cards", "off")
    await search(raid)
    await search(raid)
    assert len(cards(raid)) == 3 and "Log" in labels(cards(raid)[-1])


async def test_an_undo_brings_the_earlier_card_back(raid):
    await search(raid)
    await search(raid, 1)
    await raid.slash(raid.gm, "gm undo")
    live, undone = cards(raid)
    assert "search building 1" in text(live) and "is undone" in text(live)
    assert await is_current(raid, live) and "is undone" in text(undone)

    for _ in range(2):
        await raid.slash(raid.gm, "gm undo")
    assert "Search next" not in labels(cards(raid)[0])
