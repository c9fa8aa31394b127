"""`/help`: from an empty server to a first raid, and a page for each part of the game."""

from discord import Interaction
from discord.ext.commands import Bot

from cogs.help.pages import page
from cogs.kit import Cog, Root

HELP = Root("help", "How to start, and how each part of the game works", dm=True)


class HelpCog(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.desk.routes["help"] = self._turn_to

    @HELP.alone()
    async def help(self, interaction: Interaction) -> None:
        await self._turn_to(interaction, "start")

    async def _turn_to(self, interaction: Interaction, topic: str) -> None:
        await self.desk.show(interaction, page(topic))


async def setup(bot: Bot) -> None:
    await bot.add_cog(HelpCog(bot))
