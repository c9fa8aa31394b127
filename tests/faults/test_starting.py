import signal

import discord

from tests.loopback.payloads import APPLICATION
from tests.loopback.process import until


async def refusal_of(bot):
    """The two lines with which it declines to start."""
    assert await (await bot.launch()).ended() == 1
    cause, remedy = bot.output.splitlines()
    return cause, remedy


async def test_a_missing_token_gets_two_lines(stage):
    cause, remedy = await refusal_of(stage.bot(token=""))
    assert cause == "DISCORD_TOKEN is not set." and "developer portal" in remedy


async def test_a_wrong_token_gets_two_lines(stage):
    cause, remedy = await refusal_of(stage.bot(token="wrong"))
    assert "does not accept this DISCORD_TOKEN" in cause and "developer portal" in remedy


async def test_a_token_that_is_reset_later_ends_the_bot_without_a_traceback(stage):
    async with stage.bot() as bot:
        await stage.shard(stage.club())  # a close that crosses other frames can lose its code
        await stage.gateway.drop(code=4004)
        assert await bot.ended() == 1
    assert "does not accept this DISCORD_TOKEN" in bot.output and "Traceback" not in bot.output


async def test_it_asks_for_little_keeps_its_file_to_itself_and_stops_on_ctrl_c(stage):
    async with stage.bot() as bot:
        cause, remedy = await refusal_of(stage.bot())
        assert "Another Cometfall is already using" in cause and "DATABASE_PATH" in remedy
        assert await stage.shards_after_one_more(stage.club()) == 1
        assert await bot.stop(signal.SIGINT) == 0

    await until(lambda: stage.gateway.close_codes)
    assert stage.gateway.close_codes == [1000]
    [login] = stage.gateway.logins
    privileged = discord.Intents(members=True, presences=True, message_content=True)
    assert not login["intents"] & privileged.value and login["shard"] == [0, 1]
    invite = f"client_id={APPLICATION}&scope=bot+applications.commands&permissions=274877959168"
    assert invite in bot.output and "Traceback" not in bot.output
    assert f"The database is {stage.database}\n" in bot.output
    assert not stage.database.with_name("cometfall.db-wal").exists(), "it was not closed"


async def test_a_full_disk_is_named_as_the_reason_not_to_start(stage):
    limited = (
        "import resource, runpy, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0));"
        "sys.argv[1:] = ['run']; runpy.run_module('bot', run_name='__main__')"
    )
    script = stage.database.with_name("limited.py")
    script.write_text(limited)
    cause, remedy = await refusal_of(stage.bot(command=[script]))
    assert "is full" in cause and str(stage.database) in remedy
