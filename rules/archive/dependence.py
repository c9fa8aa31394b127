"""Which later actions stand on an earlier one.

Only public actions and public documents count, so an answer from here gives no secret away.
"""

from rules.archive.edits import Edit, as_json, undoable_changes
from rules.archive.integrity import references
from rules.core import Stepped
from rules.core.alarm import Alarm
from rules.core.campaign import Campaign
from rules.core.log import Entry
from rules.fight import Fight
from rules.warband import Warband

__all__ = ["as_json", "depends_on", "finality", "is_reminder"]


def finality(entry: Entry) -> str:
    """What to call an action that cannot be undone; empty if it can."""
    return next((told.event.final for told in entry.told if told.event.final), "")


def is_reminder(entry: Entry) -> bool:
    """The clock spoke, and changed nothing but its own alarms."""
    return entry.sender is None and all(each.tag == Alarm.tag for each in undoable_changes(entry))


def depends_on(entry: Entry, edits: list[Edit], earlier: list[Edit]) -> bool:
    """Whether an action, with these edits of public documents, stands on the earlier edits."""
    if is_reminder(entry):
        return False
    is_final = bool(finality(entry))
    return any(_builds_on(new, old, is_final) for new in edits for old in earlier)


def _builds_on(new: Edit, old: Edit, is_final: bool) -> bool:
    if isinstance(new.after, Fight) and (not new.after.closed or _only_asks(new)):
        # A fight holds nothing up, or a few dozen attacks would bury every earlier mistake. The
        # exception is an action that also opened it, since undoing that removes the whole fight.
        opened = old.before is None and isinstance(old.after, Fight) and old.after.is_used
        return opened and new.key == old.key
    if new.key == old.key:
        # A game's next step, a reveal or a close goes by the whole of what it changes.
        overlap = any(a.overlaps(b) for a in old.differences for b in new.differences)
        return overlap or is_final or issubclass(new.kind, Stepped)
    if issubclass(new.kind, Stepped) and new.key == (old.kind.under, old.key.id):
        return True  # and by what a family keeps beside that game
    if new.kind is old.kind and new.gained & old.given_up:
        return True  # it has taken the place that the earlier action left free
    if _closes_chapter(new) and old.after and old.after.is_over():
        return True  # the chronicle has told of it
    if _retires(new) and old.before and new.key in references(old.before):
        return True  # its game would come back without it
    if new.after is None or old.key not in references(new.after):
        return False
    # It names what the earlier action made, or a warrior or street that it added.
    added = (each.after["id"] for each in old.differences if each.adds_a_thing)
    return old.before is None or any(new.after.may_name(old.key, part) for part in added)


def _only_asks(edit: Edit) -> bool:
    """Whether it is the request to take a fight action back, or its refusal."""
    return all(each.path == ("asking",) for each in edit.differences)


def _closes_chapter(edit: Edit) -> bool:
    return edit.kind is Campaign and any(each.path == ("chapter",) for each in edit.differences)


def _retires(edit: Edit) -> bool:
    return isinstance(edit.after, Warband) and edit.after.retired
