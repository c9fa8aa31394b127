"""Reminders a day and an hour before an agreed game, and the ends of a meeting."""

from datetime import timedelta

from rules.battle import Battle
from rules.core import Command, Draft, Event, Route, cancel_alarm, rule, set_alarm
from rules.core.event import Summons
from rules.meeting.model import Meeting, Plan, meeting_for, meetings_of, plan_of
from rules.warband import Warband

NOTICES = {"day": timedelta(days=1), "hour": timedelta(hours=1)}


class RemindOfGame(Command):
    tag = "meeting.remind"
    only_reminds = True

    meeting: int


class GameNear(Event):
    tag = "meeting.near"
    route = Route.POST

    plan: Plan

    def summons(self) -> Summons:
        return self.plan.players.values()


def _alarm(meeting: Meeting, notice: str) -> str:
    return f"meeting.{meeting.id}.{notice}"


def plan_reminders(draft: Draft, meeting: Meeting) -> None:
    for name, notice in NOTICES.items():
        if meeting.agreed and meeting.agreed - notice > draft.now:
            remind = RemindOfGame(meeting=meeting.id)
            set_alarm(draft, _alarm(meeting, name), meeting.agreed - notice, remind)
        else:
            cancel_alarm(draft, _alarm(meeting, name))


@rule
def remind_of_game(draft: Draft, command: RemindOfGame) -> None:
    draft.require_gm("send a reminder")
    meeting = draft.get(Meeting, command.meeting)
    # After downtime the game may have begun, or the hour's reminder be due as well.
    if meeting.agreed is None or meeting.agreed <= draft.now:
        return
    if meeting.agreed - draft.now <= NOTICES["hour"]:
        cancel_alarm(draft, _alarm(meeting, "hour"))
    draft.announce(GameNear(plan=plan_of(draft, meeting)))


def drop(draft: Draft, meeting: Meeting) -> None:
    """Remove a meeting, with its reminders."""
    for name in NOTICES:
        cancel_alarm(draft, _alarm(meeting, name))
    draft.remove(meeting)


def game_begun(draft: Draft, battle: Battle) -> None:
    """End its meeting, unless the game is only begun days ahead to see its scenario."""
    meeting = meeting_for(draft, battle)
    if meeting.agreed and meeting.agreed - draft.now > NOTICES["day"]:
        meeting.battle = battle.id
    elif meeting.id:
        drop(draft, meeting)


def game_over(draft: Draft, battle: Battle) -> None:
    for meeting in meetings_of(draft, (side.warband for side in battle.sides)):
        if meeting.battle == battle.id:
            drop(draft, meeting)


def warband_leaves(draft: Draft, warband: Warband) -> None:
    for meeting in meetings_of(draft, [warband.id]):
        drop(draft, meeting)
