"""What the log adds to a campaign."""

from rules.archive import correcting
from rules.battle.correcting import take_result_back
from rules.core import Family

FAMILY = Family(listeners=[take_result_back.calls(correcting.take_back)])
