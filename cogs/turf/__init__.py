"""`/turf` and `/orders move`: the map campaign."""

from discord.ext.commands import Bot

from cogs.kit.help import Page
from cogs.turf.commands import TurfCog

HELP_PAGE = Page(
    "Take the city",
    "Turf War, street by street",
    (
        "`/turf map` shows the city. Each chapter, split up with `/turf party` and send each "
        "party one street on with `/orders move`. Both are sealed.",
        "**Parties that meet brawl.** Neighbours can `/turf reinforce`, and roll to "
        "`/turf arrive`. Losers `/turf retreat`. `/turf station` places a recruit. "
        "At the close, your streets give loot dice.",
        "**The GM** makes the city with `/turf setup` and `/turf place`, and changes it with "
        "`/turf add`, `/turf street`, `/turf remove` and `/turf owner`. `/turf declared` ends "
        "the wait for reinforcements, and `/gm grant` gives a loyalty benefit.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(TurfCog(bot))
