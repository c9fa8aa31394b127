"""Saying no."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules.core.command import Offer


class Refusal(Exception):
    """What stands in the way and what to do about it. Only the sender reads it."""

    def __init__(self, message: str, *offers: "Offer") -> None:
        super().__init__(message)
        self.message = message
        self.offers = offers
