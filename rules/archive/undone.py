"""The event of an undo, by which the log knows which actions stand."""

from rules.core import Event, Live, Wait
from rules.core.event import EVERYONE, AnyEvent, Summons
from rules.core.log import Entry


class Undone(Event):
    tag = "archive.undone"
    final = "an undo"

    number: int
    gm: int
    events: list[AnyEvent]  # what that action had announced
    players: list[int]
    next: list[Wait] = []
    missed_deadline: bool

    def summons(self) -> Summons:
        return self.players

    def live(self) -> Live | None:
        live = next(filter(None, (event.live() for event in self.events)), None)
        return Live(live.game, undoes=self.number) if live else None


def announced(entry: Entry) -> list[Event]:
    return [told.event for told in entry.told if told.audience == EVERYONE]


def undone_by(entry: Entry) -> int | None:
    return next((each.number for each in announced(entry) if isinstance(each, Undone)), None)
