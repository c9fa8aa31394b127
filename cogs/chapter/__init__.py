"""`/chapter`, `/orders`, the standings, and the parts of `/gm` that peek and end."""

from discord.ext.commands import Bot

from cogs.chapter.commands import ChapterCog
from cogs.chapter.orders import OrdersCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(ChapterCog(bot))
    await bot.add_cog(OrdersCog(bot))
