"""`/mission`: Against the Shadow."""

from discord.ext.commands import Bot

from cogs.kit.help import Page
from cogs.mission.commands import MissionCog
from cogs.mission.orders import MissionOrdersCog

HELP_PAGE = Page(
    "Play a mission",
    "Against the Shadow, with no warband and no table",
    (
        "`/mission start` rolls the set-up. Name an **opponent**, or you play both sides. The "
        "menus offer only legal orders, and `/mission board` brings them back. To type instead:",
        "**Set up:** `/mission appoint`, `/mission deploy`, `/mission garrison`.",
        "**Orders:** `/mission move`, `/mission switch`, `/mission attack`, `/mission shoot`, "
        "`/mission support`, `/mission pass`, `/mission rally`, `/mission wait`, "
        "`/mission assassinate`. Then `/mission combat` and `/mission turn`.",
        "**By hand:** `/mission place`, `/mission handover`.",
        "**The end:** `/mission conclude`, `/mission concede`, `/mission abandon`, "
        "`/mission tally`.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(MissionCog(bot))
    await bot.add_cog(MissionOrdersCog(bot))
