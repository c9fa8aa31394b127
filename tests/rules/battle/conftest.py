import pytest

from tests.support.game import ANNA, BORIS, CLARA


@pytest.fixture
def game(game):
    """Each warband is Captain, Hero 2 and four Lads (ids 1, 2, 3), and rates 30."""
    for player, name in ((ANNA, "Gang"), (BORIS, "Rats"), (CLARA, "Orcs")):
        game.found(player, name)
    return game
