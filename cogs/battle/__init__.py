"""`/battle`: starting a game, reporting it, and each player's form."""

from discord.ext.commands import Bot

from cogs.battle.commands import BATTLE_OPTION, BattleCog
from cogs.battle.sheet import absentees, battle_card

__all__ = ["BATTLE_OPTION", "absentees", "battle_card"]


async def setup(bot: Bot) -> None:
    await bot.add_cog(BattleCog(bot))
