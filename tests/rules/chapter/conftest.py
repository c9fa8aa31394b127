import pytest

from rules.warband import CreateWarband
from tests.support.game import person


@pytest.fixture
def four(game):
    """Warbands A to D, of Anna, Boris, Clara and person 104."""
    for user, name in enumerate("ABCD", 101):
        game.found(person(user), name, heroes=1, henchmen=0)
    return game


@pytest.fixture
def full(game):
    """As many warbands as a campaign holds, with names as long as they come."""
    for user in range(101, 133):
        game.do(person(user), CreateWarband(name=f"{user} {'*_' * 28}"))
    return game
