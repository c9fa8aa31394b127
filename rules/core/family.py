"""How a family joins the chapter and the shared parts, which never import it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from typing import cast

from rules.core.command import AnyCommand, Offer
from rules.core.draft import Draft
from rules.core.event import Event
from rules.core.hook import Listener
from rules.core.house_rules import GameRules, RuleGroup
from rules.core.model import Model


class Urgency(IntEnum):
    """Why something should be done soon. A player's home lists the lowest first."""

    ANSWER = 1  # others can do nothing until it comes
    TURN = 2  # of a game under way
    RESULT = 3  # of a game under way, once its turns are played
    DEADLINE = 4
    CHORE = 5
    WHENEVER = 6  # such as a game to arrange


class Wait(Model):
    """Something public that the campaign is waiting for."""

    player: int | None  # None: a GM
    text: str  # such as "Gunther's Gang: finish the raid"
    offer: Offer | None = None
    blocks_close: bool = False  # a close lists it and needs `force`
    blocks_end: bool = False  # only the close that ends the campaign does
    urgency: Urgency = Urgency.CHORE
    due: datetime | None = None


class ModelRecord(Model):
    """One model of a game under way."""

    warband: str
    name: str
    state: str
    wounds: int | None  # left; None if the profile does not say


class GameRecord(Model):
    """A game, played or under way, as an export's summary lists it."""

    family: str
    scenario: str | None
    street: str | None = None
    warbands: list[str]
    attacker: str | None = None
    defender: str | None = None
    winner: str | None = None
    status: str
    models: list[ModelRecord] | None = None


class Pick(Model):
    """A menu of the worksheet. The value that is picked goes into `field` of the command."""

    prompt: str
    command: AnyCommand
    field: str
    choices: dict[str, str]  # value: label
    chosen: str | None = None  # a value


class Orders(Model):
    """One family's part of a warband's sealed orders, and the means to change it."""

    title: str
    lines: list[str]
    picks: list[Pick] = []
    offers: list[Offer] = []


@dataclass(frozen=True)
class Family:
    """All that a package adds to a campaign. `rules.families` lists them."""

    reveal: Callable[[Draft], None] = lambda _: None
    close: Callable[[Draft], Event | None] = lambda _: None  # its page of the chronicle, if any
    waiting: Callable[[Draft], Iterable[Wait]] = lambda _: ()
    games: Callable[[Draft], Iterable[GameRecord]] = lambda _: ()
    faults: Callable[[Draft], Iterable[str]] = lambda _: ()  # that only a damaged file can have
    # The rest is explained in rules.chapter. Warbands are given by their ids.
    orders: Callable[[Draft, int], Orders | None] = lambda _draft, _warband: None
    streets: Callable[[Draft], Mapping[int, Sequence[str]] | None] = lambda _: None
    scenarios: Mapping[str, Callable[[Draft, Sequence[int]], int]] = field(default_factory=dict)

    house_rules: Sequence[type[RuleGroup]] = ()
    chronicle: Sequence[str] = ()  # its headings there
    listeners: Sequence[Listener] = ()  # each is `hook.calls(function)`


def families_of(draft: Draft) -> Sequence[Family]:
    """Return the families that the engine runs, in the order in which they are asked."""
    return cast("Sequence[Family]", draft.families)


def family_scenarios(draft: Draft) -> dict[str, Callable[[Draft, Sequence[int]], int]]:
    """Return how to start each scenario that is run by a family in play."""
    return {
        name: start
        for family in families_of(draft)
        if all(_in_play(draft.rules_of(group)) for group in family.house_rules)
        for name, start in family.scenarios.items()
    }


def _in_play(group: RuleGroup) -> bool:
    return not isinstance(group, GameRules) or group.in_play


def waiting(draft: Draft) -> list[Wait]:
    return [wait for family in families_of(draft) for wait in family.waiting(draft)]
