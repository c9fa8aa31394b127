"""The players' stories: `/battle story`, `/battle stories` and *Add to the chronicle*."""

from discord.ext.commands import Bot

from cogs.story.commands import StoryCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(StoryCog(bot))
