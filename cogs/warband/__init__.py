"""`/warband`: founding, recruiting, editing and showing a roster."""

from discord.ext.commands import Bot

from cogs.kit.help import Page
from cogs.warband.cards import roster_button
from cogs.warband.commands import WARRIOR, WarbandCog
from cogs.warband.trading import TreasuryCog

__all__ = ["WARRIOR", "roster_button"]

HELP_PAGE = Page(
    "Warband",
    "Your warband",
    (
        "Bring a spreadsheet, Toolheim or BattleScribe file with `/warband import`, "
        "type it in with `/warband paste`, or tap one together with `/warband build`.",
        "`/warband hire` knows the lists and their prices, and `/warband check` their limits.",
        "`/warband show` has the roster and the rating. Only you see your gold.",
        "Correct it with `/warband edit` and `/warband dismiss`. Everyone sees the change.",
        "`/treasury shop` buys, hires and sells by menus, at the lists' prices. "
        "`/treasury buy` and `/treasury sell` also take a price of your own.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(WarbandCog(bot))
    await bot.add_cog(TreasuryCog(bot))
