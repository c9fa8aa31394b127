"""Which games have a date, and a GM's nudge for those that have none."""

from datetime import timedelta

from pydantic import AwareDatetime

from rules.battle import Battle, Status
from rules.core import Command, Document, Draft, Event, Query, Refusal, Route, Secrecy, rule
from rules.core.event import Summons
from rules.meeting.agreeing import appointment, standing
from rules.meeting.model import Meeting, Plan, meeting_for, plan_of

BETWEEN_NUDGES = timedelta(hours=1)


class LastNudge(Document):
    tag = "last_nudge"
    secrecy = Secrecy.PUBLIC

    at: AwareDatetime


class ShowDates(Query):
    tag = "meeting.dates"


class ShowMeeting(Query):
    tag = "meeting.show"

    meeting: int


class Nudge(Command):
    tag = "meeting.nudge"


class Dates(Event):
    tag = "meeting.listed"

    agreed: list[Plan]
    undated: list[Plan]
    player: int
    can_nudge: bool


class ProposalShown(Event):
    tag = "meeting.shown"

    plan: Plan


class Nudged(Event):
    tag = "meeting.nudged"
    route = Route.POST

    games: list[Plan]

    def summons(self) -> Summons:
        return [player for game in self.games for player in game.players.values()]


def agreed_games(draft: Draft) -> list[Plan]:
    """Return the games that have a date, soonest first."""
    dated = [(date, each.id) for each in draft.all(Meeting) if (date := each.date(draft.now))]
    return [plan_of(draft, draft.get(Meeting, id)) for _, id in sorted(dated)]


def undated_games(draft: Draft) -> list[Meeting]:
    """Return a meeting, stored or blank, for each arranged battle without a date."""
    arranged = (each for each in draft.all(Battle) if each.status is Status.ARRANGED)
    meetings = (meeting_for(draft, battle) for battle in arranged if len(battle.sides) > 1)
    return [each for each in meetings if not each.date(draft.now)]


@rule
def show_dates(draft: Draft, command: ShowDates) -> None:
    undated = undated_games(draft)
    friendlies = [
        each
        for each in draft.all(Meeting)
        if each.open_slots(draft.now) and not each.date(draft.now) and each not in undated
    ]
    draft.tell(
        Dates(
            agreed=agreed_games(draft),
            undated=[plan_of(draft, each) for each in [*undated, *friendlies]],
            player=draft.player,
            can_nudge=draft.is_gm and bool(undated),
        )
    )


@rule
def show_meeting(draft: Draft, command: ShowMeeting) -> None:
    meeting = standing(draft, command.meeting)
    if meeting.date(draft.now):
        draft.tell(appointment(draft, meeting))
    if meeting.open_slots(draft.now) or not meeting.date(draft.now):
        draft.tell(ProposalShown(plan=plan_of(draft, meeting)))


@rule
def nudge(draft: Draft, command: Nudge) -> None:
    draft.require_gm("nudge the players")
    if not (undated := undated_games(draft)):
        raise Refusal("Every game has a date, so there is nobody to nudge.")
    if (last := draft.find(LastNudge)) and draft.now < last.at + BETWEEN_NUDGES:
        raise Refusal("The players were nudged less than an hour ago. Give them time to answer.")
    draft.add(LastNudge(at=draft.now))
    draft.announce(Nudged(games=[plan_of(draft, each) for each in undated]))
