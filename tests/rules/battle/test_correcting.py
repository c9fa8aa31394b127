"""A GM corrects a winner that was confirmed."""

import pytest

from rules.archive import Undo
from rules.archive.undone import Undone
from rules.battle import Battle, Forfeit, GiveAccount, Report, Settle
from rules.core import Refusal
from rules.core.chronicle import ChronicleLine
from rules.postbattle import PostBattle
from rules.postbattle.commands import Explore, GainExperience, RollInjuries
from tests.support.aftermath import CAPTAIN, HERO_2
from tests.support.battles import agree, start
from tests.support.game import ANNA, BORIS, GM, one


def winners(game):
    return game.read(lambda draft: draft.get(Battle, 1)).winner_names


def chronicled(game):
    lines = game.read(lambda draft: draft.history(ChronicleLine))
    return [line.text.partition(": ")[2] for line in lines if line.section == "Battles"]


def led_through(game, command):
    """Press whatever is offered until the correction is made. Return how many undos it took."""
    for undos in range(10):
        try:
            game.do(GM, command)
        except Refusal as refusal:
            command = one(game.do(GM, refusal.offers[0].command), Undone).next[0].offer.command
        else:
            return undos
    pytest.fail("the undos lead nowhere")


@pytest.mark.parametrize("battle", [None, "1"])
def test_a_winner_is_corrected_in_one_step_and_the_injuries_stand(game, battle):
    start(game, ANNA, "Rats")
    game.do(BORIS, GiveAccount(out="Hero 2"))
    agree(game, ANNA, BORIS, "Gang")
    game.do(BORIS, RollInjuries(dice="1 1"))
    game.refused(BORIS, Settle(battle=battle, names=["Rats"]))
    assert "already" in game.refused(GM, Settle(battle=battle, names=["Gang"]))
    assert "Gang beat Rats" in game.words(game.do(GM, Settle(battle=battle, names=["Rats"])))
    assert (winners(game), chronicled(game)) == (["Rats"], ["Rats beat Gang."])
    assert game.warband("Rats").warrior(HERO_2) is None
    assert [each.aftermath.won for each in game.read(lambda d: d.all(PostBattle))] == [False, True]
    game.do(GM, Undo())
    assert (winners(game), chronicled(game)) == (["Gang"], ["Gang beat Rats."])


def test_a_gm_is_led_through_the_undos_of_what_built_on_the_winner(game):
    start(game, ANNA, "Rats")
    game.do(BORIS, GiveAccount(out="Hero 2"))
    agree(game, ANNA, BORIS, "Gang")
    game.do(BORIS, RollInjuries(dice="1 1"))
    game.do(ANNA, GainExperience())
    game.do(BORIS, GainExperience())
    game.do(ANNA, Explore(dice="1 2 3"))
    assert led_through(game, Settle(names=["Rats"])) == 3
    assert game.warband("Rats").warrior(HERO_2) is None
    game.do(ANNA, GainExperience())
    game.do(BORIS, GainExperience())
    assert [game.warband(name).warrior(CAPTAIN).experience for name in ("Gang", "Rats")] == [1, 2]


def test_a_forfeit_is_corrected_and_still_counts_as_no_game(game):
    start(game, ANNA, "Rats")
    game.do(GM, Forfeit(names=["Gang"]))
    for actor, command in ((GM, Forfeit), (BORIS, Report)):
        assert "/battle settle" in game.refused(actor, command(names=["Rats"]))
    assert "needs a winner" in game.refused(GM, Settle(names=["Draw"]))
    game.do(GM, Settle(names=["Rats"]))
    assert (winners(game), chronicled(game)) == (["Rats"], ["Rats beat Gang by forfeit."])
    assert not game.read(lambda draft: draft.all(PostBattle))
