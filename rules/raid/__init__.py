"""Raids: a warband plunders a settlement against the clock."""

from collections.abc import Iterator

from rules.core import Draft, Family, GameRecord, Offer, Refusal, Wait
from rules.raid.ending import EndRaid
from rules.raid.fighting import Capture, Lose
from rules.raid.model import Raid, RaidEvent, ShowRaid, raid_of
from rules.raid.plunder import Burn, Search, Throw
from rules.raid.starting import StartRaid
from rules.raid.townsfolk import EndTurn, PlayTownsfolk, RollInitiative
from rules.raid.views import Ask
from rules.warband import Warband, before_retiring


def _waiting(draft: Draft) -> Iterator[Wait]:
    for raid in draft.all(Raid):
        warband = draft.get(Warband, raid.warband)
        show = Offer(label="Show the raid", command=ShowRaid(raid=raid.id))
        yield Wait(player=warband.player, text=f"{warband.name}: finish the raid", offer=show)


def _games(draft: Draft) -> Iterator[GameRecord]:
    for raid in draft.history(Raid):
        name = draft.get(Warband, raid.warband).name
        status = "finished" if raid.over else "playing"
        yield GameRecord(
            family="raid", scenario="Raid", warbands=[name], attacker=name, status=status
        )


@before_retiring.listen
def _require_home(draft: Draft, warband: Warband) -> None:
    if raid_of(draft, warband):
        raise Refusal(f"{warband.name} are on a raid. Finish it first with /raid end.")


FAMILY = Family(waiting=_waiting, games=_games)

__all__ = [
    "FAMILY", "Ask", "Burn", "Capture", "EndRaid", "EndTurn", "Lose", "PlayTownsfolk", "Raid",
    "RaidEvent", "RollInitiative", "Search", "ShowRaid", "StartRaid", "Throw",
]  # fmt: skip
