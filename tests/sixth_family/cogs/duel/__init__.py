"""`/duel`."""

from discord.ext.commands import Bot
from rules.duel import Fight

from cogs.kit import Cog, Root
from cogs.kit.help import Page

HELP_PAGE = Page("Fight a duel", "For glory", ("Fight one with `/duel fight`.",))
DUEL = Root("duel", "Fight for glory")


class DuelCog(Cog):
    fight = DUEL.runs(Fight, "Fight a duel")


async def setup(bot: Bot) -> None:
    await bot.add_cog(DuelCog(bot))
