"""The exact odds, against sums done by hand and against rolling every sequence of dice."""

from collections import Counter
from fractions import Fraction
from math import prod

import pytest

from benchmarks.odds import six_attacks, worst
from rules.combat import Situation, State, fall, melee, odds, percent, resolve, shooting
from rules.core import Dice, Refusal
from tests.rules.combat.duels import man


def every_face(die, sides):
    return [[face] for face in range(1, sides + 1)]


def telling_faces(die, sides):
    """Group the faces that the rules cannot tell apart, so that longer attacks can be rolled."""
    groups = {}
    for face in range(1, sides + 1):
        passed = die._replace(face=face).passed
        if die.need is None or (passed and die.step in ("hit", "re-roll")):
            kind = face
        else:
            kind = (passed, die.step == "wound" and face == 6)
        groups.setdefault(kind, []).append(face)
    return list(groups.values())


def by_brute_force(attack, faces_of):
    """Roll the attack with every sequence of dice, and add up where each leaves the target."""
    ends, paths = Counter(), [[]]
    while paths:
        path = paths.pop()
        dice = Dice(lambda n, sides: 1, None, [faces[0] for faces in path])
        outcome = resolve(attack, dice)
        rolled = [die for die in outcome.working.dice if die.face]
        for die, roll in list(zip(rolled, dice.rolls, strict=True))[len(path) :]:
            first, *others = faces_of(die, roll.sides)
            paths += ([*path, faces] for faces in others)
            path = [*path, first]
        chance = Fraction(prod(map(len, path)), prod(roll.sides for roll in dice.rolls))
        unchanged = outcome.state is attack.target.state
        ends["no harm" if unchanged else outcome.state] += chance
        ends["wounded"] += chance * (unchanged and outcome.lost > 0)
    states = ("no harm", State.KNOCKED_DOWN, State.STUNNED, State.OUT_OF_ACTION, "wounded")
    return tuple(ends[state] for state in states)


def test_a_plain_attack_by_hand():
    # A hit (1/2), then a 4 or 5 and one injury die, or a 6 and two, at +2 one time in three.
    out = Fraction(1, 2) * (
        Fraction(2, 6) * Fraction(1, 3)
        + Fraction(1, 6) * (Fraction(2, 3) * Fraction(5, 9) + Fraction(1, 3) * Fraction(8, 9))
    )
    chances = odds(melee(man("Sword"), man(), Situation()))
    assert (chances.no_harm, chances.out_of_action) == (Fraction(3, 4), out)
    assert [percent(each) for each in (out, Fraction(1, 16), Fraction(1))] == [
        "11.1%", "6.3%", "100.0%",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("attacker", "target"),
    [
        (man("Mace"), man("Light Armour")),
        (man("Farm Tools, No Fighter"), man("Jump Up")),
        (man("Axe, Dagger"), man("Shield", now={"state": "knocked_down"})),
        (man("Axe"), man(now={"state": "stunned"})),
    ],
)
def test_against_every_face_of_every_die(attacker, target):
    attack = melee(attacker, target, Situation())
    assert odds(attack) == by_brute_force(attack, every_face)


@pytest.mark.parametrize(
    ("prepare", "attacker", "target", "situation"),
    [
        (melee, man("Mace, Dagger"), man("Sword, Buckler", W=3), {"hated": True, "charging": True}),
        (melee, man("Sword, Black Lotus", A=2), man("Lucky Charm", W=3, T=4), {}),
        (melee, man("Ball and Chain"), man("Helmet, Step Aside, Regeneration", W=3), {}),
        (shooting, man("Bow, Quick Shot"), man("Dodge, Lucky Charm", T=5, W=2), {"cover": True}),
        (shooting, man("Double-barrelled Pistol"), man("Gromril Armour", W=4), {}),
        (lambda _, target, situation: fall(target, 3, situation), None, man("Helmet", W=2), {}),
    ],
)
def test_against_every_sequence_that_differs(prepare, attacker, target, situation):
    attack = prepare(attacker, target, Situation(**situation))
    assert odds(attack) == by_brute_force(attack, telling_faces)


def test_six_attacks_are_answered_and_the_worst_case_is_refused():
    assert len(six_attacks().names) == 6
    assert sum(odds(six_attacks())[:4]) == 1
    with pytest.raises(Refusal, match="at most 100,000 cases"):
        odds(worst())
