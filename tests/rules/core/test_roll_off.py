from rules.core import Dice, highest_first


def typed(*faces):
    return Dice(None, None, faces)


def test_ties_are_rolled_again_from_the_top_down():
    dice = typed(2, 5, 2, 5, 3, 3, 1, 6, 4, 1)
    assert "".join(highest_first(dice, "abcd", str)) == "dbac"
    assert "".join(roll.purpose for roll in dice.rolls) == "abcdbdbdac"


def test_finding_the_winner_spends_no_dice_on_the_losers_tie():
    dice = typed(2, 5, 2)
    assert next(highest_first(dice, "abc", str)) == "b"
    assert len(dice.rolls) == 3
