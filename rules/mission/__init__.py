"""Against the Shadow: raid missions on a battle board. They use no warband."""

from collections.abc import Iterator

from rules.core import Draft, Family, GameRecord, Wait
from rules.mission.acting import GiveOrder, PickOrder
from rules.mission.combat import SettleCombat
from rules.mission.deploying import Appoint, Deploy, Garrison
from rules.mission.ending import Abandon, Concede, ShowTally
from rules.mission.lookup import MissionEvent, ShowBoard, show_board
from rules.mission.model import Ending, Mission, Place, Unit
from rules.mission.orders import Order, Verb, legal_orders
from rules.mission.placing import PlaceUnit
from rules.mission.starting import StartMission
from rules.mission.turns import EndTurn
from rules.mission.views import ShowMore, ShowSetUp


def _waiting(draft: Draft) -> Iterator[Wait]:
    for mission in draft.all(Mission):
        task = f"play turn {mission.turn} for the {mission.acting}" if mission.turn else "begin"
        text = f"{mission.title}: {task}"
        yield Wait(player=mission.active.player, text=text, offer=show_board(mission))


def _games(draft: Draft) -> Iterator[GameRecord]:
    for mission in draft.history(Mission):
        verdict, status = mission.verdict, "playing"
        if verdict:
            status = "cancelled" if verdict.ending is Ending.ABANDONED else "finished"
        yield GameRecord(
            family="mission",
            scenario=mission.objective,
            warbands=[],
            attacker=mission.aggressor.force,
            defender=mission.defender.force,
            winner=verdict.winner if verdict else None,
            status=status,
        )


FAMILY = Family(waiting=_waiting, games=_games)

__all__ = [
    "FAMILY", "Abandon", "Appoint", "Concede", "Deploy", "EndTurn", "Ending", "Garrison",
    "GiveOrder", "Mission", "MissionEvent", "Order", "PickOrder", "Place", "PlaceUnit",
    "SettleCombat", "ShowBoard", "ShowMore", "ShowSetUp", "ShowTally", "StartMission",
    "Unit", "Verb", "legal_orders",
]  # fmt: skip
