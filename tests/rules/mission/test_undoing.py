"""What is offered after a mission's action is undone."""

from rules.archive import Undo
from rules.archive.undone import Undone
from tests.support.battles import start
from tests.support.game import ANNA, BORIS, GM, one
from tests.support.mission import Play


def test_an_undone_order_leads_back_to_the_mission_and_not_to_other_chores(game):
    game.found(ANNA, "Gang")
    game.found(BORIS, "Rats")
    start(game, ANNA, "Rats")
    play = Play(game).begin()
    play.order("move", "Rider 1", "left middle")
    [wait] = one(game.do(GM, Undo()), Undone).next
    assert wait.offer.command.mission == play.id
