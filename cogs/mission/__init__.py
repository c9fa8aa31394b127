"""`/mission`: Against the Shadow."""

from discord.ext.commands import Bot

from cogs.kit.help import Page
from cogs.mission.commands import MissionCog
from cogs.mission.orders import MissionOrdersCog

HELP_PAGE = Page(
    "Missions",
    "Against the Shadow",
    (
        "A different game, for two players or one, with no warband and no table.",
        "`/mission start` rolls the set-up. Name an `opponent`, or you play both sides.",
        "The menus under the board offer only legal orders, and `/mission board` brings them "
        "back. **More** has the rules.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(MissionCog(bot))
    await bot.add_cog(MissionOrdersCog(bot))
