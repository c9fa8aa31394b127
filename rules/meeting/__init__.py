"""Finding an evening: times are proposed, one is agreed, and its players are reminded of it."""

from rules.meeting.agreeing import AcceptTime, AskForTimes, CallOff, ProposeTimes
from rules.meeting.family import FAMILY
from rules.meeting.model import Meeting
from rules.meeting.views import Nudge, ShowDates, ShowMeeting
from rules.meeting.zone import SetZone

__all__ = [
    "FAMILY", "AcceptTime", "AskForTimes", "CallOff", "Meeting", "Nudge", "ProposeTimes", "SetZone",
    "ShowDates", "ShowMeeting",
]  # fmt: skip
