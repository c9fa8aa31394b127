"""A treasure hunt, for the tests that go through every family: see `tests.support.families`."""

from rules import battle, fight, treasure
from tests.support.game import BORIS, GM
from tests.support.story import aftermath


def story(game):
    yield BORIS, treasure.StartHunt(opponent="Chör", counters=True)
    yield BORIS, treasure.Deploy(dice="6 1 1 5 6 1")
    yield BORIS, treasure.TurnCounter(number=1)
    yield GM, treasure.EndTurn()
    yield GM, fight.PassTurn()
    yield GM, battle.Settle(names=["Rats"])
    yield from aftermath(game)


def typed(pick):
    yield treasure.StartHunt(opponent=pick.warband, counters=pick.number > 3)
