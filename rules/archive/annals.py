"""What a download tells of each battle and each warband. It reads public documents only."""

from collections.abc import Iterator

from rules.battle import Battle
from rules.battle.model import Side, Status
from rules.core import Draft, Model, multiple
from rules.printing.sheet import Listing, listing_of
from rules.records import Career, Score, all_careers, record_of, rivals_of
from rules.story import Tale
from rules.warband import Warband, rating
from rules.warband.hatred import with_present_names


class SideRecord(Model):
    name: str
    role: str
    rating: int  # as the game began
    models: int
    out_of_action: list[str]


class BattleRecord(Model):
    id: int
    chapter: int
    title: str
    result: str
    chronicled: str  # its line of the chronicle, which this stands for
    sides: list[SideRecord]  # none unless it was fought to a result


class WarbandRecord(Model):
    id: int
    name: str
    about: list[str]
    rating: int
    score: Score
    rivals: list[tuple[str, Score]]
    careers: list[Career]
    listings: dict[int, Listing]  # of those who still serve


def battle_records(draft: Draft, stories: list[Tale]) -> Iterator[BattleRecord]:
    """Yield the battles that have a result or a story."""
    told = {tale.battle for tale in stories}
    for battle in draft.each(Battle):
        stands = battle.status is Status.CONFIRMED
        if stands or battle.id in told:
            state = "called off" if battle.is_over() else "no result yet"
            fought = battle.contenders if stands and not battle.forfeited else []
            yield BattleRecord(
                id=battle.id,
                chapter=battle.ended_in or battle.chapter,
                title=battle.title,
                result=battle.result if stands else f"{battle.versus}: {state}",
                chronicled=battle.chronicled,
                sides=[_side(battle, side) for side in fought],
            )


def _side(battle: Battle, side: Side) -> SideRecord:
    return SideRecord(
        name=side.name,
        role=side.role or "",
        rating=side.rating,
        models=side.models,
        out_of_action=[
            multiple(side.names.get(warrior, "a warrior"), models)
            for warrior, models in battle.out_of_action(side).items()
            if models
        ],
    )


def warband_records(draft: Draft) -> Iterator[WarbandRecord]:
    """Yield the players' warbands, then the GM's, then the retired."""
    careers = all_careers(draft)
    for stored in sorted(draft.all(Warband), key=lambda each: (each.retired, each.is_npc)):
        warband = with_present_names(draft, stored)
        about = [warband.faction, "the GM's" * warband.is_npc, "retired" * warband.retired]
        yield WarbandRecord(
            id=warband.id,
            name=warband.name,
            about=list(filter(None, about)),
            rating=rating(warband),
            score=record_of(draft, warband.id).score,
            rivals=rivals_of(draft, warband.id),
            careers=careers[warband.id],
            listings={each.id: listing_of(draft, warband, each) for each in warband.warriors},
        )
