import pytest

from rules.battle.ending import BattleFinished
from rules.postbattle import PostBattle
from rules.postbattle.commands import GainExperience
from rules.warband import Kind, Recruit
from tests.support.battles import agree, start
from tests.support.game import ANNA, BORIS, one


def fight(game):
    start(game, ANNA, "Rats")
    return one(agree(game, ANNA, BORIS, "Rats"), BattleFinished)


def unpaid(game):
    return [each.unpaid for each in game.read(lambda draft: draft.all(PostBattle)) if each.unpaid]


@pytest.mark.parametrize(
    ("gold", "left", "fate"),
    [
        (15, 0, "Gang pay Warlock the 15 gc still owed."),
        (14, 14, "Warlock was never paid, and leaves Gang."),
    ],
)
def test_after_another_battle_a_hired_sword_is_paid_or_leaves(game, gold, left, fate):
    game.do(ANNA, Recruit(name="Warlock", kind=Kind.HIRED_SWORD, cost=500 - gold))
    fight(game)
    game.do(ANNA, GainExperience())
    assert fight(game).upkeep == [fate]
    stays = left == 0
    assert (game.purse("Gang").gold, game.warband("Gang").models) == (left, 6 + stays)
    assert unpaid(game) == [[4]] * stays


def test_upkeep_that_was_not_open_yet_stays_owed(game):
    game.do(ANNA, Recruit(name="Warlock", kind=Kind.HIRED_SWORD))
    fight(game)
    assert fight(game).upkeep == []
    assert (game.purse("Gang").gold, unpaid(game)) == (500, [[4], [4]])
