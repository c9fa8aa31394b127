"""`/warband`: founding, recruiting, editing and showing a roster."""

from discord.ext.commands import Bot

from cogs.warband import cards as cards
from cogs.warband.commands import WarbandCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(WarbandCog(bot))
