"""Discovered Treasure: two to eight warbands arrive piecemeal, and the last one standing wins."""

from collections.abc import Iterator

from rules.battle import Battle, Status
from rules.core import Draft, Family, Offer, Wait
from rules.treasure import tables
from rules.treasure.deploying import Deploy
from rules.treasure.gathering import (
    JoinHunt,
    LeaveHunt,
    SetVariants,
    ShowGroups,
    Split,
    StartHunt,
    arrange_hunt,
)
from rules.treasure.model import Hunt, HuntEvent, ShowHunt
from rules.treasure.rewards import TurnCounter
from rules.treasure.turns import EndTurn, Falter
from rules.treasure.views import Ask
from rules.warband import Warband


def _waiting(draft: Draft) -> Iterator[Wait]:
    for hunt in draft.all(Hunt):
        if not hunt.turn or draft.get(Battle, hunt.id).status is not Status.PLAYING:
            continue
        show = Offer(label="Show the hunt", command=ShowHunt(battle=hunt.id))
        for hunter in [each for each in hunt.standing if each.must_choose] or [hunt.current]:
            task = "send a group or rout" if hunter.must_choose else f"play turn {hunt.turn}"
            warband = draft.get(Warband, hunter.warband)
            text = f"{warband.name}: {task} in {tables.SCENARIO}"
            yield Wait(player=warband.player, text=text, offer=show)


FAMILY = Family(waiting=_waiting, scenarios={tables.SCENARIO: arrange_hunt})

__all__ = [
    "FAMILY", "Ask", "Deploy", "EndTurn", "Falter", "Hunt", "HuntEvent", "JoinHunt", "LeaveHunt",
    "SetVariants", "ShowGroups", "ShowHunt", "Split", "StartHunt", "TurnCounter",
]  # fmt: skip
