"""The campaign's public record, for anyone to take away: its standings and its chronicle."""

from rules.archive.exporting import file_stem
from rules.chapter.closing import ChapterClosed
from rules.chapter.standings import Standings, standings
from rules.core import Draft, Event, Model, Query, Section, rule
from rules.core.chronicle import ChronicleLine
from rules.core.needs import LogEntries


class Download(Query):
    tag = "archive.download"
    heavy = True


class ChapterRecord(Model):
    number: int
    sections: dict[Section, list[str]]
    note: list[str] = []
    standings: Standings | None = None  # at its close


class Records(Event):
    tag = "archive.records"

    name: str
    file_stem: str
    ended: bool
    standings: Standings
    chapters: list[ChapterRecord]


@rule
def download(draft: Draft, command: Download) -> None:
    campaign, lines = draft.campaign, draft.history(ChronicleLine)
    closes = [
        told.event.chronicle
        for entry in draft.fetch(LogEntries(event=ChapterClosed.tag))
        for told in entry.told
        if isinstance(told.event, ChapterClosed)
    ]
    numbers = {campaign.chapter, *(each.chapter for each in lines), *(c.chapter for c in closes)}
    chapters = {
        number: ChapterRecord(number=number, sections={section: [] for section in Section})
        for number in sorted(numbers)
    }
    for line in lines:
        chapters[line.chapter].sections[line.section].append(line.text)
    for close in closes:
        chapters[close.chapter].note = close.note
        chapters[close.chapter].standings = close.standings
    draft.tell(
        Records(
            name=campaign.name,
            file_stem=file_stem(draft),
            ended=campaign.ended,
            standings=standings(draft),
            chapters=list(chapters.values()),
        )
    )
