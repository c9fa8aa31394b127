"""`/raid`: plundering a settlement."""

from discord.ext.commands import Bot

from cogs.raid.commands import RaidCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(RaidCog(bot))
