"""`/turf` and `/orders move`: the map campaign."""

from discord.ext.commands import Bot

from cogs.turf.commands import TurfCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(TurfCog(bot))
