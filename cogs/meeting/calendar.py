"""An agreed game as a calendar file."""

from datetime import UTC, datetime

from rules.meeting.agreeing import Appointment
from rules.meeting.model import GAME_LENGTH


def to_ics(game: Appointment, start: datetime) -> bytes:
    """Write the file. A moved game keeps its UID, so a calendar can replace the earlier entry."""
    from icalendar import Calendar, Event

    event, start = Event(), start.astimezone(UTC)
    event.add("uid", game.uid)
    event.add("sequence", game.step)
    event.add("dtstamp", game.written.astimezone(UTC))
    event.add("dtstart", start)
    event.add("dtend", start + GAME_LENGTH)
    event.add("summary", game.plan.versus)
    event.add("description", " · ".join(filter(None, [game.campaign, game.plan.title])))
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Cometfall//EN")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
