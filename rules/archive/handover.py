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
    roles: list[int] = []  # the new player's, by which a GM is known
    manages_server: bool = False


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
    is_gm = command.manages_server or draft.charter.gm_role in command.roles
    # A GM could read its secrets and hand it back.
    if is_gm or player in (draft.sender, draft.charter.creator):
        draft.announce(Peeked(gm=player, warbands=[warband.name]))


def announce_new_owners(draft: Draft, edits: list[Edit]) -> None:
    """Tell the channel of each warband that an undo has given to somebody else.

    It is a peek whoever gets it, since Discord tells only of the roles of those in a command.
    """
    for edit in edits:
        back, since = edit.before, edit.after
        if isinstance(back, Warband) and isinstance(since, Warband) and back.player != since.player:
            name = draft.get(Warband, back.id).name
            draft.announce(
                HandedOver(warband=back.id, name=name, old=since.player, new=back.player)
            )
            draft.announce(Peeked(gm=back.player, warbands=[name], by_undo=True))
