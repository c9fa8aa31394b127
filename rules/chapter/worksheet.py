"""A warband's sealed orders on one card."""

from rules.chapter.model import orders_open
from rules.core import Draft, Event, Orders
from rules.warband import Warband


class Worksheet(Event):
    tag = "chapter.worksheet"

    warband: str
    chapter: int
    receipt: str
    parts: list[Orders]
    is_open: bool


def orders_of(draft: Draft, warband: Warband) -> list[Orders]:
    return [part for family in draft.families if (part := family.orders(draft, warband.id))]


def acknowledge(draft: Draft, warband: Warband, receipt: str) -> None:
    """Tell a warband what it has just ordered, above its worksheet as that now stands."""
    draft.confide(
        warband.id,
        Worksheet(
            warband=warband.name,
            chapter=draft.campaign.chapter,
            receipt=receipt,
            parts=orders_of(draft, warband),
            is_open=orders_open(draft),
        ),
    )
