"""`/fight`: attacks, shots and tests from the rosters."""

from discord.ext.commands import Bot

from cogs.fight.commands import FightCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(FightCog(bot))
