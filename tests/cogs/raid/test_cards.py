import pytest

from rules.raid import Ask, EndRaid, RollInitiative, Search, ShowRaid, StartRaid, Throw
from rules.raid.fighting import Capture, Lose
from rules.raid.plunder import Burn
from rules.warband import ShowWarband
from tests.support.game import ANNA, BORIS, CLARA


@pytest.fixture(autouse=True)
def raid(game):
    game.found(ANNA, "Gang", heroes=1, gold=100)
    game.rule("raid.battles_required", 0)
    game.do(ANNA, StartRaid(dice="2 3 4 2 2 4", townsfolk=BORIS.user))


def test_a_search_shows_its_working_and_the_haul(game):
    said = game.shown(ANNA, Search(building=2, dice="4,4"))
    assert "Search D6 [4] (typed) +1 caught unready = 5" in said
    assert "one Hero or two Henchmen" in said and "Haul 4 (20 gc)" in said


def test_a_torch_that_misses(game):
    assert "falls short" in game.shown(ANNA, Throw(building=1, distance=8, dice="3 4"))


def test_an_initiative_test_counts_those_who_pass(game):
    assert "1 of 2" in game.shown(BORIS, RollInitiative(count=2, dice="2 3"))
    assert "Initiative D6" in game.shown(BORIS, RollInitiative())


def test_the_status_gives_the_searches_and_the_risk_of_being_traced(game):
    game.do(ANNA, Search(dice="4,4"))
    game.do(ANNA, Burn(building=2, dice="4"))
    game.do(ANNA, Capture(townsmen=1, inhabitants=4))
    game.do(ANNA, Lose(warrior="Lads", surrender=True))
    said = game.shown(CLARA, ShowRaid())
    assert "Searched 1 of" in said and "traced: 2 in 6" in said


def test_the_set_up_gives_the_distances(game):
    assert '10"' in game.shown(BORIS, Ask(raid=1, about="rules"))


def test_leaving_says_when_nothing_can_trace_the_raiders(game):
    game.do(ANNA, Burn(building=2, dice="4"))
    assert "traced: **none**" in game.shown(ANNA, Ask(raid=1, about="leave"))


def test_the_end_tells_of_the_reprisal_and_the_roster_of_its_losses(game):
    game.do(ANNA, Capture(townsmen=1, inhabitants=4))
    game.do(ANNA, Lose(warrior="Lads", surrender=True))
    said = game.shown(ANNA, EndRaid(dice="1 2 1 5"))
    assert "traced to their camp" in said and "kills 1" in said
    roster = game.shown(ANNA, ShowWarband())
    assert "slaves 2" in roster and "**Lads** ×3" in roster and "misses 2 games" in roster
