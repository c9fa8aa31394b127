"""`/treasure`: Discovered Treasure, for two to eight warbands."""

from discord.ext.commands import Bot

from cogs.treasure.commands import TreasureCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(TreasureCog(bot))
