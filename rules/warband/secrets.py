"""Who may see a warband's secrets, and telling the channel when a GM has looked."""

from rules.core import Draft, Event, Refusal, Route, player_label, warband_label
from rules.core.event import EVERYONE, Viewer
from rules.core.seats import is_seat, seat_of
from rules.warband.lookup import own_warband, warband_of
from rules.warband.model import NPC, Warband


class Peeked(Event):
    tag = "warband.peeked"
    route = Route.POST

    gm: int
    warbands: list[str]
    by_undo: bool = False  # which made `gm` their owner, whether or not that is a GM


def viewer_of(draft: Draft) -> Viewer:
    """What the sender may see. Being a GM opens no player's secrets; only a peek does."""
    audiences = {EVERYONE, player_label(draft.sender), *map(warband_label, draft.peeks)}
    if own := warband_of(draft, draft.sender):
        audiences.add(warband_label(own.id))
    if (ids := draft.ids(Warband, NPC)) and draft.is_gm:
        audiences.update(map(warband_label, ids), (player_label(seat_of(id)) for id in ids))
    return Viewer(frozenset(audiences))


def recipient_of(draft: Draft, audience: str) -> int:
    """The player who gets a private event by DM. For a GM's warband: the GM at hand, if any."""
    kind, id = audience.split(":")
    player = draft.get(Warband, int(id)).player if kind == Warband.tag else int(id)
    if not is_seat(player):
        return player
    return draft.sender if draft.sender and draft.is_gm else draft.charter.creator


def is_own(draft: Draft, warband: Warband) -> bool:
    """Whether its secrets are the sender's own, as those of a GM's warband are any GM's."""
    return warband.player == draft.sender or (warband.is_npc and draft.is_gm)


def look_at(draft: Draft, warband: Warband) -> None:
    """Call this before an answer or a refusal can depend on a warband's purse or orders."""
    if draft.actor.user is None or warband.player == draft.approved or is_own(draft, warband):
        return
    if not draft.is_gm:
        raise Refusal(f"Only the player of {warband.name} can see or spend what they hold.")
    draft.peeks.add(warband.id)


def own_secrets(draft: Draft, id: int | None = None) -> Warband:
    """`own_warband`, for a command on the purse or the orders."""
    warband = own_warband(draft, id)
    look_at(draft, warband)
    return warband


def announce_peeks(draft: Draft) -> None:
    if draft.peeks:
        names = [draft.get(Warband, id).name for id in sorted(draft.peeks)]
        draft.announce(Peeked(gm=draft.sender, warbands=names))
