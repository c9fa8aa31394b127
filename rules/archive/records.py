"""The campaign's public record, for anyone to take away: all that its book and files show."""

from collections import defaultdict
from functools import partial

from rules.archive.annals import BattleRecord, WarbandRecord, battle_records, warband_records
from rules.archive.exporting import file_stem
from rules.chapter.closing import ChapterClosed
from rules.chapter.standings import Standings, standings
from rules.core import Draft, Event, Model, Query, rule
from rules.core.chronicle import ChronicleLine, by_section
from rules.core.event import AnyEvent
from rules.core.needs import History, Scan
from rules.records import Epitaph, Honour, all_graves, headlines, honours
from rules.story import Picture, Tale, pictures, tales
from rules.warband import warband_of

MAPS = 30  # the newest, since each must be held and drawn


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
    battles: list[BattleRecord] = []
    pages: list[AnyEvent] = []  # the families' part of its close, which has the map

    def other_news(self) -> dict[str, list[str]]:
        """Return the sections without the lines that `battles` tell at more length."""
        told = {battle.chronicled for battle in self.battles}
        return {
            heading: others
            for heading, lines in self.sections.items()
            if (others := [line for line in lines if line not in told])
        }


class Records(Event):
    tag = "archive.records"

    name: str
    file_stem: str
    ended: bool
    standings: Standings
    chapters: list[ChapterRecord]
    honours: list[Honour] = []  # once it has ended
    battles_fought: int = 0
    warbands: list[WarbandRecord] = []
    graves: list[Epitaph] = []
    pictures: dict[int, Picture] = {}
    older_maps: int = 0  # than those of `chapters`


@rule
def download(draft: Draft, command: Download) -> None:
    closes, older_maps = draft.fetch(Scan(_closes))
    campaign, lines = draft.charter, defaultdict[int, list[ChronicleLine]](list)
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
    stories = tales(draft)
    for tale in stories:
        chapters.get(tale.chapter, chapters[campaign.chapter]).stories.append(tale)
    battles = list(battle_records(draft, stories))
    for battle in battles:
        chapters.get(battle.chapter, chapters[campaign.chapter]).battles.append(battle)
    for close in closes:
        chapters[close.number].note = close.note
        chapters[close.number].standings = close.standings
        chapters[close.number].pages = close.pages
    draft.tell(
        Records(
            name=campaign.name,
            file_stem=file_stem(draft),
            ended=campaign.ended,
            standings=standings(draft, every_chapter=True),
            chapters=list(chapters.values()),
            honours=honours(draft) if campaign.ended else [],
            battles_fought=sum(bool(battle.sides) for battle in battles),
            warbands=list(warband_records(draft)),
            graves=all_graves(draft),
            pictures=pictures(draft),
            older_maps=older_maps,
        )
    )


def _closes(history: History) -> tuple[list[ChapterRecord], int]:
    """Each close without the dice that it published, and how many of them lost their maps."""
    closes, maps = [], 0
    for entry in history.entries(ChapterClosed.tag):
        for told in entry.told:
            if isinstance(told.event, ChapterClosed):
                close = told.event.chronicle
                maps += bool(close.pages)
                closes.append(
                    ChapterRecord(
                        number=close.chapter,
                        sections={},
                        note=close.note,
                        standings=close.standings,
                        pages=close.pages if maps <= MAPS else [],
                    )
                )
    return closes, max(maps - MAPS, 0)


def _told(draft: Draft, line: ChronicleLine) -> str:
    """A line for a file, which cannot mention people, so their warbands stand for them."""
    warbands = {side: warband_of(draft, player) for side, player in line.players.items()}
    known = (f"{side}: the player of {each.name}." for side, each in warbands.items() if each)
    return " ".join([line.text, *known])
