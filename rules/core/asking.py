"""Asks first when a button would cost something that its player cannot take back."""

from binascii import crc_hqx

from rules.core.command import Command, Offer, Refusal
from rules.core.draft import Draft

HOW_TO_UNDO = "A mistake? A GM can take it back with /gm undo."  # for the card of such a loss


class Costly(Command):
    """A command whose rule may call `ask_first`."""

    sure: int | None = None  # a checksum of the loss agreed to, so another loss is asked anew


class Unconfirmed(Refusal):
    """Says what a press would lose. Its first offer goes ahead all the same."""


def ask_first(draft: Draft, command: Costly, loss: str, go_ahead: str, *instead: Offer) -> None:
    """Stop a button or menu until its player has agreed to `loss`. A typed command goes on.

    `go_ahead` labels the button that agrees. That button carries the same command, step included,
    so it cannot act twice. Call this after the rule's refusals and before its dice.
    """
    checksum = crc_hqx(loss.encode(), 0)
    if draft.actor.pressed and command.sure != checksum:
        agreed = command.model_copy(update={"sure": checksum})
        raise Unconfirmed(loss, Offer(label=go_ahead, command=agreed), *instead)
