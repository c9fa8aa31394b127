"""Refuses stale buttons: each names the step that it was made for, so none acts twice."""

from rules.core.command import Offer, Refusal
from rules.core.document import Document
from rules.core.draft import Draft


class Stepped(Document):
    # The number of the action that last moved it on. An undo brings the earlier card back to
    # life, and the undone one stays dead because its number is never given again.
    step: int = 0


def take_step(draft: Draft, game: Stepped, step: int | None, *offers: Offer) -> None:
    """Move a game on. `step` is what a button carried; a slash command has none."""
    if step is not None and step != game.step:
        raise Refusal(
            f"That card is out of date: the game has moved on to #{game.step}. Use the newest.",
            *offers,
        )
    game.step = draft.number
