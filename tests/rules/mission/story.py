"""A mission, for the tests that go through every family: see `tests.support.families`."""

from rules import mission
from tests.support.game import ANNA, BORIS, GM


def story(game):
    yield ANNA, mission.StartMission(opponent=BORIS.user, objective="Disruption")
    yield GM, mission.EndTurn(mission=game.read(lambda draft: draft.all(mission.Mission))[-1].id)
    yield ANNA, mission.Concede()


def typed(pick):
    yield mission.StartMission()
