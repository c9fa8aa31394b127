import sqlite3

import pytest

from bot import outbox
from rules.core import limits
from tests.support.table import labels, text

POSTS = "/channels/*/messages"


def attempts(table):
    return sum(each.path.endswith("/messages") for each in table.env.http_requests)


async def found_gang(table):
    """Its public card goes through the outbox."""
    await table.slash(table.anna, "warband create", name="Gang")


def announcements(channel):
    return [each for each in channel.history() if not each.flags.ephemeral and "Gang" in text(each)]


async def undelivered(table):
    return await table.slash(table.gm, "gm undelivered")


async def test_an_outage_is_retried_for_hours_but_not_without_end(table):
    table.env.inject_error("POST", POSTS, status=503, times=None)
    await found_gang(table)
    waiting = await undelivered(table)
    assert "still trying" in text(waiting) and not labels(waiting.response)

    await table.pass_time(hours=4)
    assert "still trying" in text(await undelivered(table))
    await table.pass_time(hours=1)
    tried = attempts(table)
    await table.restart()
    await table.pass_time(days=1)

    assert attempts(table) == tried == 8
    assert labels((await undelivered(table)).response) == ["Send again", "Discard"]


@pytest.mark.parametrize("status", [401, 503])
async def test_what_was_unsaid_at_a_stop_is_said_after_the_start(table, status):
    table.env.inject_error("POST", POSTS, status=status)
    await found_gang(table)
    assert not announcements(table.channel)
    await table.restart()
    await table.restart()
    assert len(announcements(table.channel)) == 1


@pytest.mark.parametrize("then", ["another letter", "a stop"])
async def test_what_was_said_while_the_disk_was_full_is_not_said_again(table, monkeypatch, then):
    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(outbox, "_strike_off", fail)
        await found_gang(table)
    assert await table.bot.database.rows("SELECT 1 FROM outbox")

    if then == "a stop":
        tried = attempts(table)
        await table.restart()
        assert attempts(table) == tried
    else:
        await table.slash(table.boris, "warband create", name="Rats")
    assert not await table.bot.database.rows("SELECT 1 FROM outbox")


async def test_sent_again_it_finds_the_campaigns_new_home(table):
    table.env.inject_error("POST", f"/channels/{table.channel.id}/*", status=403, times=None)
    await found_gang(table)
    new_home = table.guild.create_text_channel("new-home")
    await table.gm.slash(new_home, "gm setup", channel=new_home)

    await table.gm.click((await undelivered(table)).response, label="Send again")

    assert len(announcements(new_home)) == 1
    assert "Nothing is undelivered" in text(await undelivered(table))


async def test_only_a_gm_sees_the_list_and_it_can_be_discarded(table):
    table.env.inject_error("POST", POSTS, status=403, code=50013)
    await found_gang(table)
    assert "Only a GM" in text(await table.slash(table.anna, "gm undelivered"))

    listing = await undelivered(table)
    assert "`#2` **Gang" in text(listing)
    await table.gm.click(listing.response, label="Discard")

    assert "Nothing is undelivered" in text(await undelivered(table))
    assert not announcements(table.channel)


async def test_a_private_letter_is_not_listed_even_while_it_waits(table):
    await table.found(table.anna, "Gang")
    dms = f"/channels/{table.anna.user.dm_channel.id}/messages"
    table.env.inject_error("POST", dms, status=503)
    await table.slash(table.gm, "warband recruit", name="O", kind="hero", cost=1, player=table.anna)

    assert not table.dms(table.anna)
    assert "Nothing is undelivered" in text(await undelivered(table))
    await table.pass_time(minutes=1)
    assert "499 gc" in text(table.dms(table.anna)[0])


async def test_an_unreadable_letter_does_not_keep_the_bot_from_starting(table, logged_errors):
    sql = "INSERT INTO outbox (id, campaign, public, letter) VALUES ('odd', ?, 1, '{}')"
    await table.bot.database.rows(sql, table.id)
    await table.restart()
    assert "cannot be read" in logged_errors.pop().getMessage()
    assert "Chapter 1" in text(await table.slash(table.anna, "campaign status"))


async def test_only_the_newest_undelivered_letters_are_kept(table, monkeypatch):
    monkeypatch.setattr(limits, "UNDELIVERED", 1)
    table.env.inject_error("POST", POSTS, status=403, code=50013, times=None)
    await found_gang(table)
    await table.slash(table.boris, "warband create", name="Rats")

    listing = text(await undelivered(table))
    assert "Rats" in listing and "Gang" not in listing


async def test_a_post_that_waits_through_an_erasure_loses_only_the_erased_words(table):
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Rats")
    await table.slash(table.anna, "battle start", opponent="Rats", scenario="Skirmish")
    await table.slash(table.anna, "battle story", text="Zugzwang")
    await table.slash(table.boris, "battle story", text="We ran")
    await table.slash(table.gm, "chapter reveal")
    before = len(table.channel.history())
    table.env.inject_error("POST", POSTS, status=503)
    await table.gm.slash(table.guild.create_text_channel("gms"), "chapter close", force=True)
    [campaign] = await table.bot.store.campaigns_of(table.anna.id)
    await table.bot.engine.erase(campaign.id, table.anna.id)
    await table.pass_time(minutes=1)

    posted = "".join(map(text, table.channel.history()[before:]))
    assert "The chronicle of chapter 1" in posted
    assert "We ran" in posted and "Zugzwang" not in posted
