"""`/ambush`: points, sealed bids and the Ambuscade."""

from discord.ext.commands import Bot

from cogs.ambush.commands import AmbushCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(AmbushCog(bot))
