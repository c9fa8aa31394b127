"""What the engine knows of a game's live card: which actions belong on it, and their rolls."""

from collections.abc import Iterable, Sequence

from rules.core.dice import Roll
from rules.core.event import EVERYONE, Live
from rules.core.log import Entry
from rules.core.model import Model

RECENT = 3  # actions whose rolls a live card still shows
LOOK_BACK = 12  # entries searched for them when they are not cached


class Rolled(Model):
    """The public dice of one action, or the undoing of one."""

    number: int
    rolls: list[Roll]
    undoes: int | None = None


def live_of(entry: Entry) -> Live | None:
    """Return the game under which an action is logged. A secret action has none."""
    lives = (told.event.live() for told in entry.told if told.audience == EVERYONE)
    return next(filter(None, lives), None)


def public_rolls(entry: Entry) -> list[Roll]:
    return [roll for roll in entry.rolls if not roll.private]


def recent_after(recent: Sequence[Rolled], entries: Iterable[Entry]) -> list[Rolled]:
    """Return a game's last few rolls once these entries, oldest first, have followed."""
    rolled = list(recent)
    for entry in entries:
        live, rolls = live_of(entry), public_rolls(entry)
        if live and entry.number and (rolls or live.undoes):
            rolled.append(Rolled(number=entry.number, rolls=rolls, undoes=live.undoes))
    return rolled[-RECENT:]
