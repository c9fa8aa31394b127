"""Events, who they are for, and the one filter that decides who sees what."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Any, ClassVar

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


class Event(Tagged):
    """Something that happened, or a view of the state, with every fact that its card shows."""

    registry: ClassVar[dict[str, Any]] = {}
    route: ClassVar[Route] = Route.REPLY
    final: ClassVar[str] = ""  # if no undo can take it back, what to call it: "a reveal"


AnyEvent = Annotated[Event, revived_as(Event), WITH_TAG]


class Told(Model):
    audience: str  # EVERYONE, or a player's or warband's label
    event: AnyEvent


@dataclass(frozen=True)
class Viewer:
    audiences: frozenset[str]

    def sees(self, audience: str) -> bool:
        return audience in self.audiences

    def filter(self, told: list[Told]) -> list[Event]:
        return [each.event for each in told if self.sees(each.audience)]
