"""What meetings add to a campaign."""

from collections.abc import Iterator

from rules.battle import on_begin, on_cancel, on_confirm, on_report
from rules.core import Draft, Family, Offer, Wait, counted
from rules.core.family import Urgency
from rules.meeting.model import Meeting, plan_of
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


FAMILY = Family(
    waiting=_waiting,
    listeners=[
        on_begin.calls(game_begun),
        on_report.calls(game_over),
        on_confirm.calls(game_over),
        on_cancel.calls(game_over),
        before_retiring.calls(warband_leaves),
    ],
)
