"""`/warband`: founding, recruiting, editing and showing a roster."""

from discord.ext.commands import Bot

from cogs.warband import cards as cards
from cogs.warband.commands import WarbandCog
from cogs.warband.trading import TreasuryCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(WarbandCog(bot))
    await bot.add_cog(TreasuryCog(bot))
