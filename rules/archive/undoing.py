"""Taking back a public action, in public."""

from collections.abc import Iterator

from pydantic import Field

from rules.archive.censor import is_only_a_peek
from rules.archive.edits import Edit
from rules.archive.handover import announce_new_owners
from rules.archive.integrity import PLAYER, references, roster_faults
from rules.archive.reverting import revert
from rules.archive.searching import (
    Blocker,
    Blockers,
    action_numbered,
    edits_and_dependents,
    last_standing,
    obstacle,
    roster_changers,
)
from rules.archive.undone import Undone, announced, undone_by
from rules.battle import Battle, Settle
from rules.book.previewing import book_faults
from rules.campaign.founding import require_free
from rules.core import Costly, Draft, Event, Offer, Refusal, Wait, ask_first, limits, rule, waiting
from rules.core.campaign import Campaign
from rules.core.document import FrozenDocument
from rules.core.log import Entry
from rules.core.needs import LogEntries, Scan
from rules.fight.board import FightEvent, present_card
from rules.postbattle import PostBattle
from rules.postbattle.steps import Played, as_it_stands
from rules.postbattle.views import offer_to_show
from rules.warband import Warband, roster_changed, warband_of
from rules.warband.secrets import Peeked

CARDS_BACK = 100  # of a game's actions, searched for one that stands


class Undo(Costly):
    tag = "archive.undo"
    heavy = True

    action: int | None = Field(default=None, ge=1, le=limits.AMOUNT * 1000)
    battle: int | None = None  # whose winner is being corrected, which is offered next
    winners: list[int] = []


@rule
def undo(draft: Draft, command: Undo) -> None:
    draft.require_gm("undo an action")
    number = command.action or draft.fetch(Scan(last_standing, (draft.number,)))
    if number is None:
        raise Refusal("There is nothing to undo.")
    entry = draft.fetch(Scan(action_numbered, (number,)))
    _require_undoable(draft, entry, number, guessed=command.action is None)
    edits, blockers = draft.fetch(Scan(edits_and_dependents, (number,)))
    if blockers.total:
        raise _blocked(draft, number, blockers)
    waited, players = waiting(draft), _players(draft, entry, edits)
    undone = Undone(
        number=number,
        gm=draft.sender,
        events=[event for event in announced(entry) if not isinstance(event, Peeked)],
        players=players,
        missed_deadline=revert(draft, number, edits),
    )
    _require_sound(draft, number, edits)
    ask_first(draft, command, _loss(draft, entry, number), f"Undo #{number}")
    draft.announce(undone)
    announce_new_owners(draft, edits)
    _tell_families(draft, edits)
    undone.next = _correction(draft, command) or _next(draft, entry, waited, players, edits)
    if live := undone.live():
        # With nothing left of a game, its card says why, unless it never had a live one.
        instead: list[Event] = [] if _ends_its_game(undone.events) else [undone]
        card = _standing_card(draft, live.game, number)
        if any(isinstance(event, FightEvent) for event in card):
            card = present_card(draft, live.game)  # a later card still shows what is undone
        card = [as_it_stands(draft, each) if isinstance(each, Played) else each for each in card]
        card = card or instead
        draft.restored = [] if _ends_its_game(card) else card


def _loss(draft: Draft, entry: Entry, number: int) -> str:
    return (
        f"#{number}, {_in_words(draft, entry.command, entry.player)}, will no longer count. "
        "An undo is final: giving the command again rolls anew, unless its dice are typed."
    )


def _ends_its_game(events: list[Event]) -> bool:
    return any(live.ends for event in events if (live := event.live()))


def _standing_card(draft: Draft, game: str, number: int) -> list[Event]:
    """Return what the game's newest action that still stands put on its live card."""
    gone: set[int | None] = {number}
    for entry in draft.fetch(LogEntries(game=game, limit=CARDS_BACK)):
        if other := undone_by(entry):
            gone.add(other)
        elif entry.number not in gone:
            return [
                each for each in announced(entry) if (live := each.live()) and live.game == game
            ]
    return []


def _correction(draft: Draft, command: Undo) -> list[Wait]:
    if command.battle is None:
        return []
    battle = draft.find(Battle, command.battle)
    if battle and battle.is_over() and battle.winners == command.winners:
        return []  # the undo was that of a wrong correction
    settle = Settle(battle=command.battle, winners=command.winners)
    offer = Offer(label="Correct the winner", command=settle)
    return [Wait(player=None, text=f"go on correcting battle {command.battle}", offer=offer)]


def _require_undoable(draft: Draft, entry: Entry, number: int, guessed: bool) -> None:
    if not (what := obstacle(entry)):
        return
    steps_over = guessed and is_only_a_peek(entry)
    earlier = draft.fetch(Scan(last_standing, (number,))) if steps_over else None
    advice = "Correct its results instead, with /gm adjust, for example."
    if undone_by(entry):
        advice = "Give the undone command again instead; type its dice to keep them."
    raise Refusal(
        f"#{number} is {what}, which cannot be undone. {advice}",
        *([_offer(earlier)] if earlier else []),
    )


def _offer(number: int) -> Offer:
    return Offer(label=f"Undo #{number}", command=Undo(action=number))


def _blocked(draft: Draft, number: int, blockers: Blockers, cause: str = "") -> Refusal:
    lines = [f"#{number} stays, because later actions depend on it{cause}:"]
    lines += listed_blockers(draft, blockers)
    if not (blockers.total and blockers.undoable):
        lines.append("Not all of that can be undone, so correct the result instead: /gm adjust.")
        return Refusal("\n".join(lines))
    lines.append("Undo those first, newest first, or correct the result with /gm adjust.")
    return Refusal("\n".join(lines), _offer(blockers.newest or number))


def listed_blockers(draft: Draft, blockers: Blockers) -> list[str]:
    lines = [f"• #{each.number} {_described(draft, each)}" for each in blockers.oldest]
    if rest := blockers.total - len(blockers.oldest):
        lines.append(f"• and {rest} more, up to #{blockers.newest}")
    return lines


def _described(draft: Draft, action: Blocker) -> str:
    return action.finality or _in_words(draft, action.command, action.player)


def _in_words(draft: Draft, command: str, player: int | None) -> str:
    if player is None:
        return "a deadline"
    warband = warband_of(draft, player)
    words = command.replace(".", ": ").replace("_", " ")
    return f"{words} ({warband.name})" if warband else words


def _require_sound(draft: Draft, number: int, edits: list[Edit]) -> None:
    campaign = draft.campaign
    if any(edit.kind is Campaign for edit in edits):
        require_free(draft, campaign.server, campaign.channel)
    in_the_book = any(issubclass(edit.kind, FrozenDocument) for edit in edits)
    if in_the_book and (faults := book_faults(draft)):
        raise Refusal(f"#{number} stays, because the book has since come to need it. {faults[0]}")
    rosters = frozenset(edit.key for edit in edits if edit.kind is Warband)
    if rosters and (fault := next(roster_faults(draft), None)):
        blockers = draft.fetch(Scan(roster_changers, (number, rosters)))
        raise _blocked(draft, number, blockers, f" (there would be {fault})")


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


def _next(
    draft: Draft, entry: Entry, waited: list[Wait], players: list[int], edits: list[Edit]
) -> list[Wait]:
    """Return what waits again, or else the games of those concerned: of its family, if any."""
    in_game = any(
        edit.is_public and not {edit.kind.tag, edit.kind.under} & {Campaign.tag, Warband.tag}
        for edit in edits
    )
    waits = waiting(draft)
    again = [wait for wait in waits if wait not in waited]
    again = again or list(_trading(draft, edits))
    theirs = [wait for wait in waits if in_game and wait.player in players]
    family = entry.command.partition(".")[0] + "."
    alike = [wait for wait in theirs if wait.offer and wait.offer.command.tag.startswith(family)]
    return again or alike or theirs


def _trading(draft: Draft, edits: list[Edit]) -> Iterator[Wait]:
    """The campaign does not wait for the last post-battle steps, but they need a button too."""
    for edit in edits:
        if isinstance(sequence := edit.before, PostBattle):
            warband = draft.get(Warband, sequence.warband)
            text = f"{warband.name}: go on after {sequence.aftermath.title}"
            yield Wait(player=warband.player, text=text, offer=offer_to_show(warband))
