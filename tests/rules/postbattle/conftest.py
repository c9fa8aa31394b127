import pytest

from tests.support.game import ANNA, BORIS


@pytest.fixture
def game(game):
    game.found(ANNA, "Gang", faction="Reiklanders")
    game.found(BORIS, "Rats", faction="Skaven")
    return game
