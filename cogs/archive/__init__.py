"""A GM's corrections, a campaign's files, and `/privacy`."""

from discord.ext.commands import Bot

from cogs.archive.commands import ArchiveCog
from cogs.archive.importing import ImportCog
from cogs.archive.privacy import PrivacyCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(ArchiveCog(bot))
    await bot.add_cog(ImportCog(bot))
    await bot.add_cog(PrivacyCog(bot))
