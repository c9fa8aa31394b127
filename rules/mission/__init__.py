"""Against the Shadow: raid missions on a battle board. They use no warband."""

from rules.mission.acting import GiveOrder, PickOrder
from rules.mission.combat import SettleCombat
from rules.mission.deploying import Appoint, Deploy, Garrison
from rules.mission.ending import Abandon, Concede, ShowTally
from rules.mission.family import FAMILY
from rules.mission.handover import PassSide
from rules.mission.lookup import MissionEvent, ShowBoard
from rules.mission.model import Ending, Mission, Place, Unit
from rules.mission.orders import Order, Verb, legal_orders
from rules.mission.placing import PlaceUnit
from rules.mission.starting import StartMission
from rules.mission.turns import Conclude, EndTurn
from rules.mission.views import ShowMore, ShowSetUp

__all__ = [
    "FAMILY", "Abandon", "Appoint", "Concede", "Conclude", "Deploy", "EndTurn", "Ending",
    "Garrison", "GiveOrder", "Mission", "MissionEvent", "Order", "PassSide", "PickOrder", "Place",
    "PlaceUnit", "SettleCombat", "ShowBoard", "ShowMore", "ShowSetUp", "ShowTally", "StartMission",
    "Unit", "Verb", "legal_orders",
]  # fmt: skip
