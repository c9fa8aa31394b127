"""A GM corrects the winner of a brawl."""

from rules.battle import Settle
from rules.turf import Retreat
from rules.turf.board import Board
from tests.rules.battle.test_correcting import chronicled, led_through
from tests.support.war import War


def test_the_street_and_the_retreat_follow_the_corrected_winner(game):
    war = War(game, Reavers="Elm", Rats="Hill")
    war.reveal(Rats="Elm")
    war.win("Elm", "Rats")
    assert led_through(game, Settle(names=["Draw"])) == 0
    war.do("Rats", Retreat(to="Docks"))
    assert led_through(game, Settle(names=["Reavers"])) == 2  # the retreat, and the draw
    turfs = game.read(Board).turfs.values()
    assert [(turf.won, turf.lost, turf.conquests) for turf in turfs] == [(1, 0, []), (0, 1, [])]
    assert chronicled(game) == ["Reavers beat Rats."]
    war.do("Rats", Retreat(to="Hill"))
    war.close()
    assert (war.streets("Reavers"), war.places("Rats")) == (["Elm"], ["Hill"])
