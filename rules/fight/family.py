"""What fights add to a campaign."""

from rules.battle import on_begin, on_briefing, on_cancel, on_confirm
from rules.battle.hooks import before_result, on_record
from rules.core import Family
from rules.fight import battles
from rules.fight.scene import on_lineup, on_turn

FAMILY = Family(
    listeners=[
        on_begin.calls(battles.begin),
        on_lineup.calls(battles.line_up),
        on_turn.calls(battles.roll_arrivals),
        on_briefing.calls(battles.brief),
        before_result.calls(battles.fill_in_forms),
        on_confirm.calls(battles.end),
        on_record.calls(battles.list_models),
        on_cancel.calls(battles.end),
    ]
)
