"""What fights add to a campaign."""

from rules.battle import on_begin, on_briefing, on_cancel, on_confirm, on_report
from rules.core import Family
from rules.fight import battles
from rules.fight.scene import on_lineup

FAMILY = Family(
    listeners=[
        on_begin.calls(battles.begin),
        on_lineup.calls(battles.line_up),
        on_briefing.calls(battles.brief),
        on_report.calls(battles.fill_in_forms),
        on_confirm.calls(battles.fill_in_forms),
        on_confirm.calls(battles.end),
        on_cancel.calls(battles.end),
    ]
)
