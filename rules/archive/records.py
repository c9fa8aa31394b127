"""The campaign's public record, for anyone to take away: its standings and its chronicle."""

from collections import defaultdict
from functools import partial

from rules.archive.exporting import file_stem
from rules.chapter.closing import ChapterClosed
from rules.chapter.standings import Standings, standings
from rules.core import Draft, Event, Model, Query, rule
from rules.core.chronicle import ChronicleLine, by_section
from rules.core.needs import History, Scan
from rules.records import Honour, headlines, honours
from rules.story import Tale, tales
from rules.warband import warband_of


class Download(Query):
    tag = "archive.download"
    heavy = True
    queued = True


class ChapterRecord(Model):
    number: int
    sections: dict[str, list[str]]
    headlines: list[str] = []
    note: list[str] = []
    stories: list[Tale] = []
    standings: Standings | None = None  # at its close


class Records(Event):
    tag = "archive.records"

    name: str
    file_stem: str
    ended: bool
    standings: Standings
    chapters: list[ChapterRecord]
    honours: list[Honour] = []  # once it has ended


@rule
def download(draft: Draft, command: Download) -> None:
    closes = draft.fetch(Scan(_closes))
    campaign, lines = draft.campaign, defaultdict[int, list[ChronicleLine]](list)
    for line in draft.history(ChronicleLine):
        lines[line.chapter].append(line)
    numbers = {campaign.chapter, *lines, *(close.number for close in closes)}
    chapters = {
        number: ChapterRecord(
            number=number, sections=by_section(draft, lines[number], partial(_told, draft))
        )
        for number in sorted(numbers)
    }
    for number, news in headlines(draft).items():
        if number in chapters:
            chapters[number].headlines = news
    for tale in tales(draft):
        chapters.get(tale.chapter, chapters[campaign.chapter]).stories.append(tale)
    for close in closes:
        chapters[close.number].note = close.note
        chapters[close.number].standings = close.standings
    draft.tell(
        Records(
            name=campaign.name,
            file_stem=file_stem(draft),
            ended=campaign.ended,
            standings=standings(draft),
            chapters=list(chapters.values()),
            honours=honours(draft) if campaign.ended else [],
        )
    )


def _closes(history: History) -> list[ChapterRecord]:
    """Each closed chapter's note and standings, without the dice that its close published."""
    return [
        ChapterRecord(number=close.chapter, sections={}, note=close.note, standings=close.standings)
        for entry in history.entries(ChapterClosed.tag)
        for told in entry.told
        if isinstance(told.event, ChapterClosed) and (close := told.event.chronicle)
    ]


def _told(draft: Draft, line: ChronicleLine) -> str:
    """A line for a file, which cannot mention people, so their warbands stand for them."""
    warbands = {side: warband_of(draft, player) for side, player in line.players.items()}
    known = (f"{side}: the player of {each.name}." for side, each in warbands.items() if each)
    return " ".join([line.text, *known])
