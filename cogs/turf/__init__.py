"""`/turf` and `/orders move`: the map campaign."""

from discord.ext.commands import Bot

from cogs.kit.help import Page
from cogs.turf.commands import TurfCog

HELP_PAGE = Page(
    "Turf War",
    "Take the city street by street",
    (
        "A GM makes the city with `/turf setup`, and `/turf map` shows it.",
        "Each chapter, split your warband with `/turf party` and send each party one street "
        "on with `/orders move`. Both are sealed.",
        "Parties that meet brawl. At the close, the streets you hold give loot dice: "
        "`/postbattle status` has the button.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(TurfCog(bot))
