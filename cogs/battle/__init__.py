"""`/battle`: starting a game, reporting it, and each player's form."""

from discord.ext.commands import Bot

from cogs.battle.commands import BATTLE_OPTION, BattleCog
from cogs.battle.sheet import battle_card
from cogs.kit.help import Page

__all__ = ["BATTLE_OPTION", "battle_card"]

HELP_PAGE = Page(
    "Battles",
    "From a game to an updated roster",
    (
        "① `/battle start` rolls the scenario and says who is missing.",
        "② Play it, with `/roll` if you need dice. Then press who won, and the other side "
        "confirms.",
        "③ Each player presses **My casualties** to enter who fell, kills and wyrdstone.",
        "④ Injuries, experience, exploration and trade follow, a button each. "
        "`/postbattle status` brings them back any day.",
        "`/battle when` finds an evening, and `/warband print` gives a sheet for the table.",
        "Lost the card? `/battle status`.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(BattleCog(bot))
