"""Taking a roster away as a table."""

from rules.core import Draft, Event, Query, rule
from rules.warband import Warband, own_secrets, purse_of
from rules.warband.hatred import with_present_names


class ExportRoster(Query):
    tag = "roster.export"


class RosterExported(Event):
    tag = "roster.exported"

    warband: Warband
    gold: int


@rule
def export_roster(draft: Draft, command: ExportRoster) -> None:
    warband = with_present_names(draft, own_secrets(draft))
    draft.tell(RosterExported(warband=warband, gold=purse_of(draft, warband).gold))
