"""`/treasure`: Discovered Treasure, for two to eight warbands."""

from discord.ext.commands import Bot

from cogs.kit.help import Page
from cogs.treasure.commands import TreasureCog

HELP_PAGE = Page(
    "Hunt for treasure",
    "Discovered Treasure, for two to eight warbands",
    (
        "`/treasure start` with one opponent. Others can `/treasure join` or `/treasure leave`, "
        "and divide their `/treasure groups`, until someone gives `/treasure deploy`.",
        "Everyone arrives a few models at a time, with each `/treasure turn`. "
        "`/treasure counter` turns a counter over.",
        "The last warband standing wins; the others give `/treasure rout` or `/treasure wiped`. "
        "`/treasure status` shows the table, with its buttons.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(TreasureCog(bot))
