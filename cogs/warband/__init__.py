"""`/warband`: founding, recruiting, editing and showing a roster."""

from discord.ext.commands import Bot

from cogs.warband.cards import roster_button
from cogs.warband.commands import WARRIOR, WarbandCog
from cogs.warband.trading import TreasuryCog

__all__ = ["WARRIOR", "roster_button"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(WarbandCog(bot))
    await bot.add_cog(TreasuryCog(bot))
