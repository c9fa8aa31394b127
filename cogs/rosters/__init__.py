"""`/warband import`, `paste` and `export`."""

from discord.ext.commands import Bot

from cogs.rosters.commands import RostersCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(RostersCog(bot))
