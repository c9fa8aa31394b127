"""Who may see a warband's secrets, and telling the channel when a GM has looked."""

from rules.core import Draft, Event, Refusal, Route, player_label, warband_label
from rules.core.event import EVERYONE, Viewer
from rules.warband.lookup import own_warband, warband_of
from rules.warband.model import Warband


class Peeked(Event):
    tag = "warband.peeked"
    route = Route.POST

    gm: int
    warbands: list[str]


def viewer_of(draft: Draft) -> Viewer:
    """What the sender may see. Being a GM opens no warband's secrets; only a peek does."""
    audiences = {EVERYONE, player_label(draft.sender), *map(warband_label, draft.peeks)}
    if own := warband_of(draft, draft.sender):
        audiences.add(warband_label(own.id))
    return Viewer(frozenset(audiences))


def recipient_of(draft: Draft, audience: str) -> int:
    """The player who gets a private event by DM."""
    kind, id = audience.split(":")
    return draft.get(Warband, int(id)).player if kind == Warband.tag else int(id)


def look_at(draft: Draft, warband: Warband) -> None:
    """Call this before an answer or a refusal can depend on a warband's purse or orders."""
    if draft.actor.user is None or warband.player in (draft.sender, draft.approved):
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
