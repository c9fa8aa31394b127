"""Routed parties, and henchmen left without a Hero: they fall back, or scatter."""

from rules.chapter import Phase, phase
from rules.core import Costly, Draft, Event, Model, Offer, Refusal, ask_first, listed, rule
from rules.core.asking import HOW_TO_UNDO
from rules.core.event import Summons
from rules.postbattle import injuries_owed
from rules.postbattle.commands import ShowSequence
from rules.turf.board import Board, Piece
from rules.turf.model import Brawl, head, warrior_meant
from rules.turf.views import Asked
from rules.warband import Warband, own_warband


class Retreat(Costly):
    tag = "turf.retreat"

    warband: int | None = None
    party: int | str | None = None  # any warrior in it
    to: int | str | None = None


class Routed(Model):
    """A party whose player has yet to say where it goes."""

    party: str
    street: str
    offers: list[Offer]


class FellBack(Event):
    tag = "turf.fell_back"

    warband: str
    player: int
    done: list[str]
    routed: list[Routed]
    injuries_first: bool

    def summons(self) -> Summons:
        return [self.player] if self.routed else []


def offer_to_retreat(warband: Warband) -> Offer:
    return Offer(label="Retreat", command=Retreat(warband=warband.id))


def rout(board: Board, brawl: Brawl, warband: int) -> None:
    """Its parties in the street must retreat. One that never arrived stays where it was."""
    # A brawl played between a close and the next reveal is the earlier chapter's.
    chapter = board.draft.charter.chapter - (phase(board.draft) is Phase.ORDERS)
    for party in board.turfs[warband].parties:
        if party.brawl == brawl.id:
            party.brawl = party.edge = None
            if party.street == brawl.street:
                party.routed_in = chapter


def routed(board: Board, warband: Warband) -> list[Piece]:
    """Those with a Hero first, since the others follow one."""
    pieces = [piece for piece in board.pieces_of(warband.id) if piece.party.routed_in is not None]
    return sorted(pieces, key=lambda piece: not piece.has_hero)


def refuges(board: Board, piece: Piece) -> list[int]:
    """Where a party may retreat to, its own streets first."""
    own, street = piece.warband.id, board.city.streets[piece.party.street or 0]
    safe = [id for id in street.adjacent if board.is_safe(id, own)]
    if piece.has_hero:
        safe = [id for id in safe if board.holder(id) in (own, None)]
    else:
        safe = [id for id in safe if host_in(board, own, id)]
    return sorted(safe, key=lambda id: (board.holder(id) != own, board.city.name(id)))


def undecided_streets(board: Board, piece: Piece) -> list[int]:
    """The streets next to a party whose unplayed brawl could yet leave it a way out."""
    own, street = piece.warband.id, board.city.streets[piece.party.street or 0]
    brawls = (board.brawls[id] for id in street.adjacent if id in board.brawls)
    return [brawl.street for brawl in brawls if board.battle(brawl).side(own)]


def host_in(board: Board, warband: int, street: int) -> Piece | None:
    """A party with a Hero that others can join there."""
    here = (piece for piece in board.pieces_of(warband) if piece.party.street == street)
    return next((piece for piece in here if piece.has_hero and not piece.party.routed_in), None)


def _fall_back(board: Board, piece: Piece, to: int | None) -> str:
    warband, party = piece
    name, routed_in = piece.name, party.routed_in or 0
    party.routed_in, party.street = None, to
    if to is None:
        party.hides_through = routed_in + 1
        where = "friendly or free street" if piece.has_hero else "Hero"
        return f"{name}: no {where} is near. Scattered through chapter {party.hides_through}."
    if not piece.has_hero and (host := host_in(board, warband.id, to)):
        board.turfs[warband.id].merge(party, host.party)
        return f"{name}: joined {host.name} in {board.city.name(to)}."
    party.retreated = routed_in == board.draft.charter.chapter
    is_unclaimed = not board.holder(to) and all(p.retreated for _, p in board.staying_in(to))
    unclaimed = ", without claiming it this chapter" * is_unclaimed
    return f"{name}: retreated to {board.city.name(to)}{unclaimed}."


def gather_leaderless(board: Board, warband: Warband) -> None:
    """Henchmen without a Hero join one in their street, or else have to go and find one."""
    turf = board.turfs[warband.id]
    for piece in board.pieces_of(warband.id):
        party = piece.party
        if piece.has_hero or party.street is None or party.brawl is not None:
            continue
        beside = [each for each in board.pieces_of(warband.id) if each.party.street == party.street]
        if host := next((each for each in beside if each.has_hero), None):
            turf.merge(party, host.party)
        elif party.routed_in is None:
            party.routed_in = board.draft.charter.chapter


def plain_retreats(board: Board, warband: Warband) -> list[str]:
    """Carry out the retreats that leave no choice, unless injuries come first.

    No party scatters while its warband may still win the street next door.
    """
    lines = []
    for piece in [] if injuries_owed(board.draft, warband) else routed(board, warband):
        if len(options := refuges(board, piece)) > 1:
            break  # where it goes may open a way for those behind it
        if not options and undecided_streets(board, piece):
            break
        lines.append(_fall_back(board, piece, next(iter(options), None)))
    return lines


def offer_retreats(
    board: Board, warband: Warband, *, injuries_first: bool = False, done: tuple[str, ...] = ()
) -> None:
    """Carry out the retreats that leave no choice, and ask about the others."""
    gather_leaderless(board, warband)
    injuries_first = injuries_first or injuries_owed(board.draft, warband)
    lines = [*done, *([] if injuries_first else plain_retreats(board, warband))]
    left = [
        Routed(
            party=piece.name,
            street=board.city.name(piece.party.street or 0),
            offers=_offers(board, piece),
        )
        for piece in routed(board, warband)
    ]
    if lines or left:
        board.draft.announce(
            FellBack(
                warband=warband.name,
                player=warband.player,
                done=lines,
                routed=left,
                injuries_first=injuries_first,
            )
        )


def force_retreats(board: Board) -> list[str]:
    """Send every routed party the first way open, since the next moves cannot wait.

    Those with the fewest ways go first, so that a party with a choice takes nobody's only one.
    """
    warbands, lines = board.warbands.values(), []
    for warband in warbands:
        gather_leaderless(board, warband)
    while next_of_each := [piece for each in warbands for piece in routed(board, each)[:1]]:
        piece = min(next_of_each, key=lambda each: len(refuges(board, each)))
        to = next(iter(refuges(board, piece)), None)
        lines.append(f"{piece.warband.name}, {_fall_back(board, piece, to)}")
    return lines


def _offers(board: Board, piece: Piece) -> list[Offer]:
    warband = piece.warband
    first = head(warband, piece.party.warriors)
    who = f"{first.name} to" if len(routed(board, warband)) > 1 else "To"

    def offer(label: str, to: int | None) -> Offer:
        return Offer(label=label, command=Retreat(warband=warband.id, party=first.id, to=to))

    ways = [offer(f"{who} {board.city.name(id)}", id) for id in refuges(board, piece)]
    return ways or [offer(f"Scatter: {first.name}", None)]


@rule
def retreat(draft: Draft, command: Retreat) -> None:
    board, warband = Board(draft), own_warband(draft, command.warband)
    board.turf_of(warband)
    pieces = routed(board, warband)
    if command.party is not None:
        warrior = warrior_meant(warband, command.party)
        pieces = [piece for piece in pieces if warrior.id in piece.party.warriors]
    if not pieces:
        whose = "That party does not have" if command.party else f"{warband.name} do not have"
        raise Refusal(f"{whose} to retreat. /turf party shows where everyone is.")
    if injuries_owed(draft, warband):
        raise Refusal(
            f"{warband.name} roll injuries before they retreat: /postbattle injuries.",
            Offer(label="Show what is owed", command=ShowSequence(warband=warband.id)),
        )
    offers = [offer for piece in pieces for offer in _offers(board, piece)]
    to = None if command.to is None else board.city.street(command.to)
    if to is None and len(offers) > 1:
        text = f"{listed(piece.name for piece in pieces)} must retreat."
        draft.tell(Asked(question="Where to?", text=text, offers=offers))
        return
    able = [piece for piece in pieces if to is None or to.id in refuges(board, piece)]
    if to and not able:
        ways = board.city.names({id for piece in pieces for id in refuges(board, piece)})
        raise Refusal(
            f"There is no retreating to {to.name}. It takes an adjacent street with no enemy or "
            "unplayed brawl: your own or nobody's, or for henchmen alone one with your Hero. "
            + (f"Choose {listed(ways, 'or')}." if ways else "There is none, so they scatter."),
            *offers,
        )
    if stranded := [piece for piece in able if not refuges(board, piece)]:
        ask_first(draft, command, _cost_of_scattering(board, stranded[0]), "Scatter")
    done = [
        _fall_back(board, piece, to.id if to else next(iter(refuges(board, piece)), None))
        for piece in able
    ]
    offer_retreats(board, warband, done=(*done, HOW_TO_UNDO) if stranded else tuple(done))


def _cost_of_scattering(board: Board, piece: Piece) -> str:
    loss = f"{piece.name} would scatter, and miss chapter {(piece.party.routed_in or 0) + 1}."
    if streets := board.city.names(undecided_streets(board, piece)):
        loss += f" If you wait, a win in {listed(streets, 'or')} may open a way out."
    return loss


def retreat_streets(draft: Draft) -> list[str]:
    board, warband = Board(draft), own_warband(draft)
    board.turf_of(warband)
    return board.city.names({id for each in routed(board, warband) for id in refuges(board, each)})
