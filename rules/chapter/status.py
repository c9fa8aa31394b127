"""Where the open chapter stands. Nothing here may depend on anyone's sealed orders."""

from collections.abc import Iterator

from rules.chapter.closing import Preview
from rules.chapter.dice import sealed_under
from rules.chapter.model import (
    Chapter,
    Phase,
    Rhythm,
    Weekly,
    is_ready,
    orders_open,
    taking_part,
    unready,
)
from rules.chapter.offering import on_offer
from rules.chapter.pairing import Fixture, fixture, paired_games
from rules.chapter.revealing import Reveal
from rules.chapter.standings import streets_held
from rules.chapter.worksheet import ShowOrders
from rules.core import Draft, Event, Offer, Query, Urgency, Wait, rule
from rules.warband import player_warbands


class ShowChapter(Query):
    tag = "chapter.status"


class ChapterStatus(Event):
    tag = "chapter.overview"

    number: int
    of: int  # 0 for no set length
    chapter: Chapter
    ended: bool
    offered: list[str]
    weekly: Weekly | None
    timezone: str
    ready: list[str]
    not_ready: list[str]
    fixtures: list[Fixture]
    fingerprint: str
    for_gm: bool


@rule
def show_chapter(draft: Draft, command: ShowChapter) -> None:
    rhythm = draft.find(Rhythm)
    draft.tell(
        ChapterStatus(
            number=draft.charter.chapter,
            of=draft.charter.house_rules.campaign.chapters,
            chapter=draft.get(Chapter),
            ended=draft.charter.ended,
            offered=on_offer(draft),
            weekly=rhythm.deadline if rhythm else None,
            timezone=draft.charter.timezone,
            ready=[warband.name for warband in taking_part(draft) if is_ready(draft, warband)],
            not_ready=[warband.name for warband in unready(draft)],
            fixtures=[fixture(draft, battle) for _, battle in paired_games(draft)],
            fingerprint=sealed_under(draft),
            for_gm=draft.is_gm,
        )
    )


def waiting(draft: Draft) -> Iterator[Wait]:
    chapter, number = draft.get(Chapter), draft.charter.chapter
    if chapter.phase is Phase.BATTLES:
        preview = Offer(label="Preview the chronicle", command=Preview())
        yield Wait(
            player=None,
            text=f"Close chapter {number} when it is played",
            offer=preview,
            urgency=Urgency.WHENEVER,
        )
        return
    late = unready(draft)
    nobody_is_ready = len(late) == len(player_warbands(draft))
    asks_nothing = not (chapter.deadline or chapter.offered) and streets_held(draft) is None
    if nobody_is_ready and asks_nothing:
        return  # a group that only raids or plays friendlies is not nagged for orders
    if late and orders_open(draft):
        offer = Offer(label="My orders", command=ShowOrders())
        urgency = Urgency.DEADLINE if chapter.deadline else Urgency.CHORE
        for warband in late:
            text = f"{warband.name}: give orders for chapter {number} and say ready"
            yield Wait(
                player=warband.player, text=text, offer=offer, urgency=urgency, due=chapter.deadline
            )
    elif player_warbands(draft) and not (chapter.deadline and orders_open(draft)):
        offer = Offer(label="Reveal", command=Reveal(chapter=number))
        yield Wait(
            player=None, text=f"Reveal chapter {number}", offer=offer, urgency=Urgency.ANSWER
        )
