"""`/postbattle`: the sequence after a game, a button per step."""

from discord.ext.commands import Bot

from cogs.postbattle.commands import PostBattleCog
from cogs.postbattle.reports import report_card
from cogs.postbattle.shop import ShopCog

__all__ = ["report_card"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(PostBattleCog(bot))
    await bot.add_cog(ShopCog(bot))
