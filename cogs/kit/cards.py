"""What a card is made of, and which card shows which event."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from inspect import signature
from typing import Any, TypeVar

from rules.core import Command, Event, Offer, Pick

PICTURES = (".png", ".webp")


class Tone(IntEnum):
    PLAIN = 0x7F8C9A
    GAME = 0xE08A1E
    GOOD = 0x3FAE6A
    BAD = 0xC9453B
    SECRET = 0x8C62D8


@dataclass(frozen=True, slots=True)
class Button:
    """A button that runs its command as whoever presses it. It needs no handler."""

    label: str
    command: Command | str  # a string is a route of `Desk.routes`, outside any campaign
    primary: bool = False
    danger: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    value: str | int
    description: str | None = None
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    """A menu whose pick goes into `field` of the command. Over 25 choices make several menus."""

    placeholder: str
    command: Command | str  # a route, as for a button; it can have only one menu
    field: str
    choices: Sequence[Choice]
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class Question:
    """One part of a form: a menu if it has choices, else a box to type in.

    Questions named `field.1`, `field.2` are joined into one list.
    """

    field: str
    label: str
    hint: str | None = None
    choices: Sequence[Choice] = ()
    most: int = 1
    default: str | None = None
    required: bool = False
    long: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    """A form of up to five questions whose answers fill the command. It shows a query's event."""

    title: str
    command: Command
    questions: Sequence[Question]


@dataclass(frozen=True, slots=True)
class Attachment:
    """A file on a card, made in a thread at sending. One of `PICTURES` is shown on it."""

    name: str
    make: Callable[[], bytes]
    shows: Hashable = None  # all that a picture depends on; while it is equal, none is drawn again
    is_large: bool = False  # such files are made one at a time, which bounds the memory
    note: Callable[[], str] | None = None  # a line for the card, known only once the file is made


@dataclass(frozen=True, slots=True)
class Card:
    """What a message shows: the result, then the working, then what can be done next."""

    title: str
    result: str = ""  # with the title, this is the event's line in the log
    lines: Sequence[str] = ()
    controls: Sequence[Button | Menu] = ()
    heading: str = ""  # small, above the title: "Raid, turn 3 of 6"
    tone: Tone = Tone.PLAIN
    attachments: Sequence[Attachment] = ()
    ping: Sequence[int] = ()  # players; an event's card gets them from `Event.summons`
    # Open a thread of this name, where the bot may. It gets a copy of each card that names it.
    thread: str | None = None
    in_place: bool = False  # replace the private card whose button or menu led here
    form: Form | None = None
    ping_roles: Sequence[int] = ()
    is_long: bool = False  # a text that grows with the campaign: each screenful is a message


def buttons(offers: Sequence[Offer]) -> list[Button]:
    """Make a button of each offer, with the first marked as the one to press."""
    return [Button(offer.label, offer.command, primary=i == 0) for i, offer in enumerate(offers)]


def plain_buttons(offers: Sequence[Offer]) -> list[Button]:
    return [Button(offer.label, offer.command) for offer in offers]


def menu_of(pick: Pick) -> Menu:
    choices = [
        Choice(label, value, chosen=value == pick.chosen) for value, label in pick.choices.items()
    ]
    return Menu(pick.prompt, pick.command, pick.field, choices)


Shown = Card | Form | Sequence[Card]
F = TypeVar("F", bound=Callable[[Any], Shown])
_CARDS: dict[type[Event], Callable[[Any], Shown]] = {}


def card(function: F) -> F:
    """Make `function(event)` show the event type that it is annotated with."""
    (event,) = signature(function, eval_str=True).parameters.values()
    if _CARDS.setdefault(event.annotation, function) is not function:
        raise TypeError(f"{event.annotation.__name__} already has a card")
    return function


def has_card(kind: type[Event]) -> bool:
    return kind in _CARDS


def cards_of(events: Sequence[Event]) -> list[Card]:
    cards: list[Card] = []
    for event in events:
        shown = _CARDS[type(event)](event)
        if isinstance(shown, Form):
            shown = Card(shown.title, "The form could not open in time. Try again.", form=shown)
        cards += [shown] if isinstance(shown, Card) else shown
    return cards
