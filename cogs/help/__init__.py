"""`/help`: from an empty server to a first battle, and from each task to its commands."""

from collections.abc import Mapping
from typing import Any

from discord import Interaction
from discord.ext.commands import Bot

from cogs.help.pages import page
from cogs.kit import Cog, Root

HELP = Root("help", "How to start, and the commands for what you want to do", dm=True)


class HelpCog(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.desk.routes["help"] = self._turn_to

    @HELP.alone()
    async def help(self, interaction: Interaction) -> None:
        await self._turn_to(interaction, "start")

    async def _turn_to(self, interaction: Interaction, topic: str) -> None:
        """Show the page that a button names, or else the one that was picked in the menu."""
        data: Mapping[str, Any] = interaction.data or {}
        await self.desk.show(interaction, page(topic or data["values"][0]))


async def setup(bot: Bot) -> None:
    await bot.add_cog(HelpCog(bot))
