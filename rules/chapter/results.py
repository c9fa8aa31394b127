"""One warband's results, its rating by chapter and everyone who has served in it."""

from rules.chapter.standings import closes_shown, ratings_of
from rules.core import Draft, Event, rule
from rules.records import Member, Score, members_of, record_of, rivals_of
from rules.records.views import ShowRecord, warband_meant

__all__ = ["RecordShown", "ShowRecord"]

CAREERS_OFFERED = 75  # in three menus; any other is asked for by name


class RecordShown(Event):
    tag = "records.warband_shown"

    warband: int
    name: str
    score: Score
    rivals: list[tuple[str, Score]]
    dead: int
    ratings: dict[int, int]
    members: list[Member]


@rule
def show_record(draft: Draft, command: ShowRecord) -> None:
    warband = warband_meant(draft, command.warband, command.of)
    record = record_of(draft, warband.id)
    draft.tell(
        RecordShown(
            warband=warband.id,
            name=warband.name,
            score=record.score,
            rivals=rivals_of(draft, warband.id),
            dead=record.dead,
            ratings=ratings_of(draft, warband, closes_shown(draft)),
            members=members_of(draft, warband)[:CAREERS_OFFERED],
        )
    )
