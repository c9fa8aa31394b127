"""What an undo asks of the log. Each search reads it in pages and keeps only its answer."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from rules.archive.censor import is_only_a_peek
from rules.archive.dependence import depends_on, finality, is_reminder
from rules.archive.edits import Edit, Rewinder, undoable_changes
from rules.archive.exporting import Exported
from rules.archive.integrity import require_in_range
from rules.archive.undone import Undone, announced, undone_by
from rules.campaign.rolling import DiceRolled
from rules.core import Document, Refusal, Secrecy
from rules.core.document import Key
from rules.core.log import Entry
from rules.core.needs import History
from rules.warband import Warband

NAMED = 40  # dependents that a refusal lists


class Blocker(NamedTuple):
    number: int | None
    command: str
    player: int | None
    finality: str


class Blockers(NamedTuple):
    """The later actions that keep one from being undone."""

    oldest: list[Blocker]  # at most NAMED, oldest first
    total: int
    newest: int | None  # its number
    undoable: bool  # all of them


def obstacle(entry: Entry) -> str:
    """What to call an action that cannot be undone; empty if it can."""
    if is_only_a_peek(entry):
        return "a peek"
    return finality(entry) or ("a reminder" if is_reminder(entry) else "")


def last_standing(history: History, below: int) -> int | None:
    """The newest action that is not undone. Undos, exports, reminders and `/roll` are not play."""
    undone = set()
    for entry in history.entries():
        undone.add(undone_by(entry))
        aside = any(isinstance(event, Undone | Exported | DiceRolled) for event in announced(entry))
        number = entry.number or below
        if number < below and not (aside or number in undone or is_reminder(entry)):
            return number
    return None


def action_numbered(history: History, number: int) -> Entry:
    if (entry := history.action(number)) is None:
        raise Refusal(f"There is no action #{number}. A public card has its number at its foot.")
    return entry


def edits_and_dependents(history: History, number: int) -> tuple[list[Edit], Blockers]:
    """What an action changed, and which of the actions since stand on that."""
    try:
        edits = _edits_of(history, number)
        public = [edit for edit in edits if edit.is_public]
        later = standing_since(history, number) if public else ()
        return edits, _blockers(each for each, its in later if depends_on(each, its, public))
    except ValueError:
        raise Refusal(
            f"#{number} cannot be undone, because the log does not fit the campaign: its file was "
            "changed before the import. Correct the result instead, with /gm adjust, for example."
        ) from None


def roster_changers(history: History, number: int, rosters: frozenset[Key]) -> Blockers:
    """The actions since that changed one of these rosters, or founded a warband."""
    return _blockers(
        entry
        for entry, edits in standing_since(history, number)
        if any(e.key in rosters or (e.kind is Warband and e.before is None) for e in edits)
    )


def _since(history: History, number: int) -> Iterator[Entry]:
    return takewhile(lambda entry: entry.number != number, history.entries())


def _edits_of(history: History, number: int) -> list[Edit]:
    changes = undoable_changes(action_numbered(history, number))
    keys, rewinder = {change.key for change in changes}, Rewinder(history)
    for entry in _since(history, number):
        if undone_by(entry) == number:
            raise Refusal(f"#{number} has already been undone, by #{entry.number}.")
        for change in entry.changes:
            if change.key in keys:
                rewinder.back(change)
    edits = [Edit(change.key, *rewinder.back(change)) for change in changes]
    for edit in edits:
        if edit.before:
            require_in_range(edit.before)  # the log may have come from a file
    return edits


def standing_since(history: History, number: int) -> Iterator[tuple[Entry, list[Edit]]]:
    """The later public actions that stand, newest first, with their edits of public documents."""
    rewinder, undone = Rewinder(history), set()
    for entry in _since(history, number):
        states = [
            (change.key, *rewinder.back(change))
            for change in undoable_changes(entry)
            if Document.tagged(change.tag).secrecy is Secrecy.PUBLIC
        ]
        if other := undone_by(entry):
            undone.add(other)
        elif entry.number and entry.number not in undone:
            yield entry, [Edit(*state) for state in states]


def _blockers(newest_first: Iterable[Entry]) -> Blockers:
    oldest: deque[Blocker] = deque(maxlen=NAMED)
    total, newest, undoable = 0, None, True
    for entry in newest_first:
        oldest.appendleft(Blocker(entry.number, entry.command, entry.player, finality(entry)))
        total, newest = total + 1, newest or entry.number
        undoable = undoable and not obstacle(entry)
    return Blockers(list(oldest), total, newest, undoable)
