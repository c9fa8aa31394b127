"""Putting documents back as they were, without losing what has happened in secret since."""

from rules.archive.differences import ABSENT, reverted
from rules.archive.edits import Edit, as_json
from rules.core import Draft, Event, Route, cancel_alarm, set_alarm
from rules.core.alarm import Alarm
from rules.fight import Fight
from rules.warband import Kind, Purse, Warband, earn, take
from rules.warband.counters import Counter, counter_called, move_counter


class PurseCorrected(Event):
    tag = "archive.purse_corrected"
    route = Route.POST  # never the reply, or the channel could tell whether a GM's own gold moved

    number: int
    name: str
    gold: int  # given back, or if negative taken back
    ambush_points: int
    purse: Purse


def revert(draft: Draft, number: int, edits: list[Edit]) -> bool:
    """Take the edits back. True if that brings back a deadline whose time has gone."""
    for edit in edits:
        if edit.kind is Purse:
            _correct_purse(draft, number, edit)
        elif edit.kind is Warband and edit.before is None:
            # Retired rather than removed, because secret purchases and orders may name it.
            draft.get(Warband, edit.key.id).retired = True
        elif edit.kind is not Alarm:
            _restore(draft, edit)
    return _reset_alarms(draft, edits)


def _reset_alarms(draft: Draft, edits: list[Edit]) -> bool:
    for edit in edits:
        if isinstance(edit.after, Alarm):
            cancel_alarm(draft, edit.after.name)  # by name: a weekly one has been set anew since
    earlier = [edit.before for edit in edits if isinstance(edit.before, Alarm)]
    # One whose time has gone would ring at once, and do again what is being undone.
    ahead = [alarm for alarm in earlier if alarm.at > draft.now]
    for alarm in ahead:
        set_alarm(draft, alarm.name, alarm.at, alarm.command)
    missed = any(not alarm.command.only_reminds for alarm in earlier)
    return missed and all(alarm.command.only_reminds for alarm in ahead)


def _restore(draft: Draft, edit: Edit) -> None:
    now = draft.find(edit.kind, edit.key.id)
    fields = reverted(as_json(edit.before), as_json(edit.after), as_json(now))
    if fields is ABSENT or (edit.kind is Fight and edit.before is None):  # it goes with its game
        if now:
            draft.remove(now)
        return
    counters = {name: getattr(now or edit.before, name) for name in edit.kind.counters}
    restored = draft.add(edit.kind.model_validate(fields | counters))
    if isinstance(restored, Warband) and restored.leader is None:
        # The first hero's hiring is undone, and others have been hired since.
        restored.leader = next((hero.id for hero in restored.of_kind(Kind.HERO)), None)


def _correct_purse(draft: Draft, number: int, edit: Edit) -> None:
    """By difference, so that whatever has been bought since stays bought."""
    before, after = (
        each if isinstance(each, Purse) else Purse() for each in (edit.before, edit.after)
    )
    warband, purse = draft.get(Warband, edit.key.id), draft.get(Purse, edit.key.id)
    gold = (before.gold - before.debt) - (after.gold - after.debt)
    if gold > 0:
        earn(draft, warband, gold, f"Undo of #{number}")
    else:
        purse.debt += -gold - take(draft, warband, -gold, f"Undo of #{number}")
    points = max(before.ambush_points - after.ambush_points, -purse.ambush_points)
    purse.ambush_points += points
    for key in before.counters_held | after.counters_held:
        back = before.counters_held.get(key, 0) - after.counters_held.get(key, 0)
        counter = counter_called(draft, key) or Counter(name=key)
        move_counter(draft, warband, counter, back, f"Undo of #{number}")
    if edit.before and (gold or points):
        draft.confide(
            warband.id,
            PurseCorrected(
                number=number, name=warband.name, gold=gold, ambush_points=points, purse=purse
            ),
        )
