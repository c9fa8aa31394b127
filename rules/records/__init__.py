"""The campaign's records: results, careers, the graveyard, headlines and honours.

No rule writes them. `rules.archive.recording` derives them from each public action as it is
stored, and from the log of a campaign that an earlier release began. All of it is public.

| To show | Cheap | Whole, for a download |
|---|---|---|
| Results | `record_of`, `rivals_of` | |
| Careers | `members_of`, `career_of`, `totals` | `all_careers` |
| The dead | `graves_on` | `all_graves` |
| News | `honours` | `headlines` |
"""

from rules.records.careers import (
    Career,
    Member,
    all_careers,
    career_of,
    members_of,
    record_of,
    rivals_of,
    totals,
)
from rules.records.graveyard import Epitaph, all_graves, graves_on
from rules.records.headlines import Honour, headlines, honours
from rules.records.model import Score
from rules.records.views import Blame, ShowCareer, ShowGraveyard

__all__ = [
    "Blame", "Career", "Epitaph", "Honour", "Member", "Score", "ShowCareer", "ShowGraveyard",
    "all_careers", "all_graves", "career_of", "graves_on", "headlines", "honours", "members_of",
    "record_of", "rivals_of", "totals",
]  # fmt: skip
