"""What the local table cannot show: forums, threads, two servers, and Discord's upload limits."""

import discord
import pytest
from simcord.builders import ChannelHandle

from rules.battle.ending import BattleFinished
from rules.chapter.orders import ReadinessChanged
from rules.core.limits import MIB
from rules.turf import SetOwner
from rules.turf.declaring import BrawlsReady
from tests.play.test_turf_war import on_the_map
from tests.support.elsewhere import other_server
from tests.support.table import text


async def thread_in(table, parent, kind=discord.ChannelType.public_thread):
    thread = table.env.backend.create_thread(parent.id, "Ours", table.gm.id, type=kind.value)
    await table.env.settle()
    return ChannelHandle(table.env, table.guild, thread)


def said(channel, words):
    return [each for each in channel.history() if not each.flags.ephemeral and words in text(each)]


async def test_a_forum_post_is_itself_the_home(bare_table):
    table, forum = bare_table, bare_table.guild.create_forum_channel("campaigns")
    posts = {name: await thread_in(table, forum) for name in ("Summer", "Winter")}
    for name, post in posts.items():
        assert "lacks" not in text(await table.gm.slash(post, "campaign create", name=name))

    await table.anna.slash(posts["Summer"], "warband create", name="Gang")
    await table.anna.user.slash("orders ready")
    assert said(posts["Summer"], "Gang are ready") and not said(posts["Winter"], "Gang")


async def test_in_a_private_thread_it_is_the_parent_that_is_checked(bare_table):
    table = bare_table
    denied = discord.PermissionOverwrite(send_messages=False)
    overwrites = {table.guild.default_role: denied}
    parent = table.guild.create_text_channel("quiet", overwrites=overwrites)
    thread = await thread_in(table, parent, discord.ChannelType.private_thread)

    created = (await table.gm.slash(thread, "campaign create", name="Ours")).response
    assert f"go to {parent.mention}" in created.content
    assert "lacks Send Messages" in created.content


async def test_a_hidden_home_is_named_as_the_settings_name_it(table):
    overwrites = {
        table.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        table.gm: discord.PermissionOverwrite(view_channel=True),
    }
    hidden = table.guild.create_text_channel("hidden", overwrites=overwrites)
    await table.env.settle()
    warned = text(await table.slash(table.gm, "gm setup", channel=hidden))
    assert "View Channel" in warned and "Read Messages" not in warned


async def test_by_dm_campaigns_of_one_name_on_two_servers_are_told_apart(table):
    await table.found(table.anna, "Gang")
    there = await other_server(table, table.anna)
    await there.admin.slash(there.channel, "campaign create", name="Cometfall")
    await there.members[0].slash(there.channel, "warband create", name="Choir")
    anna = table.anna.user

    asked = await table.refused(anna.slash("orders ready"))
    assert "Cometfall (The Club 1) and Cometfall (Elsewhere 2)" in asked
    await anna.slash("orders ready", campaign="cometfall (elsewhere 2)")
    assert said(there.channel, "Choir are ready") and not await table.events(ReadinessChanged)


async def test_a_battle_stays_in_its_thread_and_the_chapter_is_announced_at_home(table):
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Rats")
    await table.slash(table.anna, "battle start", opponent="Rats", scenario="Skirmish")
    [thread] = table.channel.threads
    before = len(table.public())
    await table.anna.slash(thread, "battle report", winner="Gang")
    await table.press(table.boris, "Confirm", thread)
    assert (await table.event(BattleFinished)).sheet.battle.winners == [1]
    assert said(thread, "Gang beat Rats") and len(table.public()) == before

    await table.gm.slash(thread, "chapter reveal")
    assert said(table.channel, "is revealed") and not said(thread, "is revealed")


@pytest.mark.parametrize("hours_down", [1, 30])
async def test_the_declaration_timer_ends_once_across_a_restart(table, hours_down):
    await on_the_map(table, Reavers="Bridge", Rats="Hill")
    await table.do(table.gm, SetOwner(street="Cross", warband="Reavers"))
    await table.slash(table.anna, "turf party", warriors="Hero 2, Lads")
    await table.slash(table.anna, "orders move", to="Elm", party="Captain")
    await table.slash(table.boris, "orders move", to="Elm")
    await table.slash(table.gm, "chapter reveal")

    await table.restart(down_for=hours_down * 3600)
    assert len(await table.events(BrawlsReady)) == (hours_down > 24)
    await table.pass_time(hours=24)
    assert len(await table.events(BrawlsReady)) == 1
    assert table.boris.mention in table.last().content


async def test_a_reminder_that_fell_due_in_an_outage_comes_once(table):
    await table.found(table.anna, "Gang")
    await table.slash(table.gm, "chapter deadline", when="in 3 days")
    await table.restart(down_for=50 * 3600)
    await table.restart()
    [reminder] = said(table.channel, "Reminder")
    assert table.anna.mention in reminder.content


@pytest.mark.parametrize(("command", "mib"), [("gm import", 10), ("turf setup", 2)])
async def test_a_file_over_its_limit_is_refused_unread(table, monkeypatch, command, mib):
    monkeypatch.delattr("discord.Attachment.read")
    upload = table.slash(table.gm, command, file=("big.csv", bytes(mib * MIB + 1)))
    assert f"the limit is {mib} MiB" in await table.refused(upload)
