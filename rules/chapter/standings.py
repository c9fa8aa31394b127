"""Who leads the campaign."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Literal

from rules.chapter.model import ClosedChapter
from rules.core import Draft, Event, Model, Query, families_of, rule
from rules.core.needs import Archived
from rules.records import Honour, Score, honours, record_of
from rules.warband import Warband, player_warbands, rating
from rules.warband.counters import counters_of, held

Measure = Literal["streets", "wyrdstone", "victory_points", "rating"]

RATINGS_SHOWN = 12  # of a warband, so that an old campaign's standings cost no more


class Standing(Model):
    place: int = 0  # shared by those who are level on score and rating
    name: str
    player: int
    score: int
    stock: int  # streets or wyrdstone, where they count
    victory_points: int  # with those for counters
    ratings: dict[int, int]  # by chapter, at its close; for the last, as it stands
    rating: int
    counters: dict[str, int] = {}
    warband: int = 0
    record: Score | None = None  # releases 1.0 and 1.1 logged none


class Standings(Model):
    chapter: int
    measure: Measure
    rows: list[Standing]

    @property
    def leaders(self) -> list[Standing]:
        return [row for row in self.rows if row.place == 1]


def streets_held(draft: Draft) -> Mapping[int, Sequence[str]] | None:
    """The names of each warband's streets, by its id; None where no map is in use."""
    maps = (family.streets(draft) for family in families_of(draft))
    return next((held for held in maps if held is not None), None)


def closes_shown(draft: Draft) -> list[ClosedChapter]:
    """Return the closed chapters, or in a long campaign every second, third and so on."""
    chapter = draft.charter.chapter
    ids = tuple(range(chapter, 0, -ceil(chapter / RATINGS_SHOWN)))[::-1]
    stored = draft.fetch(Archived(ClosedChapter.tag, ids=ids))
    return [ClosedChapter.model_validate_json(stored[id].body) for id in ids if id in stored]


def ratings_of(draft: Draft, warband: Warband, closed: Sequence[ClosedChapter]) -> dict[int, int]:
    """Return a warband's rating at each chapter's close, and for the open one as it stands."""
    ratings = {past.id: past.ratings[warband.id] for past in closed if warband.id in past.ratings}
    return ratings if warband.retired else ratings | {draft.charter.chapter: rating(warband)}


def standings(draft: Draft, *, every_chapter: bool = False) -> Standings:
    streets, measure = streets_held(draft), draft.charter.house_rules.campaign.victory
    if measure == "auto":
        measure = "wyrdstone" if streets is None else "streets"
    chapter = draft.charter.chapter
    closed = draft.history(ClosedChapter) if every_chapter else closes_shown(draft)
    # A secret counter's points would give it away, so they wait for the end.
    ended = draft.charter.ended
    shown = [each for each in counters_of(draft) if not each.secret or (ended and each.points)]
    rows = []
    for warband in player_warbands(draft):
        stocks = {
            "streets": len((streets or {}).get(warband.id, ())),
            "wyrdstone": warband.wyrdstone,
        }
        stock, now = stocks.get(measure, 0), rating(warband)
        counters = {each.name: held(draft, warband, each) for each in shown}
        points = warband.victory_points + sum(each.points * counters[each.name] for each in shown)
        rows.append(
            Standing(
                name=warband.name,
                player=warband.player,
                score=now if measure == "rating" else stock + points,
                stock=stock,
                victory_points=points,
                counters=counters,
                ratings=ratings_of(draft, warband, closed),
                warband=warband.id,
                record=record_of(draft, warband.id).score,
                rating=now,
            )
        )
    rows.sort(key=_strength, reverse=True)
    for row in rows:
        row.place = 1 + sum(_strength(other) > _strength(row) for other in rows)
    return Standings(chapter=chapter, measure=measure, rows=rows)


def _strength(row: Standing) -> tuple[int, int]:
    return row.score, row.rating


class ShowStandings(Query):
    tag = "campaign.standings"


class StandingsShown(Event):
    tag = "campaign.standings_shown"

    standings: Standings
    ended: bool
    honours: list[Honour] = []


@rule
def show_standings(draft: Draft, command: ShowStandings) -> None:
    ended = draft.charter.ended
    given = honours(draft) if ended else []
    draft.tell(StandingsShown(standings=standings(draft), ended=ended, honours=given))
