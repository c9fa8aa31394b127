"""What a card gains as its game's live card: the last few rolls, and the way to the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cogs.kit.cards import Button, Card, cards_of
from cogs.kit.text import code, faces, message_link
from rules.campaign.game_log import ShowGameLog
from rules.core.live import Rolled
from rules.engine import Letter
from rules.engine.letters import LiveCard

ROLLS_IN_A_LINE = 4


def as_live(cards: Sequence[Card], live: LiveCard) -> list[Card]:
    *earlier, last = cards
    if live.edits:  # it must fit one message, and the last card has how things stand
        earlier = [replace(card, controls=(), attachments=()) for card in earlier]
    return [*earlier, last]


def recent_rolls(live: LiveCard) -> Iterator[list[str]]:
    """Yield ever shorter ways to show the last rolls, newest first."""
    newest = live.recent[::-1]
    if not newest:
        return
    yield ["", *(_line(action, ROLLS_IN_A_LINE) for action in newest)]
    for rolls in (2, 1):
        for actions in range(len(newest), 0, -1):
            yield [_line(action, rolls) for action in newest[:actions]]


def log_button(live: LiveCard) -> Button:
    return Button("Log", ShowGameLog(game=live.game))


def receipt(letter: Letter, channel: int, message: int) -> Card:
    """Return the private answer to a press elsewhere. It replaces the menu that was used.

    Having no title, it is sent as plain text, which takes least room.
    """
    first = cards_of(letter.events)[0]
    link = message_link("Go to the game's card", letter.server, channel, message)
    said = " · ".join(filter(None, [first.title, first.result]))
    return Card("", said, [link], in_place=True)


def _line(action: Rolled, most: int) -> str:
    if action.undoes:
        return f"{code(f'#{action.number}')} #{action.undoes} is undone"
    rolls = [f"{roll.purpose} {faces(roll)}" for roll in action.rolls[:most]]
    if more := len(action.rolls) - len(rolls):
        rolls.append(f"{more} more" + " in the log" * (most == ROLLS_IN_A_LINE))
    return f"{code(f'#{action.number}')} {' · '.join(rolls)}"
