"""Giving a warband to another player."""

from rules.core import Command, Draft, Event, Hook, Refusal, rule
from rules.core.event import Summons
from rules.warband import warband_named, warband_of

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
    card = HandedOver(warband=warband.id, name=warband.name, old=warband.player, new=player)
    draft.announce(card)
    warband.player = player
    player_replaced(draft, card.old, player, card.parts)
    if player == draft.sender:
        draft.peeks.add(warband.id)  # a GM could look, and then undo this
