"""Whether cards fit a phone, by the kit's estimate, which a test holds against a real browser."""

from dataclasses import replace

from cogs.kit import Button
from cogs.kit.height import SCREEN
from cogs.kit.layout import lay_out
from cogs.kit.live_card import log_button
from cogs.kit.text import Voice

# The packages of `rules` whose cards are held to it.
CHECKED = {
    "ambush",
    "battle",
    "campaign",
    "chapter",
    "meeting",
    "fight",
    "mission",
    "postbattle",
    "raid",
    "records",
    "rosters",
    "treasure",
    "turf",
    "warband",
}
# Pages of so many actions, a preview, which stays with its Confirm, and an edit, which repeats
# what was typed: these are of any length.
UNCHECKED = {"campaign.log_page", "game.log_page", "roster.previewed", "warband.changed"}
LARGEST_GROUP = 17  # with its GM. Beyond it, few messages matter more than short ones
_PICTURES = {}  # drawing is slow, so the first picture of each name stands in for the others


def _stand_in(attachment):
    if attachment.name not in _PICTURES:
        _PICTURES[attachment.name] = attachment.make() if ".png" in attachment.name else b""
    return replace(attachment, make=lambda: _PICTURES[attachment.name], shows=None)


async def check_heights(letter, cards_by_event, people):
    """Each card must fit one screen with its buttons, and have its main button first."""
    if len(people) > LARGEST_GROUP:
        return
    for event, cards in zip(letter.events, cards_by_event, strict=True):
        if type(event).__module__.split(".")[1] not in CHECKED or event.tag in UNCHECKED:
            continue
        for card in cards:
            card = replace(card, attachments=list(map(_stand_in, card.attachments)))
            if letter.live:
                lines, log = [*card.lines, "#1 the last roll"], log_button(letter.live)
                card = replace(card, lines=lines, controls=[*card.controls, log])
            messages = await lay_out([card], Voice(people), footer="Campaign")
            height = max(message.height for message in messages)
            primary = [each.primary for each in card.controls if isinstance(each, Button)]
            assert height <= SCREEN, f"“{card.title}” is {height:.0f} px tall on a phone"
            assert primary[:1] != [False] or not any(primary), f"“{card.title}”: main button first"
