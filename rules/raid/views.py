"""Looking at a raid, and the choices that its buttons lead to."""

from typing import Literal

from rules.core import Draft, Model, Query, rule
from rules.raid.fighting import heroes_at_large, on_their_feet, some_of
from rules.raid.lookup import RaidEvent, ShowRaid, find_raid, require_raider
from rules.warband import Warband


class RaidStatus(RaidEvent):
    tag = "raid.overview"

    out_of_action: list[str]
    surrendered: list[str]


@rule
def show_raid(draft: Draft, command: ShowRaid) -> None:
    raid = find_raid(draft, command.raid, command.warband)
    warriors = draft.get(Warband, raid.warband).warriors

    def among(tally: dict[int, int]) -> list[str]:
        return [some_of(each, tally[each.id]) for each in warriors if each.id in tally]

    draft.tell(
        RaidStatus(
            raid=raid,
            out_of_action=among(raid.out_of_action),
            surrendered=among(raid.surrendered),
        )
    )


Topic = Literal["burn", "throw", "capture", "losses", "leave", "rules"]


class Ask(Query):
    tag = "raid.ask"

    raid: int
    about: Topic


class Raider(Model):
    id: int
    name: str
    on_their_feet: int


class Asked(RaidEvent):
    tag = "raid.asked"

    about: Topic
    warriors: list[Raider]
    heroes: list[str]


@rule
def ask(draft: Draft, command: Ask) -> None:
    raid = find_raid(draft, command.raid)
    warband = draft.get(Warband, raid.warband)
    if command.about != "rules":
        require_raider(draft, raid)
    warriors = [
        Raider(id=each.id, name=each.name, on_their_feet=on_their_feet(raid, each))
        for each in warband.warriors
    ]
    heroes = [hero.name for hero in heroes_at_large(raid, warband)]
    draft.tell(Asked(raid=raid, about=command.about, warriors=warriors, heroes=heroes))
