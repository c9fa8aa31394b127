"""Whoever must act is told once, in the way that they chose."""

import discord
import pytest

from rules.campaign import SetUp
from rules.campaign.notifying import SetNotifications
from rules.chapter import Reveal
from rules.turf import Place, read_map
from rules.turf import SetUp as SetUpCity
from tests.support.table import text
from tests.support.war import GRID


def pinged(table):
    """Every user and role that a new message has notified, once for each message."""
    ids = []
    for request in table.env.http_requests:
        if request.method == "POST" and isinstance(request.json, dict):
            message = request.json.get("data") or request.json
            allowed = message.get("allowed_mentions") or {}
            ids += map(int, [*allowed.get("users", ()), *allowed.get("roles", ())])
    return sorted(ids)


@pytest.fixture
async def table(table):
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Choir")
    return table


async def test_a_player_chooses_dms_by_button_and_mentions_by_command(table):
    anna, boris = table.anna, table.boris
    await table.slash(anna, "campaign status")
    await table.press(anna, "Notifications")
    await table.press(anna, "DM me instead")
    await table.slash(table.gm, "chapter offer", scenarios="Skirmish")
    [summons] = table.dms(anna)
    assert "Scenarios for chapter 1" in text(summons) and table.channel.mention in text(summons)
    assert pinged(table) == [boris.id] and not table.dms(boris)

    assert "sends you a DM" in text(await anna.user.slash("orders notify"))
    await table.slash(anna, "orders notify", by="mention")
    await table.slash(table.gm, "chapter offer", scenarios="Occupy")
    assert pinged(table) == sorted([anna.id, boris.id, boris.id])


async def test_a_closed_dm_falls_back_to_a_mention(table):
    await table.do(table.anna, SetNotifications(by="dm"))
    dms = f"/channels/{table.anna.user.dm_channel.id}/messages"
    table.env.inject_error("POST", dms, status=403, code=50007)
    await table.slash(table.gm, "chapter offer", scenarios="Skirmish")
    assert pinged(table) == sorted([table.anna.id, table.boris.id])
    assert not await table.bot.database.rows("SELECT 1 FROM outbox")


async def test_the_gm_role_is_mentioned_for_an_approval(table):
    role = table.guild.create_role("Referees")
    await table.do(table.gm, SetUp(role=role.id))
    await table.rule("warband.approval", "on")
    await table.slash(table.anna, "warband recruit", name="Odo", kind="henchmen", cost=3)
    assert pinged(table) == sorted([table.gm.id, role.id])


async def test_a_game_thread_pings_once_and_stays_open_for_a_week(table):
    await table.slash(table.anna, "battle start", opponent="Choir", scenario="Skirmish")
    [opening] = [each for each in table.env.http_requests if each.path.endswith("/threads")]
    assert opening.json["auto_archive_duration"] == 7 * 24 * 60
    assert pinged(table) == [table.boris.id]


@pytest.mark.parametrize("command", ["chapter reveal", "chapter close"])
async def test_a_card_that_was_posted_just_before_a_kill_is_not_posted_again(table, command):
    if command == "chapter close":
        await table.do(table.gm, Reveal())
    table.bot.outbox.delivered = lambda letter: None  # the kill comes before that is noted
    await table.slash(table.gm, command, **({"force": True} if "close" in command else {}))
    assert await table.bot.database.rows("SELECT 1 FROM outbox")
    before = table.everything_public(), pinged(table)

    await table.restart(down_for=3600)
    assert (table.everything_public(), pinged(table)) == before
    assert not await table.bot.database.rows("SELECT 1 FROM outbox")


async def test_a_result_is_outside_its_embed_and_no_mention_inside(table):
    await table.slash(table.anna, "battle start", opponent="Choir", scenario="Skirmish")
    card = (await table.slash(table.anna, "battle report", winner="Gang")).response
    mentions, gist = card.content.splitlines()
    assert mentions == table.boris.mention and "Gang beat Choir" in gist
    await table.restart()  # the names are forgotten, and Boris has done nothing

    status = (await table.slash(table.anna, "campaign status")).response.embeds[0].description
    assert "Choir · boris" in status and "<@" not in status + card.embeds[0].description


async def test_a_refusal_is_said_once_in_plain_text(table):
    refusal = (await table.slash(table.anna, "gm export")).response
    assert refusal.content.startswith("Only a GM") and not refusal.embeds


async def test_a_file_is_uploaded_only_after_the_acknowledgement(table):
    exported = await table.slash(table.gm, "gm export")
    [first] = [each for each in table.env.http_requests if each.path.endswith("/callback")][-1:]
    assert first.json["type"] == discord.InteractionResponseType.deferred_channel_message.value
    assert exported.response.ephemeral and exported.response.attachments


async def test_a_card_with_a_picture_summons_as_a_new_message(table):
    await table.do(table.gm, SetUpCity(file=read_map(GRID)))
    await table.do(table.gm, Place(warband="Gang", street="Bridge"))
    await table.slash(table.gm, "turf place", warband="Choir", street="Hill")
    card = table.last()
    assert card.attachments and table.boris.mention in card.content
    assert card.interaction_metadata is None and not card.edited_at


async def test_an_upload_that_discord_finds_too_large_is_explained(table):
    table.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    await table.slash(table.gm, "gm export")
    told = [text(each) for each in table.channel.history(viewer=table.gm) if each.flags.ephemeral]
    assert "too large" in told[-1]
