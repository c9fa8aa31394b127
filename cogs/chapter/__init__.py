"""`/chapter`, `/orders`, the standings, and the parts of `/gm` that peek and end."""

from discord.ext.commands import Bot

from cogs.chapter.commands import ChapterCog
from cogs.chapter.orders import OrdersCog
from cogs.kit.help import Page

HELP_PAGE = Page(
    "Chapters",
    "Sealed orders and ambushes",
    (
        "Each chapter goes: orders, the reveal, battles, the close.",
        "`/orders show` is your worksheet, here or by DM. Rank the scenarios, then say ready.",
        "To go for a rival's treasury, `/ambush buy` points and `/ambush bid`. "
        "The bidder with the most points wins, and a tie fails. "
        "After the game, list what was taken with `/ambush plunder`.",
        "Nobody sees your orders before the reveal. If a GM looks, the channel is told.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(ChapterCog(bot))
    await bot.add_cog(OrdersCog(bot))
