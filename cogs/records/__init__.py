"""A warband's record, careers and the graveyard."""

from discord.ext.commands import Bot

from cogs.kit import CAMPAIGN, WARBAND, Cog, Option
from rules.records import Blame, ShowCareer, ShowGraveyard
from rules.records.views import culprit_names, dead_names, member_names


class RecordsCog(Cog):
    career = WARBAND.runs(
        ShowCareer,
        "One warrior's life; with no warrior, the warband's record",
        warrior=Option("Living or dead", member_names, given=("warband",)),
        warband=True,
        player=False,
    )
    felled = WARBAND.runs(
        Blame,
        "Say who felled one of your dead, for the graveyard",
        warrior=Option("Who died", dead_names),
        by=Option("An enemy, or anything else", culprit_names),
    )
    graveyard = CAMPAIGN.runs(
        ShowGraveyard, "The dead, with the battle and who felled them", warband=True
    )


async def setup(bot: Bot) -> None:
    await bot.add_cog(RecordsCog(bot))
