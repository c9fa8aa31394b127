"""The close: the chronicle of a chapter, then the next one or the campaign's winner."""

from datetime import datetime

from rules.chapter.deadlines import keep_deadline, next_deadline
from rules.chapter.dice import DiceFile, add_later_dice, seal_dice, unseal_dice
from rules.chapter.model import (
    Chapter,
    ClosedChapter,
    Pairings,
    Phase,
    Rhythm,
    phase,
    require_chapter,
)
from rules.chapter.pairing import paired_games
from rules.chapter.reminders import GAMES_ALARM
from rules.chapter.standings import Standings, standings, streets_held
from rules.core import Command, Draft, Hook, Model, Offer, Query, Refusal, cancel_alarm, rule
from rules.core.chronicle import ChronicleLine, by_section
from rules.core.event import AnyEvent, Event, Group, Route, Summons, chapter_label
from rules.core.family import families_of, waiting
from rules.core.names import tidy
from rules.records import Honour, headlines, honours
from rules.story.reading import StoriesChronicled, StoriesListed, chapter_stories
from rules.warband import rating, warbands

LONGEST_NOTE = 4000  # what a form's box holds

on_opening: Hook[[Draft]] = Hook()
"""A chapter after the first has opened, and its card is told."""


class Agenda(Model):
    """What a chapter asks for."""

    chapter: int
    is_last: bool
    deadline: datetime | None
    offered: list[str]
    has_map: bool


class Chronicle(Model):
    chapter: int
    headlines: list[str] = []
    note: list[str]  # paragraphs
    sections: dict[str, list[str]]
    players: dict[str, list[dict[str, int]]] = {}  # of each line of `sections`
    pages: list[AnyEvent] = []  # of the families, such as the new map
    unfinished: list[str]
    standings: Standings
    next: Agenda | None  # None: the campaign ends here


class Close(Command):
    tag = "chapter.close"
    heavy = True

    chapter: int | None = None
    note: str = ""
    force: bool = False


class ChapterClosed(Event):
    tag = "chapter.closed"
    route = Route.POST
    final = "a chapter's close"

    chronicle: Chronicle
    dice: DiceFile


class ChapterOpened(Event):
    tag = "chapter.opened"
    route = Route.POST

    agenda: Agenda
    fingerprint: str

    def summons(self) -> Summons:
        return [Group.PLAYERS]


class CampaignEnded(Event):
    tag = "chapter.campaign_ended"
    route = Route.POST

    name: str
    standings: Standings
    honours: list[Honour] = []

    def summons(self) -> Summons:
        return [Group.PLAYERS]


@rule
def close(draft: Draft, command: Close) -> None:
    draft.require_gm("close a chapter")
    require_chapter(draft, command.chapter)
    number = draft.charter.chapter
    if phase(draft) is Phase.ORDERS:
        raise Refusal(f"Chapter {number} must be revealed before it closes. Use /chapter reveal.")
    if not command.force:
        _require_finished(draft, command)
    if _is_last(draft, number):
        end_campaign(draft, command.note)
        return
    agenda = _next_agenda(draft)
    closed = _wind_up(draft, command.note, agenda)
    draft.campaign.chapter += 1
    draft.add(Chapter(offered=agenda.offered))
    keep_deadline(draft, agenda.deadline)
    draft.announce(ChapterOpened(agenda=agenda, fingerprint=seal_dice(draft)))
    on_opening(draft)
    add_later_dice(draft, closed.dice)


def _require_finished(draft: Draft, command: Close) -> None:
    number = draft.charter.chapter
    is_last = _is_last(draft, number)
    if not (unfinished := _unfinished(draft, is_last)):
        return
    fate = "ends the campaign without them" if is_last else "carries them over"
    lines = [f"Chapter {number} still waits for these:", *(f"• {text}" for text in unfinished)]
    # A button has no room for the note, and must not drop it.
    anyway = Offer(label="Close anyway", command=Close(chapter=number, force=True))
    raise Refusal(
        "\n".join([*lines, f"/chapter close with force {fate}. Nobody can undo a close."]),
        *([] if command.note else [anyway]),
    )


class EndCampaign(Command):
    tag = "chapter.end_campaign"
    heavy = True

    note: str = ""


@rule
def end_now(draft: Draft, command: EndCampaign) -> None:
    draft.require_gm("end the campaign")
    end_campaign(draft, command.note)


def end_campaign(draft: Draft, note: str = "") -> None:
    """Close the open chapter as the last and name the winner. Orders still sealed lapse."""
    draft.campaign.ended = True  # first, so that no family deals out what nobody can play
    chronicle = _wind_up(draft, note, None).chronicle
    keep_deadline(draft, None)
    name = draft.charter.name
    draft.announce(CampaignEnded(name=name, standings=chronicle.standings, honours=honours(draft)))


def _wind_up(draft: Draft, note: str, agenda: Agenda | None) -> ChapterClosed:
    games = [pairing.warbands for pairing, _ in paired_games(draft)]
    closing = families_of(draft) if phase(draft) is Phase.BATTLES else ()
    pages = [page for family in closing if (page := family.close(draft))]
    chronicle = _chronicle(draft, note, agenda)
    chronicle.pages = pages
    draft.announce(closed := ChapterClosed(chronicle=chronicle, dice=unseal_dice(draft)))
    if told := chapter_stories(draft):
        draft.announce(StoriesChronicled(tales=told))
    ratings = {warband.id: rating(warband) for warband in warbands(draft)}
    draft.add(ClosedChapter(id=chronicle.chapter, ratings=ratings, games=games))
    if pairings := draft.find(Pairings):
        draft.remove(pairings)
    cancel_alarm(draft, GAMES_ALARM)
    return closed


class Preview(Query):
    tag = "chapter.preview"

    note: str = ""


class Previewed(Event):
    tag = "chapter.previewed"

    chronicle: Chronicle
    is_revealed: bool


@rule
def preview(draft: Draft, command: Preview) -> None:
    draft.require_gm("preview the chronicle")
    if draft.charter.ended:
        raise Refusal(f"{draft.charter.name} has ended. See /campaign standings.")
    agenda = None if _is_last(draft, draft.charter.chapter) else _next_agenda(draft)
    chronicle = _chronicle(draft, command.note, agenda)
    if told := chapter_stories(draft):
        draft.tell(StoriesListed(tales=told))
    draft.tell(Previewed(chronicle=chronicle, is_revealed=phase(draft) is Phase.BATTLES))


class AskForNote(Query):
    tag = "chapter.ask_note"

    close: int  # the chapter
    force: bool = False


class NoteWanted(Event):
    tag = "chapter.note_wanted"

    chapter: int
    force: bool


@rule
def ask_for_note(draft: Draft, command: AskForNote) -> None:
    draft.require_gm("close a chapter")
    require_chapter(draft, command.close)
    draft.tell(NoteWanted(chapter=command.close, force=command.force))


def _chronicle(draft: Draft, note: str, agenda: Agenda | None) -> Chronicle:
    if len(note) > LONGEST_NOTE:
        raise Refusal(f"That note has {len(note)} characters; the limit is {LONGEST_NOTE}.")
    number = draft.charter.chapter
    lines = draft.history(ChronicleLine, chapter_label(number))
    return Chronicle(
        chapter=number,
        headlines=headlines(draft, number).get(number, []),
        note=[paragraph for line in note.splitlines() if (paragraph := tidy(line))],
        sections=by_section(draft, lines, lambda line: line.text),
        players=by_section(draft, lines, lambda line: line.players),
        unfinished=_unfinished(draft, is_last=agenda is None),
        standings=standings(draft),
        next=agenda,
    )


def _unfinished(draft: Draft, is_last: bool) -> list[str]:
    waits = (wait for wait in waiting(draft) if wait.blocks_close or (is_last and wait.blocks_end))
    return list(dict.fromkeys(wait.text for wait in waits))


def _is_last(draft: Draft, chapter: int) -> bool:
    return 0 < draft.charter.house_rules.campaign.chapters <= chapter


def _next_agenda(draft: Draft) -> Agenda:
    chapter, number = draft.get(Chapter), draft.charter.chapter + 1
    has_map, offered = streets_held(draft) is not None, chapter.next_offered
    if offered is None:
        offered = chapter.offered if draft.find(Rhythm) else []
    return Agenda(
        chapter=number,
        is_last=_is_last(draft, number),
        deadline=next_deadline(draft),
        offered=[] if has_map else offered,
        has_map=has_map,
    )
