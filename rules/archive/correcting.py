"""Correcting a battle's winner where that takes back a logged action, or needs undos first."""

from rules.archive.edits import Edit
from rules.archive.reverting import PurseCorrected, revert
from rules.archive.searching import action_numbered, edits_and_dependents, obstacle, standing_since
from rules.archive.undoing import Undo, listed_blockers
from rules.battle import Battle, Confirm, Forfeit, Report, Settle
from rules.battle.correcting import awaits_experience, changed_sides
from rules.battle.reporting import rule_on
from rules.core import Draft, Offer, Refusal
from rules.core.document import Key
from rules.core.needs import History, Scan
from rules.postbattle import PostBattle
from rules.warband import Purse

_CONFIRMING = {each.tag for each in (Confirm, Forfeit, Report, Settle)}


def take_back(draft: Draft, battle: Battle, winners: list[int]) -> None:
    """Confirm a game anew if nothing has followed its payments. Else offer the first undo."""
    number = battle.step  # the action that confirmed it
    if battle.win_is_only_experience:
        sides = changed_sides(battle, winners)
        sequences = frozenset(Key(PostBattle.tag, side.sequence or 0) for side in sides)
        number = draft.fetch(Scan(_last_experience, (number, sequences)))
    edits, blockers = draft.fetch(Scan(edits_and_dependents, (number,)))
    # It may have been a correction itself, or have done more, as a reveal with a forfeit does.
    stood = any(isinstance(edit.before, Battle) and edit.before.is_over() for edit in edits)
    action = draft.fetch(Scan(action_numbered, (number,)))
    only_confirmed = action.command in _CONFIRMING and not stood
    if only_confirmed and not blockers.total:
        _confirm_anew(draft, battle, winners, edits)
        return
    lines = [f"Battle {battle.id} stands as {battle.result}, and play has built on that:"]
    if not only_confirmed:
        result = "the last correction" if stood else "its result"
        what = "the experience" if battle.win_is_only_experience else result
        lines.append(f"• #{number} {what}")
    lines += listed_blockers(draft, blockers)
    if obstacle(action) or not blockers.undoable:
        lines.append("Not all of that can be undone, so correct what it gave with /gm adjust.")
        raise Refusal("\n".join(lines))
    lines.append("Undo it, newest first. Each undo leads on, and typing the old dice keeps them.")
    undo = Undo(action=blockers.newest or number, battle=battle.id, winners=winners)
    raise Refusal("\n".join(lines), Offer(label=f"Undo #{undo.action}", command=undo))


def _confirm_anew(draft: Draft, battle: Battle, winners: list[int], edits: list[Edit]) -> None:
    remark = f"It stood as {battle.result}. Corrected"
    purses = [purse.model_copy(deep=True) for purse in draft.all(Purse)]
    revert(draft, battle.step, edits)
    rule_on(draft, draft.get(Battle, battle.id), winners, remark, forfeit=battle.forfeited)
    # What is paid whoever won, as plunder is, has gone back and forth, and that is no news.
    draft.told[:] = [
        told
        for told in draft.told
        if not (isinstance(told.event, PurseCorrected) and told.event.purse in purses)
    ]


def _last_experience(history: History, since: int, sequences: frozenset[Key]) -> int:
    """Return the newest action that took one of these sequences past its experience."""
    for entry, edits in standing_since(history, since):
        for edit in edits:
            was_owed = edit.key in sequences and awaits_experience(edit.before)
            if entry.number and was_owed and not awaits_experience(edit.after):
                return entry.number
    raise Refusal("The log does not show that game's experience. Correct it with /gm adjust.")
