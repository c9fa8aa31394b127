import pytest

from rules.core.typed import whole_number


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *[
            (each, 60)
            for each in ("60", "60 gc", "60GC", "60 gold crowns", "60 g.c.", "+60", "£60")
        ],
        *[(each, 1000) for each in ("1000", "1,000 gc", "1.000", "1 000")],
        ("−2", -2),
        ("Rare 9", 9),
        ("9+", 9),
        ("Two shards", 2),
    ],
)
def test_an_amount_is_read_as_people_write_it(typed, number):
    assert whole_number(typed) == number


@pytest.mark.parametrize(
    "typed", ["", "lots", "2D6", "D6", "5.5", "1½", "1k", "2 dozen", "1 or two", "10-20", "0.500"]
)
def test_what_is_not_one_whole_number_is_not_guessed_at(typed):
    assert whole_number(typed) is None
