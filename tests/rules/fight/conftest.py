import pytest

from rules.battle import StartBattle
from tests.support.fights import choir, reavers
from tests.support.game import ANNA, BORIS


@pytest.fixture
def game(game):
    """Anna's Reavers and Boris's Choir have begun a Skirmish."""
    for player, commands in ((ANNA, reavers()), (BORIS, choir())):
        for command in commands:
            game.do(player, command)
    game.begun = game.do(ANNA, StartBattle(opponents=["Choir"], scenario="Skirmish")).entry.number
    return game
