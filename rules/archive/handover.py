"""Giving a warband to another player."""

from rules.archive.edits import Edit
from rules.core import Command, Draft, Event, Hook, Refusal, rule
from rules.core.event import Summons
from rules.warband import Warband, warband_named, warband_of
from rules.warband.founding import require_room_for
from rules.warband.secrets import Peeked

player_replaced = Hook[[Draft, int, int, list[str]]]()
"""A warband has gone from one player to another. A listener passes on the parts that the first
had in games without it, and adds a phrase for each to the list."""


class HandOver(Command):
    tag = "archive.handover"

    warband: str
    user: int


class HandedOver(Event):
    tag = "archive.handed_over"

    warband: int
    name: str
    old: int
    new: int
    parts: list[str] = []  # in games that use no warband

    def summons(self) -> Summons:
        return [self.new]


@rule
def hand_over(draft: Draft, command: HandOver) -> None:
    draft.require_gm("hand a warband over")
    warband, player = warband_named(draft, command.warband), draft.player_of(command.user)
    if held := warband_of(draft, player):
        if held is warband:
            raise Refusal(f"{warband.name} are already that player's.")
        raise Refusal(
            f"That player has {held.name}, and a player has one warband in a campaign. "
            "Hand that one over first, or /warband retire it."
        )
    if warband.is_npc:
        require_room_for(draft, player)
    card = HandedOver(warband=warband.id, name=warband.name, old=warband.player, new=player)
    draft.announce(card)
    warband.player = player
    player_replaced(draft, card.old, player, card.parts)
    _announce_if_a_gm(draft, warband)


def announce_new_owners(draft: Draft, edits: list[Edit]) -> None:
    """Tell the channel of each warband that an undo has given to somebody else."""
    for edit in edits:
        back, since = edit.before, edit.after
        if isinstance(back, Warband) and isinstance(since, Warband) and back.player != since.player:
            warband = draft.get(Warband, back.id)
            draft.announce(
                HandedOver(warband=back.id, name=warband.name, old=since.player, new=back.player)
            )
            _announce_if_a_gm(draft, warband)


def _announce_if_a_gm(draft: Draft, warband: Warband) -> None:
    """Its new owner can read its secrets and then hand it back, so for a GM it is a peek.

    Discord tells only of the sender's roles. Any other GM is named by the handover's card.
    """
    if warband.is_npc:
        draft.announce(Peeked(gm=draft.sender, warbands=[warband.name]))
    elif warband.player in (draft.sender, draft.campaign.creator):
        draft.announce(Peeked(gm=warband.player, warbands=[warband.name]))
