"""The Ambuscade fought through the bot."""

from rules.ambush import CarryOff
from rules.battle import Status
from rules.fight import PassTurn, Rout
from rules.warband import Kind, Recruit
from tests.support.ambushes import PLAYERS, bid, reveal
from tests.support.battles import battle, start
from tests.support.fights import MAN
from tests.support.lineups import put_out, scene

A, B, T = PLAYERS["A"], PLAYERS["B"], PLAYERS["T"]


def spring(game):
    for player, name in ((A, "Thieves"), (T, "Guards")):
        game.do(player, Recruit(name=name, kind=Kind.HENCHMEN, count=3, profile=MAN))
    bid(game, "A", 1, "T")
    reveal(game)
    assert "has not begun" in game.refused(A, CarryOff())
    start(game, A, "T", scenario=None)


def test_the_defender_tests_for_a_rout_only_once_half_the_cache_is_gone(game):
    spring(game)
    put_out(game, "Captain (T)", "Guards 1")
    game.do(A, PassTurn())
    assert scene(game).fight.rout_due is None and "no rout tests" in game.refused(T, Rout())
    game.do(T, PassTurn())
    game.refused(B, CarryOff(battle=1))
    game.do(A, CarryOff())
    assert "It is known" in game.refused(T, CarryOff())
    game.do(A, PassTurn())
    assert scene(game).fight.rout_due == game.warband("T").id
    game.do(T, Rout(dice="4 4"))
    ended = battle(game)
    assert (ended.status, ended.winner_names) == (Status.REPORTED, ["A"])
    assert ended.sides[1].account.out_of_action == {1: 1, 2: 1}


def test_an_attacker_who_routs_with_half_the_cache_is_told_that_its_value_decides(game):
    spring(game)
    put_out(game, "Captain (A)")
    game.do(A, CarryOff())
    assert "they win, even routed" in game.shown(A, Rout(dice="4 4"))
    assert battle(game).winner_names == ["T"]
