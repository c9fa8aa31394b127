"""`/battle`: starting a game, reporting it, and each player's form."""

from discord.ext.commands import Bot

from cogs.battle import cards as cards
from cogs.battle.commands import BATTLE_OPTION, BattleCog
from cogs.battle.forms import out_of_action_questions
from cogs.battle.sheet import battle_card

__all__ = ["BATTLE_OPTION", "battle_card", "out_of_action_questions"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(BattleCog(bot))
