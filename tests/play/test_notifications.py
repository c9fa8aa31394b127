"""Whoever must act is told once, in the way that they chose."""

import pytest

from rules.campaign import SetUp
from rules.campaign.notifying import SetNotifications
from tests.support.table import text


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
