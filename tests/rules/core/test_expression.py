import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
    ],
)
def test_an_expression_is_added_up(expression, faces, total, label):
    result = roll_expression(expression, faces)
    assert (result.total, result.label) == (total, label)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("", "not a roll"),
        ("7", "not a roll"),
        ("2d6+", "not a roll"),
        ("2d6 d6", "not a roll"),
        ("2d6 x", "not a roll"),
        ("2d6+1>=7", "not a roll"),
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


@settings(max_examples=500)
@given(
    st.text()
    | st.lists(st.sampled_from([*"d+-x012369 #", "kh", "kl", ">=", "d6", "d66"])).map("".join)
)
def test_any_text_gives_a_result_or_a_refusal(text):
    try:
        result = roll_expression(text)
    except Refusal as refusal:
        assert refusal.message
    else:
        assert 1 <= sum(len(each.roll.faces) for each in result.thrown if each.roll) <= 200
