"""Running one rule on a draft, and what that leaves to store and to say."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core import (
    Command,
    Document,
    Draft,
    Event,
    Query,
    Refusal,
    Rolling,
    Secrecy,
    limits,
    perform,
)
from rules.core.campaign import Campaign, DiceSecret
from rules.core.deriving import before_storing
from rules.core.dice import read_typed
from rules.core.document import Key, Stored
from rules.core.draft import Occasion
from rules.core.event import EVERYONE, Told
from rules.core.log import Change, Entry, Past
from rules.engine.letters import Letter, letters_of
from rules.warband import announce_peeks


@dataclass(slots=True)
class Outcome:
    campaign_id: int
    campaign: Campaign
    told: list[Told]
    letters: list[Letter]
    people: dict[int, int | None]
    entry: Entry | None = None  # None for a query, which stores nothing
    documents: dict[Key, Stored | None] = field(default_factory=dict)
    newcomers: dict[int, int | None] = field(default_factory=dict)
    refusal: Refusal | None = None  # the command was refused, but a GM's look is announced
    handouts: list[Event] = field(default_factory=list)
    past: Past | None = field(default=None, repr=False)  # too large for `asyncio.run` to repr
    deletes_campaign: bool = False


class Decision(NamedTuple):
    """A draft on which a command's rule has run."""

    draft: Draft
    command: Command
    chapter: int  # in which it was given
    refusal: Refusal | None


def decide(occasion: Occasion, command: Command) -> Decision:
    """Carry a command out on a fresh draft. Nothing outside the draft changes."""
    draft = Draft(occasion, read_typed(command.dice) if isinstance(command, Rolling) else ())
    existing = draft.has(Campaign)
    chapter = draft.charter.chapter if existing else 1
    refused = None
    try:
        if existing:
            _admit(draft, command)
        perform(draft, command)
        draft.dice.require_all_used()
    except Refusal as refusal:
        if not draft.peeks:
            raise
        # The refusal may have told the GM something, so the look stands.
        refused, peeks, draft = refusal, draft.peeks, Draft(occasion)
        draft.peeks = peeks
    announce_peeks(draft)
    return Decision(draft, command, chapter, refused)


def outcome_of(decision: Decision) -> Outcome:
    """Work out a decision's log entry, documents and letters. It can be run again."""
    draft, command, chapter, refusal = decision
    if draft.deletes_campaign or (isinstance(command, Query) and not draft.peeks):
        id, letters = draft.occasion.shelf.campaign, letters_of(draft, None)
        outcome = Outcome(id, draft.charter, draft.told, letters, draft.people)
    else:
        outcome = _logged(draft, command, chapter)
    outcome.refusal, outcome.handouts = refusal, draft.handouts
    outcome.deletes_campaign = draft.deletes_campaign
    return outcome


def _admit(draft: Draft, command: Command) -> None:
    if draft.charter.ended and not command.after_end:
        raise Refusal(f"{draft.charter.name} has ended. Start another with /campaign create.")
    if draft.player != draft.sender:
        draft.require_gm("act for another player")
    if isinstance(command, Rolling) and command.dice:
        draft.charter.house_rules.dice.require_typed()


def _logged(draft: Draft, command: Command, chapter: int) -> Outcome:
    if draft.newcomers and len(draft.people) > limits.PEOPLE and not draft.is_gm:
        raise Refusal(
            f"This campaign takes nobody new: the limit is {limits.PEOPLE:,} people. "
            "A GM can start another."
        )
    changes = draft.changes()
    is_public = any(told.audience == EVERYONE for told in draft.told)
    if not is_public and draft.actor.user is not None:
        _require_no_trace(draft, command, list(changes))
    number = draft.number if is_public else None
    logged = [key for key in changes if Document.tagged(key.tag).logged]
    entry = Entry(
        action=draft.occasion.action,
        number=number,
        command=command.tag,
        chapter=chapter,
        at=draft.now,
        sender=draft.sender or None,
        player=draft.player or None,
        told=[told.for_the_log() for told in draft.told],
        rolls=draft.dice.rolls,
        # An import brings a log with every change that led to its documents.
        changes=[] if draft.past else [_change(key, *changes[key]) for key in logged],
        sealed=Secrecy.SEALED in [kind.secrecy for kind in draft.consulted - {DiceSecret}],
    )
    documents = {key: after for key, (_, after) in changes.items()}
    before_storing(draft, entry, changes, documents)
    return Outcome(
        campaign_id=draft.occasion.shelf.campaign,
        campaign=draft.charter,
        told=draft.told,
        letters=letters_of(draft, number),
        people=draft.people,
        entry=entry,
        documents=documents,
        newcomers=draft.newcomers,
        past=draft.past,
    )


def _change(key: Key, old: Stored | None, new: Stored | None) -> Change:
    return Change.between(key, old.body if old else None, new.body if new else None)


def _require_no_trace(draft: Draft, command: Command, changed: list[Key]) -> None:
    """Raise if a secret action did something that others could notice, which is a bug."""
    traces = [key.tag for key in changed if Document.tagged(key.tag).secrecy is Secrecy.PUBLIC]
    traces += [roll.purpose for roll in draft.dice.rolls if not roll.private]
    if traces:
        raise RuntimeError(f"{command.tag} announced nothing but left public traces: {traces}")
