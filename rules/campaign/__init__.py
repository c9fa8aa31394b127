"""The campaign itself: founding it, its house rules, a GM's corrections and the log."""

from rules.campaign.adjusting import Adjust, Stock
from rules.campaign.founding import CreateCampaign, SetUp
from rules.campaign.house import SetRule, ShowRules
from rules.campaign.views import ShowLog, ShowStatus

__all__ = [
    "Adjust", "CreateCampaign", "SetRule", "SetUp", "ShowLog", "ShowRules", "ShowStatus", "Stock",
]  # fmt: skip
