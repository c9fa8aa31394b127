"""`/raid`: plundering a settlement."""

from discord.ext.commands import Bot

from cogs.kit.help import Page
from cogs.raid.commands import RaidCog

HELP_PAGE = Page(
    "Raids",
    "Plunder a settlement",
    (
        "After five battles, `/raid start`. Search buildings for jewellery and take captives "
        "before the neighbours come.",
        "Each slave makes you easier to trace, and each fire harder. The card shows the risk.",
        "`/raid status` has everything you can do, and the set-up and profiles.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(RaidCog(bot))
