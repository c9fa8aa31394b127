"""What meetings add to a campaign."""

from collections.abc import Iterator

from rules.battle import Briefing, on_begin, on_briefing, on_cancel, on_confirm, on_report
from rules.battle.model import Battle, Status
from rules.core import Draft, Family, Offer, Wait, counted
from rules.core.family import Urgency
from rules.meeting.agreeing import AskForTimes
from rules.meeting.model import Meeting, meeting_for, plan_of
from rules.meeting.reminding import game_begun, game_over, warband_leaves
from rules.meeting.views import ShowDates, ShowMeeting, undated_games
from rules.warband import before_retiring


def _waiting(draft: Draft) -> Iterator[Wait]:
    for meeting in draft.all(Meeting):
        for warband in meeting.silent(draft.now):
            plan = plan_of(draft, meeting)
            yield Wait(
                player=plan.players[warband],
                text=f"{plan.versus}: accept a time, or propose others",
                offer=Offer(label="Proposed times", command=ShowMeeting(meeting=meeting.id)),
                urgency=Urgency.ANSWER,
            )
    if undated := undated_games(draft):
        yield Wait(
            player=None,
            text=f"{counted(len(undated), 'game')} without a date",
            offer=Offer(label="Dates", command=ShowDates()),
            urgency=Urgency.WHENEVER,
        )


def _offer_a_date(draft: Draft, battle: Battle, briefing: Briefing) -> None:
    if battle.status is not Status.ARRANGED or len(battle.sides) < 2:
        return
    meeting = meeting_for(draft, battle)
    if meeting.has_lapsed(draft.now):
        briefing.offers.append(Offer(label="Find a time", command=AskForTimes(battle=battle.id)))
    else:
        briefing.offers.append(Offer(label="When", command=ShowMeeting(meeting=meeting.id)))


FAMILY = Family(
    waiting=_waiting,
    listeners=[
        on_briefing.calls(_offer_a_date),
        on_begin.calls(game_begun),
        on_report.calls(game_over),
        on_confirm.calls(game_over),
        on_cancel.calls(game_over),
        before_retiring.calls(warband_leaves),
    ],
)
