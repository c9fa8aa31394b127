"""An amount of something: a number, or dice such as `D3`, `2D6x5` and `D6+1`."""

import re
from typing import NamedTuple

from rules.core import limits
from rules.core.command import Refusal
from rules.core.dice import Dice

_AMOUNT = re.compile(
    r"([0-9]{1,9})?d([0-9]{1,9})(?: ?[x×*] ?([0-9]{1,9}))?(?: ?\+ ?([0-9]{1,9}))?|([0-9]{1,9})",
    re.IGNORECASE,
)


class Amount(NamedTuple):
    dice: int = 0
    sides: int = 6
    times: int = 1
    plus: int = 0

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        times, plus = f"x{self.times}" * (self.times > 1), f"+{self.plus}" * (self.plus > 0)
        return f"{self.dice if self.dice > 1 else ''}D{self.sides}{times}{plus}"

    @property
    def most(self) -> int:
        return self.dice * self.sides * self.times + self.plus

    def roll(self, dice: Dice, what: str) -> int:
        if not self.dice:
            return self.plus
        sums = f"×{self.times}" * (self.times > 1) + f"+{self.plus}" * (self.plus > 0)
        roll = dice.roll(f"{what} ({sums})" if sums else what, self.dice, self.sides)
        return roll.total * self.times + self.plus


ONE = Amount(plus=1)


def split_amount(text: str, most: int = limits.AMOUNT) -> tuple[Amount | None, str]:
    """Return the amount that the text begins with, if it does, and the words after it."""
    match = _AMOUNT.match(text)
    if not match or text[match.end() :][:1].strip():
        return None, text
    dice, sides, times, plus, number = match.groups()
    amount = Amount(plus=int(number or plus or 0))
    if sides:
        amount = Amount(int(dice or 1), int(sides), int(times or 1), amount.plus)
        if not (1 <= amount.dice <= limits.DICE and amount.sides > 1 and amount.times):
            raise Refusal(f"{match[0]} cannot be rolled: it takes 1 to {limits.DICE} dice.")
    if not 1 <= amount.most <= most:
        raise Refusal(f"{match[0]} can be {amount.most}; here the range is 1 to {most}.")
    return amount, text[match.end() :].strip()
