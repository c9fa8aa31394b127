"""`/battle when` and `dates`, and `/orders timezone`."""

from discord.ext.commands import Bot

from cogs.battle.commands import BATTLE
from cogs.kit import ORDERS, Cog, Option
from rules.chapter.zones import timezones
from rules.meeting import ProposeTimes, SetZone, ShowDates
from rules.warband import rival_names


class MeetingCog(Cog):
    when = BATTLE.runs(
        ProposeTimes,
        "Propose one or more times for a game",
        when=Option("Such as friday 20:00, saturday 3pm; off to call it off", required=True),
        opponent=Option("Whom you play, unless that is arranged", rival_names, field="opponents"),
        third=Option("A third warband at the table", rival_names, field="opponents"),
        fourth=Option("A fourth", rival_names, field="opponents"),
    )
    dates = BATTLE.runs(ShowDates, "When each game is played, and which have no date", player=False)
    timezone = ORDERS.runs(
        SetZone,
        "Say in which time zone you type the times of games",
        zone=Option("Such as Europe/Berlin, or New York; off to forget it", lambda _: timezones()),
        player=False,
    )


async def setup(bot: Bot) -> None:
    await bot.add_cog(MeetingCog(bot))
