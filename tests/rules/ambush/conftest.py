import pytest

from tests.support.ambushes import found_all


@pytest.fixture
def game(game):
    """Warbands A, B, C, D and T, each a Captain with 500 gold."""
    found_all(game)
    return game
