"""A warband's sealed orders on one card, for its player or for a GM who peeks."""

from datetime import datetime

from rules.chapter.model import Chapter, is_ready, orders_open, sits_out
from rules.chapter.standings import streets_held
from rules.core import Draft, Event, Model, Orders, Query, Refusal, families_of, rule
from rules.warband import Warband, own_secrets, purse_of, warband_named, warbands
from rules.warband.counters import holdings
from rules.warband.secrets import is_own


class Sheet(Model):
    warband: str
    parts: list[Orders]
    is_ready: bool
    sits_out: bool


class Worksheet(Event):
    tag = "chapter.worksheet"

    chapter: int
    receipt: str
    sheet: Sheet
    deadline: datetime | None
    is_open: bool
    is_own: bool  # its controls act for whoever presses them, so a GM's copy has none
    has_map: bool = False  # so nobody is paired, and there is nothing to sit out


class ShowOrders(Query):
    tag = "orders.show"


@rule
def show_orders(draft: Draft, command: ShowOrders) -> None:
    draft.tell(_worksheet(draft, own_secrets(draft), ""))


def acknowledge(draft: Draft, warband: Warband, receipt: str) -> None:
    """Tell a warband what it has just ordered, above its worksheet as that now stands."""
    draft.confide(warband.id, _worksheet(draft, warband, receipt))


def _worksheet(draft: Draft, warband: Warband, receipt: str) -> Worksheet:
    return Worksheet(
        chapter=draft.charter.chapter,
        receipt=receipt,
        sheet=_sheet(draft, warband),
        deadline=draft.get(Chapter).deadline,
        is_open=orders_open(draft),
        is_own=is_own(draft, warband),
        has_map=streets_held(draft) is not None,
    )


def _sheet(draft: Draft, warband: Warband) -> Sheet:
    return Sheet(
        warband=warband.name,
        parts=[part for family in families_of(draft) if (part := family.orders(draft, warband.id))],
        is_ready=is_ready(draft, warband),
        sits_out=sits_out(draft, warband),
    )


class Peek(Query):
    tag = "chapter.peek"

    warband: str | None = None


class Secrets(Model):
    sheet: Sheet
    gold: int
    counters: dict[str, int] = {}  # the secret ones


class SecretsShown(Event):
    tag = "chapter.secrets_shown"

    chapter: int
    warbands: list[Secrets]


@rule
def peek(draft: Draft, command: Peek) -> None:
    draft.require_gm("peek at sealed orders")
    seen = [warband_named(draft, command.warband)] if command.warband else warbands(draft)
    if not seen:
        raise Refusal("There are no warbands yet, so there are no orders to look at.")
    draft.peeks.update(warband.id for warband in seen if not warband.is_npc)
    secrets = [
        Secrets(
            sheet=_sheet(draft, each),
            gold=purse_of(draft, each).gold,
            counters=holdings(draft, each, secret=True),
        )
        for each in seen
    ]
    for each in secrets:
        for part in each.sheet.parts:
            part.picks, part.offers = [], []
    draft.tell(SecretsShown(chapter=draft.charter.chapter, warbands=secrets))
