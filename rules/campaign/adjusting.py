"""A GM's correction of a warband's numbers."""

from enum import StrEnum

from pydantic import Field

from rules.core import Command, Draft, Event, Refusal, checked_text, limits, rule
from rules.warband import earn, purse_of, take, warband_named


class Stock(StrEnum):
    GOLD = "gold"
    WYRDSTONE = "wyrdstone"
    AMBUSH_POINTS = "ambush_points"
    SLAVES = "slaves"
    BATTLES_SINCE_RAID = "battles_since_raid"
    VICTORY_POINTS = "victory_points"


class Adjust(Command):
    tag = "campaign.adjust"

    warband: str
    field: Stock
    amount: int = Field(ge=-limits.AMOUNT, le=limits.AMOUNT)
    reason: str = ""


class Adjusted(Event):
    tag = "campaign.adjusted"

    warband: str
    field: Stock
    amount: int  # as asked: what came off a secret stock would give its balance away
    total: int | None
    reason: str


@rule
def adjust(draft: Draft, command: Adjust) -> None:
    draft.require_gm("adjust a warband")
    warband = warband_named(draft, command.warband)
    reason, amount, total = checked_text(command.reason, "reason"), command.amount, None
    if amount == 0:
        raise Refusal("An amount of 0 changes nothing. It is added: give 10, or -10 to take away.")
    if command.field is Stock.GOLD:
        move = earn if amount > 0 else take
        move(draft, warband, abs(amount), reason or "A GM's adjustment")
    elif command.field is Stock.AMBUSH_POINTS:
        purse = purse_of(draft, warband)
        purse.ambush_points = max(purse.ambush_points + amount, 0)
    else:
        total = max(getattr(warband, command.field) + amount, 0)
        setattr(warband, command.field, total)
    draft.announce(
        Adjusted(
            warband=warband.name, field=command.field, amount=amount, total=total, reason=reason
        )
    )
