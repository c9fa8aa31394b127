from collections.abc import Callable

from cogs.kit import Card, card
from rules.core import Command, Draft, Event, Route, rule
from rules.warband import CreateWarband, Kind, Recruit


class Arrange(Command):
    """Lets a test set a situation up directly."""

    tag = "test.arrange"
    after_end = True

    change: Callable


class Arranged(Event):
    tag = "test.arranged"
    route = Route.LOG


@rule
def arrange(draft: Draft, command: Arrange):
    command.change(draft)
    draft.announce(Arranged())


@card
def arranged(event: Arranged):
    return Card("Arranged")


def founding(name, heroes=2, henchmen=4, **details):
    """Commands for a warband of Captain, Hero 2, Hero 3... and a group called Lads."""
    yield CreateWarband(name=name, **details)
    for number in range(1, heroes + 1):
        yield Recruit(name="Captain" if number == 1 else f"Hero {number}", kind=Kind.HERO)
    if henchmen:
        yield Recruit(name="Lads", kind=Kind.HENCHMEN, count=henchmen)
