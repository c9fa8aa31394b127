"""The GM's warbands: founding one, and choosing which a GM plays. See `rules.core.seats`."""

from rules.core import Command, Draft, Event, Refusal, folded, rule
from rules.core.seats import Seated, seat_of
from rules.warband.founding import CreateWarband, create_warband
from rules.warband.lookup import npcs, warband_named, warband_of
from rules.warband.model import Warband

MYSELF = "Myself"


class CreateNpc(CreateWarband):
    tag = "npc.create"


class Play(Command):
    tag = "npc.play"
    after_end = True

    warband: str | None = None
    id: int | None = None  # from a menu, where 0 is the GM himself


class Playing(Event):
    tag = "npc.playing"

    npc: int | None
    npcs: dict[int, str]
    own: str | None  # the name of the GM's own warband


@rule
def create_npc(draft: Draft, command: CreateNpc) -> None:
    take_new_seat(draft)
    create_warband(draft, command)
    welcome_npc(draft)


def take_new_seat(draft: Draft) -> None:
    """Act for the seat of the warband that is founded next."""
    draft.require_gm("found a warband for the GMs")
    draft.player = seat_of(draft.coming_id(Warband))


def welcome_npc(draft: Draft) -> None:
    """A GM without a warband plays his new one at once. One who has his own must choose to."""
    if not warband_of(draft, draft.sender):
        _sit(draft, warband_of(draft, draft.player))
    _tell_seat(draft)


@rule
def play(draft: Draft, command: Play) -> None:
    draft.require_gm("play the GMs' warbands")
    if command.id is not None:
        _sit(draft, draft.get(Warband, command.id) if command.id else None)
    elif command.warband:
        is_myself = folded(command.warband) == folded(MYSELF)
        _sit(draft, None if is_myself else warband_named(draft, command.warband))
    _tell_seat(draft)


def _sit(draft: Draft, warband: Warband | None) -> None:
    seated = draft.find(Seated, draft.sender)
    if warband is None or warband.player == draft.sender:
        if seated:
            draft.remove(seated)
    elif warband.retired:
        raise Refusal(f"{warband.name} have retired.")
    elif not warband.is_npc:
        raise Refusal(f"{warband.name} are a player's. To act for them, use the player option.")
    else:
        draft.add(Seated(id=draft.sender, seat=warband.player))


def _tell_seat(draft: Draft) -> None:
    seated, own = draft.find(Seated, draft.sender), warband_of(draft, draft.sender)
    npc = warband_of(draft, seated.seat) if seated else None
    names = {each.id: each.name for each in npcs(draft)}
    draft.tell(Playing(npc=npc.id if npc else None, npcs=names, own=own.name if own else None))


def playable_names(draft: Draft) -> list[str]:
    own = warband_of(draft, draft.sender)
    return [own.name if own else MYSELF, *(each.name for each in npcs(draft))]
