import pytest

from rules.ambush import BuyPoints, ChooseTerrain, Grant, ListPlunder, PlaceBid, ShowAmbush
from rules.battle import Confirm, Report, StartBattle
from rules.chapter import Reveal
from tests.support.ambushes import PLAYERS, bid, found_all, reveal
from tests.support.game import GM

A, B, T = (PLAYERS[name] for name in "ABT")


@pytest.fixture(autouse=True)
def warbands(game):
    found_all(game)


def test_a_purchase_shows_the_balance_and_a_bid_that_it_is_sealed(game):
    assert "400 gc" in game.shown(A, BuyPoints(points=2))
    assert "ambush T is sealed" in game.shown(A, PlaceBid(target="T"))


def test_the_reveal_tells_each_bidder_the_cost(game):
    bid(game, "A", 2, "T")
    bid(game, "B", 1, "T")
    game.fate.load(1, 2)
    said = game.shown(GM, Reveal())
    assert "A ambush T!" in said
    assert "succeeded\nIt cost **2 Ambush Points**, leaving 0" in said
    assert "failed\nIt cost **1 Ambush Point**" in said
    assert "Bids open again" in game.shown(B, ShowAmbush())


def test_the_status_explains_what_a_failure_cost(game):
    game.do(GM, Grant(warband="B", benefit="informants"))
    bid(game, "A", 4, "T")
    bid(game, "B", 4, "T")
    reveal(game)
    assert "half of your 4" in game.shown(A, ShowAmbush())
    assert "a failure is free" in game.shown(B, ShowAmbush())


def test_an_ambuscade_follows_the_treasury_to_the_plunder(game):
    bid(game, "A", 2, "T")
    reveal(game)
    assert "treasury of T is frozen" in game.shown(T, ChooseTerrain(terrain="rural"))
    assert "500 gc and 0 wyrdstone" in game.shown(A, StartBattle(opponents=["T"]))
    assert "No plunder is listed" in game.shown(A, Report(names=["A"]))
    assert "Plunder: 150 gc" in game.shown(A, ListPlunder(gold=150))
    assert "A take 150 gc from T" in game.shown(T, Confirm())
