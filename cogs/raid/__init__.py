"""`/raid`: plundering a settlement."""

from discord.ext.commands import Bot

from cogs.kit.help import Page
from cogs.raid.commands import RaidCog

HELP_PAGE = Page(
    "Raid a settlement",
    "Plunder, captives and fire",
    (
        "After five battles, `/raid start`. It is all buttons, and `/raid status` brings them "
        "back. Each slave makes you easier to trace, and each fire harder.",
        "**Plunder:** `/raid search`, `/raid capture`, `/raid burn`, `/raid throw`.",
        "**Losses:** `/raid casualty`, `/raid surrender`.",
        "`/raid turn` until the neighbours come, and `/raid end` to leave.",
        "**To defend the place:** `/raid townsfolk`, and `/raid initiative` to see who dares.",
        "To raid at once, a GM sets `raid.battles_required` to 0 with `/gm rule`.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(RaidCog(bot))
