"""The cards of sealed orders."""

from cogs.kit import Button, Card, Choice, Menu, Tone, bold, card
from rules.chapter.worksheet import Worksheet
from rules.core import Pick


@card
def worksheet(event: Worksheet) -> Card:
    parts = event.parts if event.is_open else []
    return Card(
        f"Orders of {event.warband}",
        event.receipt,
        [line for part in event.parts for line in ("", bold(part.title), *part.lines)],
        [
            *(_menu(pick) for part in parts for pick in part.picks),
            *(Button(offer.label, offer.command) for part in parts for offer in part.offers),
        ],
        heading=f"Chapter {event.chapter}",
        tone=Tone.SECRET,
        in_place=True,
    )


def _menu(pick: Pick) -> Menu:
    choices = [
        Choice(label, value, chosen=value == pick.chosen) for value, label in pick.choices.items()
    ]
    return Menu(pick.prompt, pick.command, pick.field, choices)
