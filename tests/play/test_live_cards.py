"""A game's one live card, with a raid for the game."""

import discord
import pytest

from rules.core.actor import Actor
from rules.postbattle import PostBattle
from rules.raid import Raid, Search, StartRaid
from rules.raid.townsfolk import TurnEnded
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


async def test_a_townsfolk_player_adds_no_message_to_a_raid_that_runs_overdue(raid):
    table, anna, boris = raid, raid.anna, raid.boris
    await table.press(boris, "Play the townsfolk")
    limit = (await table.read(lambda draft: draft.get(Raid, 1))).turn_limit
    for turn in range(limit + 1):
        await search(table)
        table.fate.load(*[6, 1, 1, 1] * (turn == limit))
        await table.press(anna, "Next turn")
        await table.press(boris, "Initiative test")
    await table.press(anna, "Leave")
    await table.press(anna, "End the raid")
    assert (await table.event(TurnEnded)).arrivals and len(cards(table)) == 2


def private(table):
    return [each for each in table.channel.history(viewer=table.anna) if each.flags.ephemeral]


async def test_a_receipt_or_a_used_menu_goes_at_the_next_press(raid):
    for building in (1, 2):
        await raid.press(raid.anna, "Burn")
        await raid.press(raid.anna, f"Burn {building}")
    [receipt] = private(raid)
    assert "building 2" in receipt.content and not receipt.embeds
    await raid.press(raid.anna, "Leave")
    await raid.press(raid.anna, "End the raid")
    assert not private(raid)


async def test_the_end_of_a_raid_without_losses_or_advances_takes_the_experience(raid):
    await raid.press(raid.anna, "Leave")
    raid.fate.load(6)
    await raid.press(raid.anna, "End the raid")
    assert [each.experience for each in (await raid.warband("Gang")).warriors] == [1, 1, 1]
    assert labels(raid.last()) == ["Roster", "Log"] and "1 XP" in text(raid.last())
    assert not await raid.read(lambda draft: draft.all(PostBattle))


async def test_the_private_cards_of_other_games_replace_each_other(table):
    anna = table.anna
    await table.found(anna, "Gang")
    await table.found(table.boris, "Rats")
    await table.slash(anna, "mission start", mission="Scout")
    for label in ("In words", "Show the board", "More", "Show the board"):
        await table.press(anna, label)
    assert len(private(table)) == 1
    await table.slash(anna, "treasure start", opponent="Rats")
    await table.press(anna, "Deploy")
    for label in ("Table", "Wiped out or routing"):
        await table.press(anna, label)
    assert len(private(table)) == 2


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


async def test_undoing_the_end_gives_a_new_card_and_leaves_the_ending_as_it_was(raid):
    ending = text(await raid.slash(raid.anna, "raid end", dice="6"))
    await raid.slash(raid.gm, "gm undo")
    _, end, _, live = cards(raid)
    assert text(end) == ending and await is_current(raid, live)


async def stored_but_not_shown(table, action):
    """A press of Search next whose edit has not been made."""
    actor = Actor(table.anna.id, table.guild.id, table.channel.id, pressed=True, from_card=True)
    table.fate.load(2)
    with table.env.time_context():
        return await table.bot.engine.run(table.id, actor, Search(), action)


async def test_a_kill_between_storing_and_editing_is_made_good(raid):
    await stored_but_not_shown(raid, "first")
    await stored_but_not_shown(raid, "second")
    await raid.restart()
    [card] = cards(raid)
    assert "search building 2" in text(card) and await is_current(raid, card)


async def test_an_overtaken_edit_is_dropped_even_after_a_restart(raid):
    await stored_but_not_shown(raid, "overtaken")
    await raid.press(raid.boris, "Play the townsfolk")
    shown = raid.everything_public()
    await raid.restart()
    assert raid.everything_public() == shown and "Search [2]" in text(cards(raid)[0])


async def test_an_overtaken_command_is_posted_and_brought_up_to_date(raid):
    actor = Actor(raid.anna.id, raid.guild.id, raid.channel.id)
    with raid.env.time_context():
        [late] = (await raid.bot.engine.run(raid.id, actor, Search(dice="2"), "late")).letters
    await raid.press(raid.boris, "Play the townsfolk")
    with raid.env.time_context():
        raid.bot.outbox.post(late)
    await raid.pass_time(seconds=1)
    _, newest = cards(raid)
    assert "have a player" in text(newest) and await is_current(raid, newest)


@pytest.mark.parametrize(
    ("status", "code"),
    [(404, 10008), (400, 50083), (403, 50013), (503, 0)],
    ids=["deleted", "archived", "forbidden", "no answer"],
)
async def test_a_card_that_cannot_be_edited_is_replaced(raid, status, code):
    raid.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
    await raid.press(raid.anna, "Burn")
    await raid.press(raid.anna, "Burn 1")
    await search(raid)
    _, live = cards(raid)
    assert "Fire [" in text(live) and await is_current(raid, live)


async def test_a_card_of_an_earlier_release_works_and_is_left_as_it_is(table):
    await table.found(table.anna, "Gang")
    await table.rule("raid.battles_required", 0)
    step = (await table.do(table.anna, StartRaid())).entry.number
    id = f'{table.id}|raid.search||{{"raid":1,"step":{step}}}'
    view = discord.ui.View().add_item(discord.ui.Button(label="Search next", custom_id=id))
    view.stop()
    with table.env.time_context():
        await table.bot.get_channel(table.channel.id).send("Rolled long ago", view=view)
    await search(table)
    await search(table)
    old, live = table.public()[-2:]
    assert text(old) == "Rolled long ago" and await is_current(table, live)


async def test_a_secret_action_shows_neither_on_the_card_nor_in_its_log(raid):
    await search(raid)
    log = text(await raid.press(raid.anna, "Log"))
    before = [(each.edited_at, text(each)) for each in raid.public()]
    await raid.pass_time(seconds=5)
    await raid.slash(raid.anna, "ambush buy", points=1)
    assert (await raid.purse("Gang")).ambush_points == 1
    assert before == [(each.edited_at, text(each)) for each in raid.public()]
    assert text(await raid.press(raid.anna, "Log")) == log


async def test_a_private_menu_of_several_steps_stays_one_message(raid):
    menu = (await raid.press(raid.anna, "More")).response
    await raid.press(raid.anna, "Casualties")
    await raid.choose(raid.anna, "Surrenders", "Lads 1")
    [card] = cards(raid)
    assert private(raid)[-1].id == menu.id and "Surrendered" in text(card)
