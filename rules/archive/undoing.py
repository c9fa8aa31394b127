"""Taking back a public action, in public."""

from collections.abc import Iterator

from pydantic import Field

from rules.archive.censor import is_only_a_peek
from rules.archive.dependence import Edit, dependents, edits_of, finality, is_reminder
from rules.archive.exporting import Exported
from rules.archive.integrity import PLAYER, references, roster_faults
from rules.archive.reverting import revert
from rules.campaign.founding import require_free
from rules.core import Command, Draft, Event, Offer, Refusal, Wait, limits, rule, waiting
from rules.core.campaign import Campaign
from rules.core.event import EVERYONE, AnyEvent
from rules.core.log import Entry
from rules.core.needs import RawLog
from rules.postbattle import PostBattle
from rules.postbattle.commands import ShowSequence
from rules.warband import Warband, roster_changed, warband_of
from rules.warband.secrets import Peeked

RECENT = 16  # actions fetched at first in search of the last one that stands
NAMED = 40  # dependents that a refusal lists


class Undo(Command):
    tag = "archive.undo"
    heavy = True

    action: int | None = Field(default=None, ge=1, le=limits.AMOUNT * 1000)


class Undone(Event):
    tag = "archive.undone"
    final = "an undo"

    number: int
    gm: int
    events: list[AnyEvent]  # what that action had announced
    players: list[int]
    next: list[Wait] = []
    missed_deadline: bool


@rule
def undo(draft: Draft, command: Undo) -> None:
    draft.require_gm("undo an action")
    number = command.action or _last_standing(draft, draft.number)
    if number is None:
        raise Refusal("There is nothing to undo.")
    entry, later = _with_sequel(draft, number)
    _require_undoable(draft, entry, number, guessed=command.action is None)
    if blocking := list(dependents(entry, later)):
        raise _blocked(draft, number, blocking)
    edits = edits_of(entry)
    waited, players = waiting(draft), _players(draft, entry, edits)
    undone = Undone(
        number=number,
        gm=draft.sender,
        events=[event for event in _announced(entry) if not isinstance(event, Peeked)],
        players=players,
        missed_deadline=revert(draft, number, edits),
    )
    _require_sound(draft, number, edits, later)
    draft.announce(undone)
    _tell_families(draft, edits)
    undone.next = _next(draft, waited, players, edits)


def _actions_from(draft: Draft, number: int) -> list[Entry]:
    return [Entry.model_validate_json(entry) for entry in draft.fetch(RawLog(number))]


def _announced(entry: Entry) -> list[Event]:
    return [told.event for told in entry.told if told.audience == EVERYONE]


def _undone_by(entry: Entry) -> int | None:
    return next((each.number for each in _announced(entry) if isinstance(each, Undone)), None)


def _last_standing(draft: Draft, below: int) -> int | None:
    """The newest action that is not undone. Undos, exports and reminders are not play."""
    reach = RECENT
    while True:
        entries = _actions_from(draft, max(below - reach, 1))[::-1]
        undone = set(map(_undone_by, entries))
        for entry in entries:
            aside = any(isinstance(event, Undone | Exported) for event in _announced(entry))
            number = entry.number or below
            if number < below and not (aside or number in undone or is_reminder(entry)):
                return number
        if reach >= below:
            return None
        reach *= RECENT


def _with_sequel(draft: Draft, number: int) -> tuple[Entry, list[Entry]]:
    """An action, and those since that stand, oldest first."""
    entries = _actions_from(draft, number)
    if not entries or entries[0].number != number:
        raise Refusal(f"There is no action #{number}. A public card has its number at its foot.")
    undos = {undone: each.number for each in entries if (undone := _undone_by(each))}
    if number in undos:
        raise Refusal(f"#{number} has already been undone, by #{undos[number]}.")
    void = {*undos, *undos.values()}
    return entries[0], [each for each in entries[1:] if each.number not in void]


def _obstacle(entry: Entry) -> str:
    if is_only_a_peek(entry):
        return "a peek"
    return finality(entry) or ("a reminder" if is_reminder(entry) else "")


def _require_undoable(draft: Draft, entry: Entry, number: int, guessed: bool) -> None:
    if not (what := _obstacle(entry)):
        return
    earlier = _last_standing(draft, number) if guessed and is_only_a_peek(entry) else None
    advice = "Correct its results instead, with /gm adjust, for example."
    if _undone_by(entry):
        advice = "Give the undone command again instead; type its dice to keep them."
    raise Refusal(
        f"#{number} is {what}, which cannot be undone. {advice}",
        *([_offer(earlier)] if earlier else []),
    )


def _offer(number: int) -> Offer:
    return Offer(label=f"Undo #{number}", command=Undo(action=number))


def _blocked(draft: Draft, number: int, blocking: list[Entry], cause: str = "") -> Refusal:
    lines = [f"#{number} stays, because later actions depend on it{cause}:"]
    lines += [f"• #{each.number} {_described(draft, each)}" for each in blocking[:NAMED]]
    if rest := blocking[NAMED:]:
        lines.append(f"• and {len(rest)} more, up to #{rest[-1].number}")
    if not blocking or any(map(_obstacle, blocking)):
        lines.append("Not all of that can be undone, so correct the result instead: /gm adjust.")
        return Refusal("\n".join(lines))
    lines.append("Undo those first, newest first, or correct the result with /gm adjust.")
    return Refusal("\n".join(lines), _offer(blocking[-1].number or number))


def _described(draft: Draft, entry: Entry) -> str:
    if what := finality(entry):
        return what
    if entry.player is None:
        return "a deadline"
    warband = warband_of(draft, entry.player)
    words = entry.command.replace(".", ": ").replace("_", " ")
    return f"{words} ({warband.name})" if warband else words


def _require_sound(draft: Draft, number: int, edits: list[Edit], later: list[Entry]) -> None:
    campaign = draft.campaign
    if any(edit.kind is Campaign for edit in edits):
        require_free(draft, campaign.server, campaign.channel)
    rosters = {edit.key for edit in edits if edit.kind is Warband}
    if rosters and (fault := next(roster_faults(draft), None)):
        blocking = [
            entry
            for entry in later
            for edit in edits_of(entry)
            if edit.key in rosters or (edit.kind is Warband and edit.before is None)
        ]
        raise _blocked(draft, number, blocking, f" (there would be {fault})")


def _tell_families(draft: Draft, edits: list[Edit]) -> None:
    """A warrior who comes back needs a place in what has been set up without him."""
    for edit in edits:
        fields = (each.path[:1] for each in edit.differences)
        if edit.kind is Warband and ("warriors",) in fields:
            roster_changed(draft, draft.get(Warband, edit.key.id))


def _players(draft: Draft, entry: Entry, edits: list[Edit]) -> list[int]:
    """Those whom it concerns, as far as everyone can tell."""

    def named() -> Iterator[int | None]:
        yield entry.player
        for edit in edits:
            if edit.is_public and (document := edit.before or edit.after):
                for tag, id in (edit.key, *references(document)):
                    if tag == Warband.tag:
                        yield draft.get(Warband, id).player
                    elif tag == PLAYER:
                        yield id

    return sorted({player for player in named() if player})


def _next(draft: Draft, waited: list[Wait], players: list[int], edits: list[Edit]) -> list[Wait]:
    """What waits again, and the games of those concerned if it was part of one."""
    in_game = any(
        edit.is_public and not {edit.kind.tag, edit.kind.under} & {Campaign.tag, Warband.tag}
        for edit in edits
    )
    waits = waiting(draft)
    again = [wait for wait in waits if wait not in waited]
    again = again or list(_trading(draft, edits))
    return again or [wait for wait in waits if in_game and wait.player in players]


def _trading(draft: Draft, edits: list[Edit]) -> Iterator[Wait]:
    """The campaign does not wait for the last post-battle steps, but they need a button too."""
    for edit in edits:
        if isinstance(sequence := edit.before, PostBattle):
            warband = draft.get(Warband, sequence.warband)
            show = Offer(
                label=f"Post-battle: {warband.name}", command=ShowSequence(warband=warband.id)
            )
            text = f"{warband.name}: go on after {sequence.aftermath.title}"
            yield Wait(player=warband.player, text=text, offer=show)
