"""`/mission`: Against the Shadow."""

from discord.ext.commands import Bot

from cogs.mission.commands import MissionCog
from cogs.mission.orders import MissionOrdersCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(MissionCog(bot))
    await bot.add_cog(MissionOrdersCog(bot))
