"""What warbands add to a campaign."""

from rules.core import Family
from rules.warband.approval import waiting

FAMILY = Family(waiting=waiting)
