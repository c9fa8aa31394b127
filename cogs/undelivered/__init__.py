"""`/gm undelivered`: public messages that did not reach their channel."""

from discord.ext.commands import Bot

from cogs.undelivered.commands import UndeliveredCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(UndeliveredCog(bot))
