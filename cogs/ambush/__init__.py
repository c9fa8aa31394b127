"""`/ambush`: points, sealed bids and the Ambuscade."""

from discord.ext.commands import Bot

from cogs.ambush.commands import AmbushCog
from cogs.kit.help import Page

HELP_PAGE = Page(
    "Ambush a rival",
    "A sealed bid for another's treasury",
    (
        "`/ambush buy` points in secret, and `/ambush bid` for a target. At the reveal the bidder "
        "with the most points wins, and a tie fails.",
        "`/ambush status` shows your bid, and `/ambush withdraw` takes it back.",
        "**In the Ambuscade** the defender chooses the `/ambush terrain`. Give `/ambush cache` "
        "once half the cache is gone, and list what was taken with `/ambush plunder`.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(AmbushCog(bot))
