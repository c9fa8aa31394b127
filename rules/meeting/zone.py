"""The time zone in which a player types."""

from datetime import datetime
from zoneinfo import ZoneInfo

from rules.chapter.deadlines import OFF
from rules.chapter.zones import timezones, zone_named
from rules.core import Command, Document, Draft, Event, folded, player_label, rule


class OwnZone(Document):
    """Where one player's clock is, under their id."""

    tag = "own_zone"
    undoable = False
    logged = False

    zone: str

    def labels(self) -> tuple[str, ...]:
        return (player_label(self.id),)


class SetZone(Command):
    tag = "meeting.zone"
    after_end = True

    zone: str


class ZoneSet(Event):
    tag = "meeting.zone_set"

    zone: str
    is_own: bool
    clock: str  # what time it is there


def own_zone(draft: Draft) -> str | None:
    """Return the sender's zone, also when a GM types for a player."""
    own = draft.find(OwnZone, draft.sender)
    return own.zone if own and own.zone in timezones() else None  # it may come from a file


def own_clock(draft: Draft) -> datetime:
    return draft.now.astimezone(ZoneInfo(own_zone(draft) or draft.charter.timezone))


@rule
def set_zone(draft: Draft, command: SetZone) -> None:
    own = draft.find(OwnZone, draft.sender)
    if folded(command.zone) not in OFF:
        draft.add(OwnZone(id=draft.sender, zone=zone_named(command.zone)))
    elif own:
        draft.remove(own)
    now = own_clock(draft)
    # A handout, because an event that is told would put the zone in the log.
    draft.handouts.append(
        ZoneSet(zone=str(now.tzinfo), is_own=bool(own_zone(draft)), clock=f"{now:%A %H:%M}")
    )
