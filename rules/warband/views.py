"""Looking at a roster."""

from rules.core import Draft, Event, Query, rule, warband_label
from rules.warband.counters import holdings
from rules.warband.hatred import with_present_names
from rules.warband.lookup import own_warband, warband_named
from rules.warband.model import Purse, Warband
from rules.warband.secrets import viewer_of
from rules.warband.treasury import purse_of


class ShowWarband(Query):
    tag = "warband.show"

    warband: str | None = None
    id: int | None = None


class Roster(Event):
    tag = "warband.roster"

    warband: Warband
    purse: Purse | None  # for its owner alone
    counters: dict[str, int] = {}
    secret_counters: dict[str, int] = {}  # likewise


@rule
def show_warband(draft: Draft, command: ShowWarband) -> None:
    draft.tell(roster_of(draft, command))


def warband_asked_for(draft: Draft, name: str | None, id: int | None) -> Warband:
    """Return the warband of a button, the one that is named, or one's own."""
    if id is not None:
        return draft.get(Warband, id)
    return warband_named(draft, name) if name else own_warband(draft)


def roster_of(draft: Draft, command: ShowWarband) -> Roster:
    """Return the roster that is asked for, with as much as the sender may see."""
    warband = warband_asked_for(draft, command.warband, command.id)
    is_owner = viewer_of(draft).sees(warband_label(warband.id))
    return Roster(
        warband=with_present_names(draft, warband),
        purse=purse_of(draft, warband) if is_owner else None,
        counters=holdings(draft, warband, secret=False),
        secret_counters=holdings(draft, warband, secret=True) if is_owner else {},
    )
