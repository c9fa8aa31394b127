"""`/treasure`: Discovered Treasure, for two to eight warbands."""

from discord.ext.commands import Bot

from cogs.kit.help import Page
from cogs.treasure.commands import TreasureCog

HELP_PAGE = Page(
    "Treasure",
    "Discovered Treasure",
    (
        "`/treasure start` with one opponent, and up to six more press Join.",
        "Everyone arrives a few models at a time, from random edges. The last warband "
        "standing wins. `/treasure status` shows the table.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(TreasureCog(bot))
