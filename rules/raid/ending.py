"""Leaving the settlement: the trace roll, and the results landing on the roster."""

from rules.core import Draft, Model, Offer, Roll, Rolling, Section, chronicle, counted, rule
from rules.raid import tables
from rules.raid.fighting import some_of
from rules.raid.model import InRaid, Raid, RaidEvent, raiders_step, scene
from rules.warband import Absence, Kind, Warband, earn, strike_off


class EndRaid(InRaid, Rolling):
    tag = "raid.end"


class Hurt(Model):
    group: str
    roll: Roll
    dead: bool


class RaidEnded(RaidEvent):
    tag = "raid.ended"

    gold: int
    surrendered: list[str]
    trace: Roll
    hurt_roll: Roll | None  # None if they were not traced
    hurt: list[Hurt]
    next: list[Offer]


@rule
def end_raid(draft: Draft, command: EndRaid) -> None:
    raid, warband = raiders_step(draft, command)
    raid.over = True
    surrendered = _to_the_pillory(raid, warband)
    trace = draft.dice.roll("Trace")
    hurt_roll = draft.dice.roll("Henchmen hurt") if trace.total <= raid.traced_up_to else None
    hurt = _hurt_henchmen(draft, warband, hurt_roll.total) if hurt_roll else []
    gold = raid.jewellery * draft.house_rules.raid.gold_per_jewellery
    earn(draft, warband, gold, "Jewellery from a raid")
    warband.slaves += raid.slaves
    haul = f"{draft.money(gold)} and {counted(raid.slaves, 'slave')}"
    traced = ", and were traced to their camp" if hurt_roll else ""
    chronicle(draft, Section.RAIDS, f"{warband.name} carried off {haul}{traced}.")
    draft.announce(
        RaidEnded(
            **scene(draft, raid),
            gold=gold,
            surrendered=surrendered,
            trace=trace,
            hurt_roll=hurt_roll,
            hurt=hurt,
            next=[],
        )
    )


def _to_the_pillory(raid: Raid, warband: Warband) -> list[str]:
    names = []
    for warrior in warband.warriors:
        if models := min(raid.surrendered.get(warrior.id, 0), warrior.present):
            for _ in range(models):
                warrior.absences.append(
                    Absence(games=tables.GAMES_IN_THE_PILLORY, reason="surrendered")
                )
            names.append(some_of(warrior, models))
    return names


def _hurt_henchmen(draft: Draft, warband: Warband, number: int) -> list[Hurt]:
    in_camp = [group for group in warband.of_kind(Kind.HENCHMEN) for _ in range(group.present)]
    victims = [
        in_camp.pop(draft.dice.pick("Who is hurt", range(len(in_camp))))
        for _ in range(min(number, len(in_camp)))
    ]
    hurt = []
    for group in victims:
        roll = draft.dice.roll("Injury")
        hurt.append(Hurt(group=group.name, roll=roll, dead=roll.total <= 2))
        if hurt[-1].dead:
            strike_off(draft, warband, group)
            chronicle(
                draft, Section.DEATHS, f"One of {group.name} ({warband.name}), to angry townsfolk."
            )
    return hurt
