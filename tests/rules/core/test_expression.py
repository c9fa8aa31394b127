import pytest

from rules.core import Refusal
from rules.core.expression import roll_expression


@pytest.mark.parametrize(
    ("expression", "faces", "total", "label"),
    [
        ("2d6+1", "3 4", 8, ""),
        (" 2D6 - 1 ", "3,4", 6, ""),
        ("d3", "3", 3, ""),
        ("d66", "3 5", 35, ""),
        ("5d6x5", "1 2 3 4 5", 75, ""),
        ("d6 × 10 + d3", "2 1", 21, ""),
        ("8d6>=4", "1 2 3 4 5 6 4 3", 4, ""),
        ("4d6kh3", "1 6 2 5", 13, ""),
        ("2d6kh", "2 5", 5, ""),
        ("3d6kl2x2", "6 1 2", 6, ""),
        ("2d6+1 dodge the charge", "1 1", 3, "dodge the charge"),
        ("d6 kill roll", "4", 4, "kill roll"),
        ("d6 # 3rd try", "4", 4, "3rd try"),
        ("6d6 t4", "1 2 3 4 5 6", 3, ""),
        ("6d6>3", "1 2 3 4 5 6", 3, ""),
        ("6d6 4+ to wound", "1 2 3 4 5 6", 3, "to wound"),
        ("6d6 to hit on 4+", "1 2 3 4 5 6", 3, "to hit"),
        ("4d6<=2", "1 2 3 4", 2, ""),
        ("3d6 4 or more", "3 4 5", 2, ""),
        ("4d6 kh 3 4+", "1 4 2 5", 2, ""),
        ("3d6kh 4+", "1 4 5", 1, ""),
        ("3d6kh2+1", "1 4 5", 10, ""),
        ("2d6 rout test vs Ld 7", "3 4", 7, "rout test"),
        ("4d6=6", "6 2 6 4", 2, ""),
        ("2d6 5+", "4 5", 1, ""),
        ("(d6+1)x10", "3", 40, ""),
        ("d6+1x10", "3", 13, ""),
        ("D6x5gc", "3", 15, "gc"),
        ("2d6 plus 1", "3 4", 8, ""),
        ("2W6 minus 1", "3 4", 6, ""),
        ("d6/2", "5", 3, ""),
        ("d%", "100", 100, ""),
        ("3d6 keep 2", "1 6 4", 10, ""),
        ("3d6 keep lowest 2", "1 6 4", 5, ""),
        ("4d6dl1", "1 6 2 5", 13, ""),
        ("3d6 drop highest", "1 6 4", 5, ""),
        ("3d6 r1 4+", "1 1 5 1 4", 2, ""),
        ("2d6!", "6 2 6 1", 15, ""),
        ("2d6!dl1", "6 2 3", 9, ""),
        ("3d6 S4 hits", "1 1 1", 3, "S4 hits"),
        ("d6 Marksmen 2", "4", 4, "Marksmen 2"),
        ("d6 vs Otto", "4", 4, "vs Otto"),
        ("d6 keep watch", "4", 4, "keep watch"),
        ("d6 # t4", "4", 4, "t4"),
    ],
)
def test_an_expression_is_added_up(expression, faces, total, label):
    result = roll_expression(expression, faces)
    assert (result.total, result.label) == (total, label)


@pytest.mark.parametrize(
    ("expression", "faces", "total", "passed"),
    [
        ("2d6<=7", "3 4", 7, True),
        ("2d6<=5", "3 4", 7, False),
        ("2d6 + 1 vs ld 7", "3 4", 8, False),
        ("3d6kl2 Ld7", "6 3 4", 7, True),
        ("2d6 8+", "4 4", 8, True),
        ("2d6+1>=7", "2 3", 6, False),
        ("(2d6)>=5", "2 3", 5, True),
    ],
)
def test_a_total_is_tested(expression, faces, total, passed):
    [roll] = roll_expression(expression, faces).rolls
    assert (roll.total, roll.passed) == (total, passed)


@pytest.mark.parametrize(
    ("expression", "faces", "totals"),
    [
        ("d2 2d4 d6", "2 3 4 5", [2, 7, 5]),
        ("3#d6+1", "1 2 3", [2, 3, 4]),
        ("d6, d3 and d66", "6 3 1 2", [6, 3, 12]),
        ("2d6 4+ 2d6 6+", "4 5 5 6", [2, 1]),
    ],
)
def test_several_rolls_stay_apart(expression, faces, totals):
    assert [roll.total for roll in roll_expression(expression, faces).rolls] == totals


@pytest.mark.parametrize(
    "rest",
    ["f1", "r2", "ro<2", "mi2", "cs>4", "vs 7", "vs T4", "adv", "charge +1", "for d3 wounds",
     "4+ 5+", "hitting on 3s", "reroll misses", "explode", "hits 4 or more"],
)  # fmt: skip
def test_notation_is_never_taken_for_a_label(rest):
    with pytest.raises(Refusal, match="not a roll"):
        roll_expression(f"6d6 {rest}")


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("", "not a roll"),
        ("7", "not a roll"),
        ("2d6+", "not a roll"),
        ("2d6 x", "not a roll"),
        ("(d6+1", "bracket is not closed"),
        ("(" * 90 + "d6" + ")" * 90, "limit is 20"),
        ("d6/0", "not a roll"),
        ("21#d6", "1 to 20"),
        ("0#d6", "1 to 20"),
        ("20#11d6", "limit is 200"),
        ("6d6+1 4+", "change the target"),
        ("d66!", "cannot explode"),
        ("2d6 drop 2", "keeps 0 of 2"),
        ("0d6", "cannot be rolled"),
        ("d0", "cannot be rolled"),
        ("2d6kh3", "Keep from 1 to 2"),
        ("150d6+51d6", "limit is 200"),
        ("101d66", "limit is 200"),
        ("99999999999999999999d6", "limit is 200"),
    ],
)
def test_a_bad_expression_is_refused(expression, cause):
    with pytest.raises(Refusal, match=cause):
        roll_expression(expression)
