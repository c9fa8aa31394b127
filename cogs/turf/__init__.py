"""`/turf` and `/orders move`: the map campaign."""

from discord.ext.commands import Bot

from cogs.turf import brawl_cards as brawl_cards
from cogs.turf import map_cards as map_cards
from cogs.turf import party_cards as party_cards
from cogs.turf.commands import TurfCog


async def setup(bot: Bot) -> None:
    await bot.add_cog(TurfCog(bot))
