"""What a campaign holds about one person."""

from typing import NamedTuple

from rules.core import Draft
from rules.core.campaign import Preferences
from rules.meeting.zone import own_zone
from rules.warband import Warband


class Footprint(NamedTuple):
    campaign: str
    server: int
    player: int
    is_creator: bool
    warbands: list[str]  # retired ones too
    dms: bool
    zone: str | None = None


def footprint(draft: Draft) -> Footprint:
    preferences = draft.find(Preferences, draft.sender) or Preferences()
    return Footprint(
        campaign=draft.charter.name,
        server=draft.charter.server,
        player=draft.sender,
        is_creator=draft.charter.creator == draft.sender,
        warbands=[each.name for each in draft.all(Warband) if each.player == draft.sender],
        dms=preferences.dms,
        zone=own_zone(draft),
    )
