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


def roster_of(draft: Draft, command: ShowWarband) -> Roster:
    """Return the roster that is asked for, with as much as the sender may see."""
    if command.id is not None:
        warband = draft.get(Warband, command.id)
    else:
        warband = warband_named(draft, command.warband) if command.warband else own_warband(draft)
    is_owner = viewer_of(draft).sees(warband_label(warband.id))
    purse = purse_of(draft, warband) if is_owner else None
    return Roster(
        warband=with_present_names(draft, warband),
        purse=purse,
        counters=holdings(draft, warband, secret=False),
        secret_counters=holdings(draft, warband, secret=True) if is_owner else {},
    )
