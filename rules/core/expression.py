"""The dice expressions of `/roll`: `2d6+1`, `d66`, `5d6x5`, `8d6>=4`, `4d6kh3`, then a label."""

import re
from typing import NamedTuple

from rules.core import limits
from rules.core.command import Refusal
from rules.core.dice import Dice, Fate, Roll, read_typed
from rules.core.names import checked_text

MOST_SIDES = 1000
LONGEST = 200  # characters
D66 = 66

_TERM = re.compile(
    r"""\s*(?P<sign>[-+−])?\s*
    (?: (?P<count>[0-9]+)?d(?P<sides>[0-9]+)
        (?:\s*k(?P<end>[hl])?(?P<keep>[0-9]*)(?![a-wyz]))?
        (?:\s*(?:>=|≥)\s*(?P<target>[0-9]+))?
      | (?P<number>[0-9]+) )
    (?:\s*[x*×]\s*(?P<times>[0-9]+))?
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Words, but not the rest of a mistyped expression.
_LABEL = re.compile(r"\s*#\s*(.*)|\s+((?![dxk]\b|[dxk][hl]?[0-9])[^\W\d_].*)|", re.IGNORECASE)


class Term(NamedTuple):
    written: str
    factor: int  # its sign and its multiplier
    number: int  # of dice; or the number itself, where there are no sides
    sides: int | None
    keep: int | None
    keep_lowest: bool
    target: int | None


class Thrown(NamedTuple):
    term: Term
    roll: Roll | None
    counted: list[int]  # the values that were kept, or that reached the target
    value: int


class Result(NamedTuple):
    label: str
    thrown: list[Thrown]

    @property
    def total(self) -> int:
        return sum(each.value for each in self.thrown)


def roll_expression(text: str, typed: str | None = None) -> Result:
    """Parse and roll an expression. Belonging to no campaign, it uses the system's generator."""
    terms, label = parse(text)
    system = Fate().private
    dice = Dice(lambda _, sides: system(sides), system, read_typed(typed))
    result = Result(label, [_throw(term, dice) for term in terms])
    dice.require_all_used()
    return result


def parse(text: str) -> tuple[list[Term], str]:
    text = checked_text(text, "expression", LONGEST)
    terms: list[Term] = []
    at = 0
    while (match := _TERM.match(text, at)) and (match["sign"] or not terms):
        terms.append(_term(match))
        at = match.end()
    label = _LABEL.fullmatch(text, at)
    if label is None or not any(term.sides for term in terms):
        raise Refusal(
            f"“{text[at:].strip() or text}” is not a roll. Try 2d6+1, d3, d66, 5d6x5, "
            "8d6>=4 (counts successes) or 4d6kh3 (keeps the highest three)."
        )
    count = sum(term.number * (2 if term.sides == D66 else 1) for term in terms if term.sides)
    if count > limits.DICE:
        raise Refusal(f"That is {count} dice; the limit is {limits.DICE} a roll.")
    return terms, label[1] or label[2] or ""


def _term(match: re.Match[str]) -> Term:
    sides = None if match["sides"] is None else int(match["sides"])
    count = int(match["number"] or match["count"] or 1)
    keep = None if match["keep"] is None else int(match["keep"] or 1)
    written = "".join(match[0].split())
    if sides is not None and not (count and 2 <= sides <= MOST_SIDES):
        raise Refusal(
            f"{written} cannot be rolled: it takes a die or more, of 2 to {MOST_SIDES} sides."
        )
    if keep is not None and not 1 <= keep <= count:
        raise Refusal(f"{written} keeps {keep} of {count} dice. Keep from 1 to {count}.")
    return Term(
        written=written,
        factor=int(match["times"] or 1) * (1 if match["sign"] in (None, "+") else -1),
        number=count,
        sides=sides,
        keep=keep,
        keep_lowest=(match["end"] or "").lower() == "l",
        target=None if match["target"] is None else int(match["target"]),
    )


def _throw(term: Term, dice: Dice) -> Thrown:
    if term.sides is None:
        return Thrown(term, None, [], term.number * term.factor)
    if term.sides == D66:
        roll = dice.roll(term.written, 2 * term.number)
        values = [
            10 * tens + units for tens, units in zip(roll.faces[::2], roll.faces[1::2], strict=True)
        ]
    else:
        roll = dice.roll(term.written, term.number, term.sides)
        values = roll.faces
    if term.keep:
        values = sorted(values, reverse=not term.keep_lowest)[: term.keep]
    if term.target is None:
        return Thrown(term, roll, values, sum(values) * term.factor)
    hits = [value for value in values if value >= term.target]
    return Thrown(term, roll, hits, len(hits) * term.factor)
