"""Dice that can be checked: a secret is sealed, rolled from, and published with its rolls."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from rules.core import Draft, Model, Roll
from rules.core.campaign import DiceSecret
from rules.core.dice import Fate, fingerprint
from rules.core.needs import History, Scan


class PublicRoll(Model):
    purpose: str
    sides: int = Field(ge=1, le=2**64)
    faces: list[int]
    typed: int = Field(default=0, ge=0)


class RolledAction(Model):
    number: int
    id: str
    rolls: list[PublicRoll]


class DiceFile(Model):
    """docs/dice.md describes it for those who write their own checker."""

    format: Literal["cometfall-dice-1"] = "cometfall-dice-1"
    campaign: str
    chapter: int
    secret: str
    sha256: str
    actions: list[RolledAction]

    @property
    def drawn(self) -> int:
        return sum(len(roll.faces[roll.typed :]) for each in self.actions for roll in each.rolls)

    @property
    def typed(self) -> int:
        return sum(len(roll.faces[: roll.typed]) for each in self.actions for roll in each.rolls)


def seal_dice(draft: Draft) -> str:
    """Draw a new secret for the actions after this one, and give its SHA-256."""
    draft.find(DiceSecret)  # opened, so that the new one replaces it
    draft.add(DiceSecret(secret=draft.occasion.fate.secret(), since=draft.number + 1))
    return sealed_under(draft)


def sealed_under(draft: Draft) -> str:
    return fingerprint(draft.get(DiceSecret).secret)


def unseal_dice(draft: Draft) -> DiceFile:
    """The secret and all that was rolled from it, this action's dice so far included."""
    seal = draft.get(DiceSecret)
    earlier = draft.fetch(Scan(_rolled_from, (seal.since,)))
    actions = [*earlier, _action(draft.number, draft.occasion.action, draft.dice.rolls)]
    return DiceFile(
        campaign=draft.charter.name,
        chapter=draft.charter.chapter,
        secret=seal.secret,
        sha256=fingerprint(seal.secret),
        actions=[action for action in actions if action.rolls],
    )


def add_later_dice(draft: Draft, file: DiceFile) -> None:
    """Add what this action has rolled since the unsealing, which still came from that secret."""
    action = _action(draft.number, draft.occasion.action, draft.dice.rolls)
    if action.rolls:
        file.actions = [*(each for each in file.actions if each.number != action.number), action]


def _rolled_from(history: History, number: int) -> list[RolledAction]:
    """The public actions from this number on that rolled dice, oldest first."""
    actions = []
    for entry in history.entries():
        if entry.number and entry.number < number:
            break
        if entry.number and entry.rolls:
            actions.append(_action(entry.number, entry.action, entry.rolls))
    return actions[::-1]


def _action(number: int, id: str, rolls: Sequence[Roll]) -> RolledAction:
    public = [
        PublicRoll(purpose=roll.purpose, sides=roll.sides, faces=roll.faces, typed=roll.typed)
        for roll in rolls
        if not roll.private
    ]
    return RolledAction(number=number, id=id, rolls=public)


class Difference(NamedTuple):
    number: int
    roll: PublicRoll
    due: list[int]


def differences(file: DiceFile) -> Iterator[Difference]:
    """The rolls whose faces are not those that the secret gives."""
    for action in file.actions:
        n = 0
        for roll in action.rolls:
            due = roll.faces[: roll.typed]
            for _ in roll.faces[roll.typed :]:
                n += 1
                due.append(Fate().public(file.secret, action.id, n, roll.sides))
            if due != roll.faces:
                yield Difference(action.number, roll, due)
