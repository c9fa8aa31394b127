import hashlib
import hmac

import pytest

from rules.core import Dice, Refusal
from rules.core.dice import Fate, read_typed


def numbering():
    """Dice whose public faces show their own n, and whose private ones show 6."""
    return lambda n, sides: n, lambda sides: 6


def test_a_public_die_is_the_hmac_of_the_action_and_its_number():
    for n in range(1, 20):
        digest = hmac.new(b"secret", f"41:{n}".encode(), hashlib.sha256).hexdigest()
        assert Fate().public("secret", "41", n, 6) == int(digest, 16) % 6 + 1


def test_a_value_that_would_favour_low_faces_is_drawn_again():
    sides = 2**255 + 1  # so that half of all values are unfair
    for n in range(1, 20):
        digest = hmac.digest(b"secret", f"41:{n}".encode(), "sha256")
        while int.from_bytes(digest) >= sides:
            digest = hmac.digest(b"secret", digest, "sha256")
        assert Fate().public("secret", "41", n, sides) == int.from_bytes(digest) + 1


def test_typed_dice_come_first_and_the_bot_rolls_the_rest():
    roll = Dice(*numbering(), typed=[5]).roll("Test", 3)
    assert (roll.faces, roll.typed) == ([5, 1, 2], 1)


def test_a_private_die_leaves_no_gap_and_a_pick_takes_no_typed_die():
    dice = Dice(*numbering(), typed=[5])
    assert dice.roll_private("Cost").faces == [6]
    assert dice.pick("Who", "abc") == "a"
    assert dice.roll("Test", 2).faces == [5, 2]


@pytest.mark.parametrize("text", ["4 2 6", "4,2,6", " 4, 2 ;6 "])
def test_dice_are_typed_with_spaces_or_commas(text):
    assert read_typed(text) == [4, 2, 6]


@pytest.mark.parametrize("text", ["four", "-1", "4.5", "²", "1 " * 201])
def test_what_is_no_die_is_refused(text):
    with pytest.raises(Refusal):
        read_typed(text)


@pytest.mark.parametrize(("face", "sides"), [(0, 6), (7, 6), (4, 3)])
def test_an_impossible_face_is_refused(face, sides):
    with pytest.raises(Refusal, match=f"D{sides} cannot show {face}"):
        Dice(*numbering(), typed=[face]).roll("Test", sides=sides)
