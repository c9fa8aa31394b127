"""What chapters add to a campaign."""

from rules.chapter.house_rules import ChapterRules
from rules.chapter.orders import ranking_sheet
from rules.chapter.revealing import reveal_if_all_ready
from rules.chapter.status import waiting
from rules.core import Family
from rules.warband import before_retiring

FAMILY = Family(
    waiting=waiting,
    orders=ranking_sheet,
    house_rules=[ChapterRules],
    listeners=[before_retiring.calls(reveal_if_all_ready)],
)
