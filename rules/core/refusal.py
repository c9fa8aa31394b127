"""Saying no."""

from typing import TYPE_CHECKING

from pydantic import ValidationError

if TYPE_CHECKING:
    from rules.core.command import Offer


class Refusal(Exception):
    """What stands in the way and what to do about it. Only the sender reads it."""

    def __init__(self, message: str, *offers: "Offer") -> None:
        super().__init__(message)
        self.message = message
        self.offers = offers


_WHOLE, _NUMBER = "It takes a whole number, in digits", "It takes a number, such as 5 or 5.5"
_CAUSES = {
    "int_parsing": _WHOLE,
    "int_from_float": _WHOLE,
    "float_parsing": _NUMBER,
    "finite_number": _NUMBER,
    "greater_than_equal": "The least is {ge:,.0f}",
    "less_than_equal": "The most is {le:,.0f}",
}


def cause_of(error: ValidationError) -> str:
    """Why a typed value was turned down, in a player's words rather than a programmer's."""
    problem = error.errors()[0]
    cause = _CAUSES.get(problem["type"])
    return cause.format(**problem.get("ctx", {})) if cause else problem["msg"]
