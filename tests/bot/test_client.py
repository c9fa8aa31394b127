import asyncio
import gc
import logging
import re
from datetime import timedelta

import discord
import pytest

from bot.client import Cometfall
from cogs.kit import reply
from rules.campaign import Adjust, Stock
from rules.core import set_alarm
from tests.support.table import text

SHARD = {"warband": "Gang", "field": "wyrdstone", "amount": 1}


def syncs(table):
    requests = table.env.http_requests
    return sum(each.method == "PUT" and each.path.endswith("/commands") for each in requests)


def deferrals(table):
    callbacks = [each.json for each in table.env.http_requests if each.path.endswith("/callback")]
    return callbacks.count({"type": 5, "data": {"flags": 64}})


@pytest.fixture
def one_command_fewer(monkeypatch):
    load_cogs = Cometfall.load_cogs

    async def load_fewer(bot):
        await load_cogs(bot)
        bot.tree.remove_command("roll")

    return lambda: monkeypatch.setattr(Cometfall, "load_cogs", load_fewer)


async def test_commands_are_synced_only_when_they_have_changed(table, one_command_fewer):
    await table.restart()
    assert syncs(table) == 1
    one_command_fewer()
    await table.restart()
    assert syncs(table) == 2


async def test_commands_are_synced_when_another_release_has_changed_them(table):
    tree = table.bot.tree
    tree.get_command("raid").remove_command("burn")
    await tree.sync()  # as another release would, with a database of its own

    await table.restart()
    assert "raid burn" in table.gm.available_commands(table.channel)
    await table.restart()
    assert syncs(table) == 3


async def test_every_command_is_for_guild_installs_only(bare_table):
    [sent] = [each.json for each in bare_table.env.http_requests if each.method == "PUT"]

    assert {tuple(command["integration_types"]) for command in sent} == {(0,)}


async def test_a_failed_sync_is_tried_at_the_next_start(table, one_command_fewer, logged_errors):
    one_command_fewer()
    table.env.inject_error("PUT", "*/commands", status=400, code=30034)
    await table.restart()
    assert "keeps the old commands" in logged_errors.pop().getMessage()
    assert "Chapter 1" in text(await table.slash(table.anna, "campaign status"))
    await table.restart()
    assert syncs(table) == 3


@pytest.fixture
def slow(table, monkeypatch):
    """Every action takes longer than the bot lets a person wait."""
    run = table.bot.engine.run

    async def run_slowly(*arguments):
        await asyncio.sleep(0.02)
        return await run(*arguments)

    monkeypatch.setattr(reply, "PATIENCE", 0)
    return lambda: monkeypatch.setattr(table.bot.engine, "run", run_slowly)


async def test_slow_work_is_deferred_privately_and_its_card_is_posted(table, slow):
    await table.found(table.anna, "Gang")
    slow()
    answer = await table.slash(table.gm, "gm adjust", **SHARD)

    assert deferrals(table) == 1 and answer.response.ephemeral
    assert text(answer) == "Done."
    assert "now 1" in text(table.last()) and table.last().interaction_metadata is None


async def test_a_deferral_never_makes_a_private_answer_public(table, slow):
    await table.slash(table.anna, "warband create", name="Gang", gold=731)
    await table.slash(table.anna, "warband recruit", name="Odo", kind="hero")
    card, before = table.last(), list(map(text, table.public()))
    slow()
    answers = [
        await table.anna.click(card, label="Roster"),
        await table.slash(table.anna, "warband show"),
    ]

    assert deferrals(table) == 2 and all("731" in text(each) for each in answers)
    assert list(map(text, table.public())) == before


async def test_an_unexpected_error_gives_a_reference_that_the_log_has(
    table, monkeypatch, logged_errors
):
    await table.slash(table.anna, "warband create", name="Gang")
    await table.slash(table.anna, "warband recruit", name="Odo", kind="hero")
    card = table.last()
    monkeypatch.setattr("rules.engine.engine.decide", lambda *_: {}["the cause"])

    for answer in (
        await table.slash(table.gm, "gm adjust", **SHARD),
        await table.anna.click(card, label="Roster"),
    ):
        logged = logging.Formatter().format(logged_errors.pop(0))
        assert re.search(r"`(\w{8})`", text(answer))[1] in logged and "Traceback" in logged
        assert answer.response.ephemeral and "the cause" not in text(answer)


async def test_an_answer_that_discord_calls_malformed_is_not_met_with_silence(table, logged_errors):
    table.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    answer = await table.slash(table.anna, "campaign status")
    assert "reference" in text(answer) and logged_errors.pop().exc_info


async def test_creating_a_campaign_names_the_permissions_that_the_bot_lacks(bare_table):
    table = bare_table
    denied = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    bare = table.guild.create_text_channel("bare", overwrites={table.guild.default_role: denied})

    warned = text(await table.gm.slash(bare, "campaign create", name="Bare"))
    content = text(await table.slash(table.gm, "campaign create", name="Whole"))

    assert "lacks **Embed Links and Attach Files**" in warned and "lacks" not in content


async def shard_tomorrow(table):
    await table.found(table.anna, "Gang")
    shard = Adjust(warband="Gang", field=Stock.WYRDSTONE, amount=1)
    await table.arrange(lambda draft: set_alarm(draft, "x", draft.now + timedelta(days=1), shard))


async def test_a_deadline_that_cannot_be_stored_rings_when_it_can(table, logged_errors):
    await shard_tomorrow(table)
    await table.restart()  # SimCord moves on only those timers that the bot set by itself
    await table.bot.database.rows("PRAGMA query_only = ON")
    await table.pass_time(days=1, seconds=1)
    assert "Deadlines wait for the database" in logged_errors.pop().getMessage()

    await table.bot.database.rows("PRAGMA query_only = OFF")
    await table.pass_time(minutes=1)
    assert (await table.warband("Gang")).wyrdstone == 1


@pytest.mark.parametrize("down", [False, True])
async def test_a_deadline_rings_once_whether_or_not_the_bot_was_running(table, down):
    await shard_tomorrow(table)
    await table.restart(down_for=timedelta(days=2).total_seconds() if down else 0)
    assert (await table.warband("Gang")).wyrdstone == down
    await table.pass_time(days=2)
    assert (await table.warband("Gang")).wyrdstone == 1
    await table.restart()

    assert (await table.warband("Gang")).wyrdstone == 1
    assert sum("now 1" in text(each) for each in table.public()) == 1


async def test_a_reply_is_freed_without_the_garbage_collector(table):
    def replies():  # SimCord keeps the interactions themselves
        return sum(type(each) is reply.Reply for each in gc.get_objects())

    await table.found(table.anna, "Gang")
    gc.collect()
    gc.disable()
    try:
        before = replies()
        for _ in range(5):
            await table.slash(table.gm, "gm adjust", **SHARD)
        assert replies() <= before
    finally:
        gc.enable()
