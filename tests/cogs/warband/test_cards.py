from rules.warband import ShowWarband
from rules.warband.trading import Buy, Give, Sell
from tests.support.game import ANNA, BORIS


def test_a_roster_shows_how_its_rating_adds_up(game):
    game.found(ANNA, "Gang", heroes=1, henchmen=5)
    said = game.shown(BORIS, ShowWarband(warband="Gang"))
    assert "Rating **30**" in said and "5 × (5 + 0 XP) = 25" in said


def test_a_sale_shows_the_balance_and_a_gift_what_was_given(game):
    game.found(ANNA, "Gang", gold=731)
    game.found(BORIS, "Rats")
    game.do(ANNA, Buy(item="Axe", price=5, count=4))
    assert "715 gc" in game.shown(ANNA, Sell(item="Axe", price=2, count=2))
    assert "15 gc and Axe" in game.shown(ANNA, Give(warband="Rats", gold=15, item="Axe"))
