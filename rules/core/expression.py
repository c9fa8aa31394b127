"""Rolling what is typed for `/roll`. `notation` reads it."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from rules.core.dice import Dice, Fate, Roll, read_typed
from rules.core.notation import D66, Expression, Pool, Sum, Target, parse

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "x": operator.mul,
    "/": lambda dividend, divisor: -(-dividend // divisor),
}


class Thrown(NamedTuple):
    pool: Pool
    roll: Roll
    rerolled: Roll | None  # in place of the ones
    extra: list[Roll]  # for the dice that exploded
    kept: list[int]
    value: int  # their sum, or how many of them met the target


class Rolled(NamedTuple):
    expression: Expression
    thrown: list[Thrown]
    total: int

    @property
    def passed(self) -> bool | None:
        """Whether the total met its target, if it has one."""
        target = self.expression.target
        return _meets(self.total, target) if target else None


class Result(NamedTuple):
    label: str
    rolls: list[Rolled]

    @property
    def thrown(self) -> list[Thrown]:
        return [each for roll in self.rolls for each in roll.thrown]

    @property
    def total(self) -> int:
        return sum(roll.total for roll in self.rolls)


Roller = Callable[[str, int, int], Roll]  # purpose, count and sides


def roll_expression(text: str, typed: str | None = None) -> Result:
    """Roll it with the system's generator, for dice that belong to no campaign."""
    system = Fate().private
    dice = Dice(lambda _, sides: system(sides), system, read_typed(typed))
    result = roll_with(text, dice.roll)
    dice.require_all_used()
    return result


def roll_with(text: str, roller: Roller) -> Result:
    expressions, label = parse(text)
    return Result(label, [_roll(expression, roller) for expression in expressions])


def read_off(text: str, rolls: list[Roll]) -> Result:
    """Work a result out again from the rolls that it was given."""
    recorded = iter(rolls)
    return roll_with(text, lambda *_: next(recorded))


def _roll(expression: Expression, roller: Roller) -> Rolled:
    thrown: list[Thrown] = []

    def value(part: Sum) -> int:
        if isinstance(part, int):
            return part
        if isinstance(part, Pool):
            thrown.append(_throw(part, roller))
            return thrown[-1].value
        return _OPERATIONS[part.sign](value(part.left), value(part.right))

    return Rolled(expression, thrown, value(expression.sum))


def _throw(pool: Pool, roller: Roller) -> Thrown:
    if pool.sides == D66:
        roll = roller(pool.written, 2 * pool.count, 6)
        pairs = zip(roll.faces[::2], roll.faces[1::2], strict=True)
        values = [10 * tens + units for tens, units in pairs]
    else:
        roll = roller(pool.written, pool.count, pool.sides)
        values = list(roll.faces)
    rerolled = None
    if pool.rerolls_ones and (ones := values.count(1)):
        rerolled = roller(pool.written, ones, pool.sides)
        values = [value for value in values if value != 1] + rerolled.faces
    extra: list[Roll] = []
    while pool.explodes and (highest := (extra[-1].faces if extra else values).count(pool.sides)):
        extra.append(roller(pool.written, highest, pool.sides))
    values += [face for each in extra for face in each.faces]
    if pool.keep:
        keep = pool.keep + (len(values) - pool.count) * pool.drops
        values = sorted(values, reverse=not pool.keeps_lowest)[:keep]
    value = sum(_meets(each, pool.target) for each in values) if pool.target else sum(values)
    return Thrown(pool, roll, rerolled, extra, values, value)


def _meets(value: int, target: Target) -> bool:
    return _COMPARISONS[target.sign](value, target.number)
