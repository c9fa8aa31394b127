"""Leaving the settlement: the trace roll, and the results landing on the roster."""

from rules.core import Draft, Offer, Roll, Rolling, Section, chronicle, counted, rule
from rules.fight import end_fight
from rules.postbattle import (
    AFTER_SPECIAL,
    Aftermath,
    HenchmanInjury,
    first_step,
    injure_henchman,
    open_sequence,
)
from rules.postbattle.experience import take_if_foregone
from rules.postbattle.house_rules import ExperienceRules
from rules.raid import tables
from rules.raid.fighting import some_of
from rules.raid.house_rules import RaidRules
from rules.raid.lookup import InRaid, RaidEvent, raiders_step
from rules.raid.model import Raid
from rules.warband import Absence, Kind, Warband, earn


class EndRaid(InRaid, Rolling):
    tag = "raid.end"


class RaidEnded(RaidEvent):
    tag = "raid.ended"

    gold: int
    surrendered: list[str]
    trace: Roll
    hurt_roll: Roll | None  # None if they were not traced
    hurt: list[HenchmanInjury]
    next: list[Offer]
    experience: list[str] = []  # if it was taken at once


@rule
def end_raid(draft: Draft, command: EndRaid) -> None:
    raid = raiders_step(draft, command)
    warband = draft.get(Warband, raid.warband)
    raid.over = True
    end_fight(draft, raid.game)
    fought = [warrior.id for warrior in warband.warriors if raid.at_large(warrior)]
    surrendered = _to_the_pillory(raid, warband)
    trace = draft.dice.roll("Trace")
    hurt_roll = draft.dice.roll("Henchmen hurt") if trace.total <= raid.traced_up_to else None
    hurt = _hurt_henchmen(draft, warband, hurt_roll.total) if hurt_roll else []
    gold = raid.jewellery * draft.rules_of(RaidRules).gold_per_jewellery
    earn(draft, warband, gold, "Jewellery from a raid")
    warband.slaves += raid.slaves
    haul = f"{draft.money(gold)} and {counted(raid.slaves, 'slave')}"
    traced = ", and were traced to their camp" if hurt_roll else ""
    chronicle(draft, Section.RAIDS, f"{warband.name} carried off {haul}{traced}.")
    sequence = open_sequence(draft, warband, _aftermath(draft, raid, warband, fought))
    experience = take_if_foregone(draft, sequence)
    draft.announce(
        RaidEnded(
            raid=raid,
            gold=gold,
            surrendered=surrendered,
            trace=trace,
            hurt_roll=hurt_roll,
            hurt=hurt,
            next=[] if experience else [first_step(draft, sequence)],
            experience=experience,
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


def _hurt_henchmen(draft: Draft, warband: Warband, number: int) -> list[HenchmanInjury]:
    in_camp = [group for group in warband.of_kind(Kind.HENCHMEN) for _ in range(group.present)]
    victims = [
        in_camp.pop(draft.dice.pick("Who is hurt", range(len(in_camp))))
        for _ in range(min(number, len(in_camp)))
    ]
    return [injure_henchman(draft, warband, group, "traced after a raid") for group in victims]


def _aftermath(draft: Draft, raid: Raid, warband: Warband, fought: list[int]) -> Aftermath:
    per_kill = draft.rules_of(ExperienceRules).kill
    # The mob may have killed some of those who were carried home.
    down = {
        each.id: min(raid.out_of_action.get(each.id, 0), each.present) for each in warband.warriors
    }
    return Aftermath(
        title="Raid",
        origin=f"{raid.tag}:{raid.id}",
        steps=AFTER_SPECIAL,
        fought=fought,
        out_of_action={id: models for id, models in down.items() if models},
        experience={id: n * per_kill for id, n in raid.captures_by.items() if id in fought},
    )
