"""Alarms: commands that the clock gives later, also if the bot was down at the time."""

from datetime import datetime

from rules.core.command import AnyCommand, Command, Refusal
from rules.core.dispatch import perform, rule
from rules.core.document import Document, Secrecy
from rules.core.draft import Draft


class Alarm(Document):
    tag = "alarm"
    secrecy = Secrecy.PUBLIC

    name: str
    at: datetime
    command: AnyCommand

    def labels(self) -> tuple[str, ...]:
        return (self.name,)

    def due(self) -> datetime:
        return self.at


def set_alarm(draft: Draft, name: str, at: datetime, command: Command) -> None:
    """Set the alarm of that name, replacing an earlier one."""
    cancel_alarm(draft, name)
    draft.add(Alarm(id=draft.next_id(Alarm), name=name, at=at, command=command))


def cancel_alarm(draft: Draft, name: str) -> None:
    for alarm in draft.all(Alarm, name):
        draft.remove(alarm)


class Ring(Command):
    tag = "alarm.ring"
    heavy = True
    after_end = True

    alarm: int
    silent: bool = False  # only take it down: its command was refused


@rule
def ring(draft: Draft, command: Ring) -> None:
    if draft.actor.user is not None:
        raise Refusal("Only the clock rings an alarm.")
    if (alarm := draft.find(Alarm, command.alarm)) is None:
        return
    draft.remove(alarm)
    if not (command.silent or draft.charter.ended):
        perform(draft, alarm.command)
