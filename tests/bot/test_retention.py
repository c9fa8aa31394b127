from simcord.backend.serializers import guild_create_payload

from tests.support.elsewhere import other_server

DAY = 24 * 3600


async def kept(table):
    return bool(await table.bot.store.campaigns_in(table.guild.id))


async def remove_bot(table):
    table.env.backend.remove_guild(table.guild.id)
    await table.env.settle()


async def test_a_servers_data_goes_30_days_after_it_removes_the_bot(table):
    await table.found(table.anna, "Gang")
    other = await other_server(table)
    await other.admin.slash(other.channel, "campaign create", name="Other")
    await remove_bot(table)

    await table.restart(down_for=29 * DAY)
    await table.pass_time(hours=23)
    assert await kept(table)
    await table.pass_time(hours=2)

    assert not await kept(table)
    rows = table.bot.database.rows
    for name in ("people", "documents", "log", "outbox"):
        assert not await rows(f"SELECT 1 FROM {name} WHERE campaign = ?", table.id)
    assert not await rows("SELECT 1 FROM departures")
    assert await table.bot.store.campaigns_in(other.id)


async def test_a_removal_while_the_bot_was_down_counts_from_when_it_is_noticed(table):
    del table.env.backend.guilds[table.guild.id]  # with no word over the gateway
    await table.restart(down_for=40 * DAY)
    assert await kept(table)
    await table.restart(down_for=31 * DAY)
    assert not await kept(table)


async def test_inviting_the_bot_back_stops_the_clock(table):
    backend = table.env.backend
    guild = backend.guilds[table.guild.id]
    await remove_bot(table)
    await table.restart(down_for=20 * DAY)
    guild.channel_ids.clear()
    backend.guilds[guild.id] = guild
    backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))
    await table.env.settle()
    await remove_bot(table)
    await table.restart(down_for=20 * DAY)
    assert await kept(table)


async def test_an_outage_is_not_a_removal(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    await table.env.settle()
    table.bot.retention.review()
    await table.env.settle()
    assert not await table.bot.database.rows("SELECT 1 FROM departures")
    await table.restart(down_for=90 * DAY)
    assert await kept(table)


async def test_nothing_is_deleted_until_discord_confirms_the_removal(table):
    await remove_bot(table)
    table.env.inject_error("GET", f"/guilds/{table.guild.id}", status=503)
    await table.restart(down_for=31 * DAY)
    assert await kept(table)
    await table.pass_time(hours=2)
    assert not await kept(table)
