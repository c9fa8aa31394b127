"""What ambushes add to a campaign."""

from rules.ambush import ambuscade, fighting, plunder, settling, views
from rules.ambush.bidding import ambush_orders
from rules.ambush.contest import resolve_bids
from rules.ambush.house_rules import AmbushRules
from rules.battle import on_begin, on_briefing, on_cancel, on_confirm
from rules.core import Family, Section
from rules.fight import on_lineup
from rules.warband import before_retiring, before_trading

# An Ambuscade is a battle, so the battle's own family waits for it and lists it.
FAMILY = Family(
    reveal=resolve_bids,
    waiting=plunder.lists_owed,
    orders=ambush_orders,
    house_rules=[AmbushRules],
    chronicle=[Section.AMBUSHES],
    listeners=[
        before_trading.calls(ambuscade.require_unfrozen),
        before_retiring.calls(settling.lapse_for),
        on_briefing.calls(views.brief),
        on_begin.calls(ambuscade.show_cache),
        on_confirm.calls(settling.after_the_game),
        on_cancel.calls(ambuscade.call_off),
        on_lineup.calls(fighting.line_up),
    ],
)
