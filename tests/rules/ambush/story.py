"""An ambush, for the tests that go through every family: see `tests.support.families`."""

from rules import ambush, battle
from rules.campaign import Adjust
from rules.chapter import Close, Reveal
from rules.chapter.deadlines import SetDeadline
from rules.chapter.orders import Ready
from tests.support.game import ANNA, BORIS, CLARA, GM
from tests.support.story import aftermath


def story(game):
    yield GM, Adjust(warband="Gang", field="gold", amount=150)
    yield GM, ambush.Grant(warband="Rats", benefit="informants")
    yield GM, SetDeadline(when="2027-01-01 12:00")
    yield ANNA, ambush.BuyPoints(points=3)
    yield ANNA, ambush.PlaceBid(target="Chör")
    yield BORIS, ambush.BuyPoints()
    yield BORIS, ambush.PlaceBid(target="Chör")
    yield ANNA, Ready()
    yield GM, Reveal()
    yield CLARA, ambush.ChooseTerrain(terrain="urban")
    yield ANNA, battle.StartBattle(opponents=["Chör"])
    yield ANNA, ambush.CarryOff()
    yield ANNA, ambush.ListPlunder(gold=40)
    yield ANNA, battle.Report(names=["Gang"])
    yield CLARA, battle.Confirm()
    yield from aftermath(game)
    yield GM, Close(note="The comet's tail still hangs over the city.", force=True)


def typed(pick):
    yield ambush.BuyPoints(points=1)
    yield ambush.PlaceBid(target=pick.warband)
