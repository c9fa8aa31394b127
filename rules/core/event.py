"""Events, who they are for, and the one filter that decides who sees what."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, NamedTuple

from rules.core.model import WITH_TAG, Model, Tagged, revived_as

EVERYONE = "everyone"


def player_label(player: int) -> str:
    return f"player:{player}"


def warband_label(warband: int) -> str:
    return f"warband:{warband}"


def chapter_label(chapter: int) -> str:
    return f"chapter:{chapter}"


class Route(Enum):
    REPLY = auto()  # where the command was given
    POST = auto()  # to the home channel, or by DM, wherever the command was given
    LOG = auto()  # nowhere: it is there for whoever reads the log


class Group(Enum):
    """People whom an event can summon without knowing who they are."""

    PLAYERS = auto()  # of every warband still in the campaign
    GMS = auto()  # the campaign's creator, and its GM role


Summons = Iterable[int | Group]


class Live(NamedTuple):
    """The game on whose live card an event is shown."""

    game: str  # such as "raid:3". It is stored, and written on the Log button
    ends: bool = False  # it gets a message of its own, which is never edited
    undoes: int | None = None  # the number of the game's action that it takes back


class Event(Tagged):
    """Something that happened, or a view of the state, with every fact that its card shows."""

    registry: ClassVar[dict[str, Any]] = {}
    route: ClassVar[Route] = Route.REPLY
    final: ClassVar[str] = ""  # if no undo can take it back, what to call it: "a reveal"

    def summons(self) -> Summons:
        """Return the players who must act on this, or hear of it. The sender is never notified.

        Only an announced event summons, and from its own fields, so no summons tells a secret.
        """
        return ()

    def live(self) -> Live | None:
        """Return the game whose live card this is, if its card shows how that game stands.

        It counts only when the event is announced, so nothing secret ever edits a card.
        """
        return None

    def for_the_log(self) -> "Event":
        """Return the event without what is only posted, such as a story's words and picture."""
        return self

    def without_words_of(self, player: int) -> "Event":
        """Return what is still to be posted of it once that player has been erased."""
        return self


AnyEvent = Annotated[Event, revived_as(Event), WITH_TAG]


class Told(Model):
    audience: str  # EVERYONE, or a player's or warband's label
    event: AnyEvent

    def for_the_log(self) -> "Told":
        logged = self.event.for_the_log()
        return self if logged is self.event else Told(audience=self.audience, event=logged)


@dataclass(frozen=True)
class Viewer:
    audiences: frozenset[str]

    def sees(self, audience: str) -> bool:
        return audience in self.audiences

    def filter(self, told: list[Told]) -> list[Event]:
        return [each.event for each in told if self.sees(each.audience)]
