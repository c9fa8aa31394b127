"""Changes made by hand are public, and a house rule makes them wait for a GM."""

import re
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Annotated, Any, TypeVar

from pydantic import PlainSerializer

from rules.core import AnyCommand, Command, Draft, Offer, Refusal, Rolling, Wait, perform, rule
from rules.core.dice import read_typed
from rules.core.document import Document, Secrecy
from rules.core.draft import SceneEvent
from rules.core.event import EVERYONE, AnyEvent, Event, Group, Summons
from rules.core.names import folded
from rules.warband.house_rules import WarbandRules
from rules.warband.model import Warband
from rules.warband.rating import rating
from rules.warband.treasury import TooDear

C = TypeVar("C", bound=Command)

MOST_PROPOSALS = 10  # that wait for one player


class RosterChanged(SceneEvent):
    tag = "warband.changed"

    warband: int
    name: str = ""
    changes: list[str]
    rating: int = 0
    models: int = 0

    def set_scene(self, draft: Draft) -> None:
        warband = draft.get(Warband, self.warband)
        self.name, self.rating, self.models = warband.name, rating(warband), warband.models


class Parted(RosterChanged):
    """A change that its player cannot take back, so its card says who can."""

    tag = "warband.parted"


def announce_change(draft: Draft, warband: Warband, *changes: str) -> None:
    draft.announce(RosterChanged(warband=warband.id, changes=list(changes)))


def _as_given(command: Command) -> dict[str, Any]:
    """Leave out the options that were left out, since the lists may fill those in."""
    given = command.model_dump(mode="json", include=command.model_fields_set)
    return {"tag": command.tag, "data": given}


class Proposal(Document):
    tag = "proposal"
    secrecy = Secrecy.PUBLIC

    player: int
    summary: str
    command: Annotated[AnyCommand, PlainSerializer(_as_given)]


class Proposed(Event):
    tag = "warband.proposed"

    proposal: int
    player: int
    preview: list[AnyEvent]

    def summons(self) -> Summons:
        return [Group.GMS]


class Answer(Command):
    tag = "warband.answer"

    proposal: int
    approve: bool


class Declined(Event):
    tag = "warband.declined"

    player: int
    summary: str
    too_dear: bool = False  # a GM approved it, but the gold has gone since

    def summons(self) -> Summons:
        return [self.player]


def by_hand(change: Callable[[Draft, C], None]) -> Callable[[Draft, C], None]:
    """Put this under `@rule` where a player edits their own roster."""

    @wraps(change)
    def now_or_later(draft: Draft, command: C) -> None:
        if needs_approval(draft):
            # A rehearsal refuses bad input now, and shows the GM what would happen.
            change(rehearsal := Draft(draft.occasion), command)
            propose(draft, command, rehearsal)
        else:
            change(draft, command)

    return now_or_later


def needs_approval(draft: Draft) -> bool:
    return draft.rules_of(WarbandRules).approval and not draft.is_gm


def propose(draft: Draft, command: Command, rehearsal: Draft) -> None:
    """Keep a command, typed dice and all, for a GM, who sees what the rehearsal announced."""
    if len(proposals_of(draft, draft.player)) >= MOST_PROPOSALS:
        raise Refusal(
            f"{MOST_PROPOSALS} of your changes wait for a GM, which is the limit. "
            "Ask a GM to answer them, or withdraw one with its Decline button."
        )
    preview = [told.event for told in rehearsal.told if told.audience == EVERYONE]
    summary = " ".join(
        f"{event.name}: {' '.join(event.changes)}"
        for event in preview
        if isinstance(event, RosterChanged)
    )
    id = draft.next_id(Proposal)
    draft.dice.load(())
    draft.add(Proposal(id=id, player=draft.player, summary=summary, command=command))
    draft.announce(Proposed(proposal=id, player=draft.player, preview=preview))


@rule
def answer(draft: Draft, command: Answer) -> None:
    proposal = draft.find(Proposal, command.proposal)
    if proposal is None:
        raise Refusal("That change has already been answered, or has lapsed.")
    if command.approve or draft.player != proposal.player:
        draft.require_gm("approve or decline a change")
    draft.remove(proposal)
    if command.approve and _is_affordable(draft, proposal):
        _carry_out(draft, proposal)
    else:
        draft.announce(
            Declined(player=proposal.player, summary=proposal.summary, too_dear=command.approve)
        )


def _carry_out(draft: Draft, proposal: Proposal) -> None:
    draft.player = draft.approved = proposal.player
    if isinstance(proposal.command, Rolling):
        draft.dice.load(read_typed(proposal.command.dice))
    perform(draft, proposal.command)


def _is_affordable(draft: Draft, proposal: Proposal) -> bool:
    """A refusal would show the GM the balance, and let them try again and again unseen."""
    rehearsal = Draft(draft.occasion)
    rehearsal.remove(proposal)
    try:
        _carry_out(rehearsal, proposal)
    except TooDear:
        return False
    return True


def proposals_of(draft: Draft, player: int) -> list[Proposal]:
    return [proposal for proposal in draft.all(Proposal) if proposal.player == player]


def drop_proposals(draft: Draft, player: int) -> None:
    for proposal in proposals_of(draft, player):
        draft.remove(proposal)


def follow_warband_rename(draft: Draft, warband: Warband, old: str) -> None:
    """Put the new name in a warband's own proposals, and in the gifts proposed to it."""
    for proposal in draft.all(Proposal):
        if proposal.player == warband.player and proposal.summary.startswith(f"{old}: "):
            proposal.summary = warband.name + proposal.summary.removeprefix(old)
        _rename_in(proposal, ["warband"], old, warband.name)


def follow_warrior_rename(draft: Draft, warband: Warband, old: str, new: str) -> None:
    for proposal in proposals_of(draft, warband.player):
        _rename_in(proposal, ["warrior", "to"], old, new)


def _rename_in(proposal: Proposal, options: list[str], old: str, new: str) -> None:
    for option in options:
        typed = getattr(proposal.command, option, None)
        if isinstance(typed, str) and folded(typed) == folded(old):
            proposal.command = proposal.command.model_copy(update={option: new})
            who, colon, what = proposal.summary.partition(": ")
            parts = re.split(rf"(?<!\w){re.escape(old)}(?!\w)", what, maxsplit=1)
            proposal.summary = who + colon + new.join(parts)


def waiting(draft: Draft) -> Iterator[Wait]:
    for proposal in draft.all(Proposal):
        approve = Answer(proposal=proposal.id, approve=True)
        yield Wait(
            player=None,
            text=f"Approve change {proposal.id}. {proposal.summary}",
            offer=Offer(label=f"Approve change {proposal.id}", command=approve),
        )
