"""What the log adds to a campaign."""

from rules.archive import correcting, recording
from rules.battle.correcting import take_result_back
from rules.core import Family
from rules.core.deriving import before_storing

FAMILY = Family(
    listeners=[take_result_back.calls(correcting.take_back), before_storing.calls(recording.follow)]
)
