"""Fighters and dice for the engine's tests."""

from contextlib import contextmanager

from rules.combat import Condition, Situation, fighter_from, melee, resolve, shooting, wielding
from rules.core import Dice

HUMAN = {"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}


def man(has="", hands="", now=None, **profile):
    fighter = fighter_from("Hans", HUMAN | profile, has.split(","))
    return wielding(fighter, hands.split(",")).having(Condition(**now or {}))


def _no_more(*_):
    raise AssertionError("The engine wanted a die that the rules do not roll.")


@contextmanager
def exactly(*faces):
    """Give dice that must all be used, and be enough."""
    dice = Dice(_no_more, _no_more, faces)
    yield dice
    dice.require_all_used()


def rolled(attack, *faces):
    with exactly(*faces) as dice:
        return resolve(attack, dice)


def strikes(attacker, target, *faces, **situation):
    return rolled(melee(attacker, target, Situation(**situation)), *faces)


def shoots(attacker, target, *faces, **situation):
    return rolled(shooting(attacker, target, Situation(**situation)), *faces)


def needs(outcome):
    return [(die.step, die.need) for die in outcome.working.dice if die.need is not None]
