"""What the families' stories share. A story is (actor, command) steps that suit any dice."""

from importlib import import_module

from rules.core import Query
from rules.postbattle import PostBattle
from rules.postbattle.clerk import Pending, asked
from rules.postbattle.commands import Choose, Finish, RollVeterans
from rules.postbattle.steps import offers_of
from rules.warband import Dismiss, EditWarrior, Recruit, Warband
from tests.support.arrange import founding
from tests.support.game import ANNA, BORIS, CLARA, GM


def founding_three(game):
    for actor, name in [(ANNA, "Gang"), (BORIS, "Rats"), (CLARA, "Chör")]:
        yield from ((actor, command) for command in founding(name, heroes=3, henchmen=6))
    yield ANNA, Recruit(name="Ogre Bodyguard", kind="hired_sword", cost=80)
    yield BORIS, EditWarrior(warrior="Captain", experience=7)
    yield CLARA, Dismiss(warrior="Hero 3")


def aftermath(game):
    """Take the first answer or step on offer until nothing is owed."""
    while command := game.read(_owed):
        yield GM, command


def _owed(draft):
    for pending in draft.all(Pending):
        answer = asked(draft, pending).answers[0]
        return Choose(
            question=pending.id, key=answer.key, typed=str(pending.id) if answer.asks else ""
        )
    for sequence in draft.all(PostBattle):
        for offer in offers_of(draft, draft.get(Warband, sequence.warband), sequence):
            if not isinstance(offer.command, Query | RollVeterans | Finish):
                return offer.command
    return None


def play(game, *parts):
    for part in parts:
        for actor, command in part(game):
            game.do(actor, command)


_MOVED = {
    "a_battle": "battle",
    "a_raid": "raid",
    "a_hunt": "treasure",
    "a_mission": "mission",
    "an_ambush": "ambush",
    "a_turf_war": "turf",
}


def __getattr__(name):
    """The stories by the names that they had here in release 1.1. They import this module."""
    if name == "FAMILIES":
        return tuple(map(__getattr__, _MOVED))
    if name in _MOVED:
        return import_module(f"tests.rules.{_MOVED[name]}.story").story
    raise AttributeError(name)
