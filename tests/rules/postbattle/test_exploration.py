from itertools import combinations_with_replacement

import pytest

from rules.core import Refusal, perform
from rules.postbattle import open_loot
from rules.postbattle.commands import (
    Choose,
    Explore,
    GainExperience,
    RollInjuries,
    RollVeterans,
    Sell,
    ShowSequence,
)
from rules.postbattle.locations import CATACOMBS, GUIDE, location_of
from rules.postbattle.views import Outstanding
from rules.warband import warband_named
from tests.support.aftermath import CAPTAIN, HERO_2, after_game, rehearse, setting
from tests.support.game import ANNA, one


def loot(dice):
    return lambda draft: open_loot(draft, warband_named(draft, "Gang"), "Loot", dice)


def test_every_sum_gives_its_shards(game):
    bands = [(1, 5), (6, 11), (12, 17), (18, 24), (25, 30), (31, 35), (36, 36)]
    for shards, (low, high) in enumerate(bands, 1):
        for total in range(low, high + 1):
            dice = [6] * (total // 6) + [total % 6] * bool(total % 6)
            play = rehearse(game, loot(len(dice)))
            game.fate.load(*dice)
            perform(play.draft, Explore())
            assert play.warband.wyrdstone == shards


def test_the_largest_set_and_then_the_highest_is_the_location():
    for size in range(1, 7):
        for dice in combinations_with_replacement(range(1, 7), size):
            most = max(map(dice.count, dice))
            best = [max(face for face in dice if dice.count(face) == most)] * most
            assert location_of(dice) == location_of(best)
            assert (location_of(dice) is None) == (most == 1)


def test_standing_heroes_the_win_slaves_and_extras_each_give_a_die(game):
    game.arrange(setting(slaves=3))
    game.arrange(after_game(won=True, out_of_action={HERO_2: 1}))
    game.do(ANNA, RollInjuries(dice="4 4"))
    game.do(ANNA, GainExperience())
    assert "have 3 slaves" in game.refused(ANNA, Explore(slaves=4))
    assert "needed 5 dice" in game.refused(ANNA, Explore(slaves=2, extra=1, dice="1 2 3 4 5 6"))
    game.do(ANNA, Explore(slaves=2, extra=1, dice="1 2 3 4 6"))
    assert (game.warband("Gang").slaves, game.warband("Gang").wyrdstone) == (1, 3)


@pytest.mark.parametrize("won", [False, True])
def test_with_every_hero_down_only_a_win_explores_and_the_card_says_so(game, won):
    play = rehearse(game, after_game(won=won, out_of_action={CAPTAIN: 1, HERO_2: 1}))
    assert "No exploration" not in play.do(RollInjuries(), 4, 4, 4, 4)
    said = play.do(GainExperience(), *(3, 4) * won)
    assert ("No exploration: no hero was left standing" in said) is not won


def test_a_warband_that_is_wiped_out_hears_of_it_with_the_injuries(game):
    play = rehearse(game, after_game(fought=[HERO_2], out_of_action={HERO_2: 1}))
    assert "No exploration" in play.do(RollInjuries(), 1, 1)


def test_the_status_says_why_there_is_no_loot_unless_dice_are_waiting(game):
    def steps():
        return one(game.do(ANNA, ShowSequence()), Outstanding).games[0].steps

    game.arrange(loot(0))
    assert steps()[0] == "No exploration: the streets bring no loot dice"
    game.do(ANNA, Explore(extra=1, rerolls=1))
    assert steps() == ["Rare items: Captain, Hero 2"]


def test_the_eye_of_numas_doubles_its_bearers_die(game):
    eye = setting(warrior="Hero 2", equipment=["All-seeing Eye of Numas"])
    play = rehearse(game, eye, after_game())
    play.do(GainExperience())
    assert "make 6" in play.do(Explore(), 1, 2, 3)


def test_ruling_loot_rolls_all_and_keeps_six(game):
    game.arrange(setting(slaves=1))
    game.arrange(loot(7))
    game.do(ANNA, Explore(slaves=1, dice="1 1 1 2 4 5 6 6"))
    assert rehearse(game).choices == [
        "Keep 6 6 5 4 2 1: 4 shards, Ruined Hovels",
        "Keep 6 6 5 1 1 1: 4 shards, Tavern",
        "Keep 6 5 4 2 1 1: 4 shards, Well",
    ]
    for too_early in (RollVeterans(), Explore()):
        assert "Keep 6 of" in game.refused(ANNA, too_early)
    game.do(ANNA, Choose(label="Keep 6 6 5 4 2 1: 4 shards, Ruined Hovels", dice="3"))
    game.do(ANNA, Sell(shards=4))
    assert game.purse("Gang").gold == 500 + 3 + 80


def test_a_surplus_that_leaves_no_choice_asks_for_none(game):
    play = rehearse(game, loot(7))
    play.do(Explore(), *[3] * 7, 6)
    assert play.warband.stash == ["Gromril armour"]


def test_a_single_die_is_not_added_up(game):
    assert "A roll of 5: 1 shard" in rehearse(game, loot(1)).do(Explore(), 5)


def test_fewer_shards_and_no_location_is_not_offered(game):
    assert "6 6 5 4 3 2 make 26" in rehearse(game, loot(7)).do(Explore(), 1, 2, 3, 4, 5, 6, 6, 1)


@pytest.mark.parametrize(("rerolls", "dice"), [(0, (1, 1, 2, 3, 4, 5, 6)), (1, (1, 2, 3, 4, 5, 6))])
def test_a_sale_without_a_choice_keeps_the_highest_dice(game, rerolls, dice):
    play = rehearse(game, loot(len(dice)))
    play.do(Explore(rerolls=rerolls), *dice)
    play.do(Sell(shards=3))
    assert (play.warband.wyrdstone, play.earned, play.choices) == (1, 70, [])


def test_a_die_is_rerolled_once_and_changed_by_one(game):
    play = rehearse(game, setting(notes=[CATACOMBS]), loot(2))
    play.do(Explore(rerolls=1, modifiers=1), 1, 6)
    play.choose("Re-roll a 1", 4)
    assert [each for each in play.choices if each.startswith("Re-roll")] == ["Re-roll a 6"]
    assert [each for each in play.choices if each.startswith("Turn a 6")] == ["Turn a 6 into a 5"]
    play.choose("Turn a 4 into a 5")
    assert play.choices == ["Stand: 2 shards", "Re-roll a 6"]
    play.choose("Stand: 2 shards")
    assert (play.warband.wyrdstone, play.warband.notes) == (2, [CATACOMBS])


def test_any_dice_may_be_kept_when_some_can_still_change(game):
    play = rehearse(game, loot(7))
    play.do(Explore(rerolls=1), 1, 2, 3, 4, 5, 6, 6)
    with pytest.raises(Refusal, match="exactly 6"):
        play.choose("Keep other dice", detail="6 6 6 1 2 3")
    play = rehearse(game, loot(7))
    play.do(Explore(rerolls=1), 1, 2, 3, 4, 5, 6, 6)
    assert "6 6 4 3 2 1" in play.choose("Keep other dice", detail="1 2 3 4 6 6")


def test_a_straggler_adds_a_die_to_drop_at_the_next_exploration_only(game):
    play = rehearse(game, setting(notes=[GUIDE]), loot(2))
    play.do(Explore(), 1, 1, 6)
    assert play.choices == ["Keep 6 1: 2 shards", "Keep 1 1: 1 shard, Well"]
    assert not play.warband.notes
