"""`/fight`: attacks, shots and tests from the rosters."""

from discord.ext.commands import Bot

from cogs.fight.commands import FightCog
from cogs.kit.help import Page

HELP_PAGE = Page(
    "Fights",
    "The bot rolls your attacks from the rosters",
    (
        "On a battle's card press **Attack** or **Shoot**, and pick who and at whom. "
        "Or type `/fight attack`. **Both fight** rolls two models in their strike order.",
        "**End turn** stands the fallen up, and says when a rout test is due. "
        "A rout ends the game with the casualties filled in.",
        "`/fight odds` gives the exact chances, to you alone.",
        "A mistake? `/fight mark` corrects a model, and `/fight undo` takes back your last action "
        "if your opponent agrees. Lost the card? `/fight status`.",
    ),
)


async def setup(bot: Bot) -> None:
    await bot.add_cog(FightCog(bot))
