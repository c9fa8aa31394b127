"""Where the campaign stands, and what has happened in it."""

from datetime import datetime
from math import inf

from pydantic import Field

from rules.core import Draft, Event, Model, Query, Wait, limits, rule, waiting
from rules.core.event import AnyEvent
from rules.core.needs import LogEntries
from rules.core.seats import is_seat
from rules.meeting.model import Plan
from rules.meeting.views import agreed_games
from rules.warband import rating, viewer_of, warbands

LOG_PAGE = 12


class ShowStatus(Query):
    tag = "campaign.status"

    in_full: bool = False  # however many screens it takes


class Member(Model):
    name: str
    player: int
    rating: int


class Status(Event):
    tag = "campaign.overview"

    name: str
    chapter: int
    ended: bool
    warbands: list[Member]
    yours: list[Wait]
    others: list[Wait]
    dates: list[Plan] = []  # the sender's own first
    in_full: bool = False


@rule
def show_status(draft: Draft, command: ShowStatus) -> None:
    campaign = draft.charter
    waits = [] if campaign.ended else sorted(waiting(draft), key=_most_urgent_first)
    mine: set[int | None] = {draft.player}
    if draft.is_gm:
        mine |= {None, draft.sender, *(wait.player for wait in waits if is_seat(wait.player))}
    yours = [wait for wait in waits if wait.player in mine]
    shared = {wait.text for wait in yours}  # any one of its players can do it
    dates = [] if campaign.ended else agreed_games(draft)
    draft.tell(
        Status(
            name=campaign.name,
            chapter=campaign.chapter,
            ended=campaign.ended,
            warbands=[
                Member(name=warband.name, player=warband.player, rating=rating(warband))
                for warband in warbands(draft)
            ],
            yours=yours,
            others=[wait for wait in waits if wait.player not in mine and wait.text not in shared],
            dates=sorted(dates, key=lambda plan: draft.player not in plan.players.values()),
            in_full=command.in_full,
        )
    )


def _most_urgent_first(wait: Wait) -> tuple[int, float]:
    return wait.urgency, wait.due.timestamp() if wait.due else inf


class ShowLog(Query):
    tag = "campaign.log"

    page: int = Field(default=1, ge=1, le=limits.AMOUNT)


class LogLine(Model):
    number: int | None
    at: datetime
    events: list[AnyEvent]


class LogPage(Event):
    tag = "campaign.log_page"

    page: int
    lines: list[LogLine]
    more: bool


@rule
def show_log(draft: Draft, command: ShowLog) -> None:
    viewer = viewer_of(draft)
    # Paged by what the viewer may see, so a short page does not betray a hidden entry.
    skip = (command.page - 1) * LOG_PAGE
    entries = draft.fetch(LogEntries(viewer.audiences, skip=skip, limit=LOG_PAGE + 1))
    lines = [
        LogLine(number=entry.number, at=entry.at, events=viewer.filter(entry.told))
        for entry in entries[:LOG_PAGE]
    ]
    draft.tell(LogPage(page=command.page, lines=lines, more=len(entries) > LOG_PAGE))
