"""What warbands add to a campaign."""

from rules.core import Family
from rules.warband.approval import waiting
from rules.warband.house_rules import WarbandRules

FAMILY = Family(waiting=waiting, house_rules=[WarbandRules])
