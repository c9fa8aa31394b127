from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.diff import diff, rewind

SCALARS = st.sampled_from([None, 2, 3, "a", "b"])
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from(["id", "x", "y"]), inner)
    ),
    max_leaves=12,
)
ROSTER = {"warriors": [{"id": id, "xp": 0, "kit": ["Sword"]} for id in range(1, 61)]}


@given(VALUES, VALUES)
def test_the_earlier_value_is_got_back_from_the_later(old, new):
    old, new = {"value": old}, {"value": new}
    untouched = deepcopy(new)
    assert rewind(new, list(diff(old, new))) == (old, untouched)
    assert new == untouched


def test_warriors_are_matched_by_id_so_a_death_does_not_move_the_rest():
    new = deepcopy(ROSTER)
    new["warriors"][0]["xp"] = 1
    dead = new["warriors"].pop(20)
    new["warriors"][-1]["kit"].append("Bow")
    assert list(diff(ROSTER, new)) == [
        (("warriors", 0, "xp"), [0], [1]),
        (("warriors", 20), [dead], []),
        (("warriors", 58, "kit", 1), [], ["Bow"]),
    ]


def test_items_taken_from_both_ends_of_a_long_list_leave_the_middle_out():
    items = [f"Item {each}" for each in range(500)]
    assert list(diff(items, items[1:-1])) == [((0,), ["Item 0"], []), ((498,), ["Item 499"], [])]


def test_a_field_that_the_model_has_gained_since_stays():
    deltas = list(diff({"warriors": [{"id": 1}]}, {"warriors": [{"id": 1, "xp": 1}, {"id": 2}]}))
    now = {"warriors": [{"id": 1, "xp": 1, "fame": 0}, {"id": 2, "fame": 0}], "motto": ""}
    assert rewind(now, deltas)[0] == {"warriors": [{"id": 1, "fame": 0}], "motto": ""}


@pytest.mark.parametrize("now", [None, {}, {"warriors": []}, {"warriors": [{"id": 1}, {"id": 3}]}])
def test_a_difference_is_not_applied_to_a_value_that_it_does_not_fit(now):
    deltas = list(diff({"warriors": [{"id": 1}]}, {"warriors": [{"id": 1}, {"id": 2}]}))
    with pytest.raises(ValueError, match="does not fit"):
        rewind(now, deltas)
