"""The part of an export that other tools can rely on. It has names for references."""

from rules.chapter import streets_held
from rules.core import Draft, GameRecord, Model, families_of
from rules.records import Score, record_of
from rules.warband import Kind, Stat, purse_of, rating, warbands
from rules.warband.counters import counters_of, held


class WarriorSummary(Model):
    name: str
    kind: Kind
    count: int
    experience: int
    type: str
    profile: dict[Stat, int]
    equipment: list[str]
    skills: list[str]


class WarbandSummary(Model):
    name: str
    npc: bool
    gold: int
    wyrdstone: int
    ambush_points: int
    slaves: int
    rating: int
    victory_points: int
    counters: dict[str, int]
    record: Score
    streets: list[str]
    warriors: list[WarriorSummary]


class Summary(Model):
    chapter: int
    warbands: list[WarbandSummary]
    battles: list[GameRecord]


def summary_of(draft: Draft) -> Summary:
    streets = streets_held(draft) or {}
    return Summary(
        chapter=draft.charter.chapter,
        warbands=[
            WarbandSummary(
                name=warband.name,
                npc=warband.is_npc,
                gold=purse_of(draft, warband).gold,
                wyrdstone=warband.wyrdstone,
                ambush_points=purse_of(draft, warband).ambush_points,
                slaves=warband.slaves,
                rating=rating(warband),
                victory_points=warband.victory_points,
                counters={each.name: held(draft, warband, each) for each in counters_of(draft)},
                record=record_of(draft, warband.id).score,
                streets=list(streets.get(warband.id, ())),
                warriors=[
                    WarriorSummary.model_validate(warrior, from_attributes=True)
                    for warrior in warband.warriors
                ],
            )
            for warband in warbands(draft)
        ],
        battles=[game for family in families_of(draft) for game in family.games(draft)],
    )
