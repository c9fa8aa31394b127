import pytest

from rules.battle.tallies import groups_in, tally
from rules.core import Refusal

NAMES = {name: name for name in ("Captain", "Lads", "7th Company")}


@pytest.mark.parametrize("typed", ["2 7th Company", "2x 7th Company", "7th Company x2"])
def test_a_name_that_begins_with_a_digit_can_be_counted(typed):
    assert tally(typed, NAMES, "warrior") == [("7th Company", 2)]
    assert groups_in(typed, NAMES, "warrior") == [["7th Company"] * 2]


def test_names_without_a_comma_between_them_are_refused_with_an_example():
    with pytest.raises(Refusal, match="a comma before the next name"):
        tally("Captain Lads", NAMES, "warrior")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("none", []),
        ("1 novice", [("Novices", 1)]),
        ("Sister", [("Sisters", 1)]),
        ("Sisters and Novices", [("Sisters", 1), ("Novices", 1)]),
        ("two sisters & a novice.", [("Sisters", 2), ("Novices", 1)]),
        ("Salt and Pepper 2", [("Salt and Pepper", 2)]),
    ],
)
def test_a_list_is_read_as_people_write_it(typed, meant):
    names = {name: name for name in ("Sisters", "Novices", "Sister Anna", "Salt and Pepper")}
    assert tally(typed, names, "warrior") == meant
