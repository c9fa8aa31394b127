"""The reveal: every party moves at once, and brawls break out where they meet."""

from rules.battle import Status, join
from rules.core import Draft, Event, Route, Section, chronicle, set_alarm
from rules.core.event import Summons
from rules.turf.board import Board
from rules.turf.brawls import (
    BrawlView,
    EndDeclarations,
    brawl_view,
    called_to,
    open_brawl,
    roll_scenario,
    undeclared,
)
from rules.turf.city import City, table_edge
from rules.turf.closing import take_conquests
from rules.turf.declaring import ALARM, declaring, make_ready
from rules.turf.model import Party
from rules.turf.plans import Plan, marching, sealed_columns
from rules.turf.recruits import muster
from rules.turf.retreats import force_retreats
from rules.turf.tables import Ground
from rules.turf.views import MapView, map_view
from rules.warband import Warband


class PartiesMoved(Event):
    tag = "turf.moved"
    route = Route.POST

    map: MapView
    remarks: list[str] = []
    brawls: list[BrawlView] = []

    def summons(self) -> Summons:
        return called_to(self.brawls)


class OrdersAmended(Event):
    tag = "turf.orders_amended"
    route = Route.POST

    warband: str
    faults: list[str]


def reveal(draft: Draft) -> None:
    if draft.find(City) is None or not (board := Board(draft)).turfs:
        return
    # Told first, because a forfeit that follows from the moves has cards of its own.
    draft.announce(card := PartiesMoved(map=map_view(board)))
    # A brawl carried over and won since the close, or its winner would have to fight for it again.
    for line in take_conquests(board):
        chronicle(draft, Section.STREETS, line, is_headline=True)
        card.remarks.append(line)
    for warband in board.warbands.values():
        muster(board, warband)
    card.remarks += force_retreats(board)
    for warband in board.warbands.values():
        card.remarks += _march(board, warband)
    for plan in draft.all(Plan):
        draft.remove(plan)
    contested = [street for street in board.city.streets if _engage(board, street)]
    card.remarks += _turn_back(board)
    # Who is free is judged before any street is lost or any party is sent, so order plays no part.
    grounds = {street: _ground(board, street) for street in contested if street not in board.brawls}
    for street, ground in grounds.items():
        card.remarks += _contest(board, street, ground)
    new = declaring(board)
    card.remarks += make_ready(board, [brawl for brawl in new if not undeclared(board, brawl)])
    if until := [brawl.declare_until for brawl in board.brawls.values() if brawl.declare_until]:
        set_alarm(draft, ALARM, until[0], EndDeclarations())
    board = Board(draft)
    card.map = map_view(board)
    card.brawls = [brawl_view(board, brawl) for brawl in board.brawls.values()]


def _march(board: Board, warband: Warband) -> list[str]:
    turf, remarks = board.turfs[warband.id], []
    orders = marching(board, warband, sealed_columns(board, warband))
    if orders.faults:
        board.draft.confide(warband.id, OrdersAmended(warband=warband.name, faults=orders.faults))
    turf.parties = [party for party in turf.parties if not party.can_move]
    turf.moves = [(column.street, column.to) for column in orders.columns if column.to]
    turf.newcomers = []
    for column in orders.columns:
        street = column.to or column.street
        turf.parties.append(party := Party(warriors=column.warriors, street=street))
        if brawl := board.brawls.get(street):
            streets, battle = board.city.streets, board.battle(brawl)
            party.brawl = brawl.id
            party.edge = table_edge(streets[street], streets[column.street])
            is_further = battle.side(warband.id) is None
            join(board.draft, battle, warband, [])
            if is_further and battle.status is Status.ARRANGED:
                roll_scenario(board, brawl)
            remarks.append(f"{warband.name} reinforce the unfinished brawl in {battle.street}.")
    return remarks


def _engage(board: Board, street: int) -> bool:
    """Mark the parties that are among enemies or on their turf. True if there are any."""
    pieces = board.pieces_in(street)
    present = {piece.warband.id for piece in pieces}
    for warband, party in pieces:
        party.engaged = len(present) > 1 or board.owners.get(street, warband.id) != warband.id
    return any(party.engaged for _, party in pieces)


def _turn_back(board: Board) -> list[str]:
    """A party still on its way to an unfinished brawl stays if its own street is attacked."""
    remarks = []
    for brawl in board.brawls.values():
        for piece in board.pieces_for(brawl):
            if piece.party.engaged and piece.party.street != brawl.street:
                piece.party.brawl = piece.party.edge = None
                remarks.append(f"{piece.name} ({piece.warband.name}) is caught before it sets out.")
    return remarks


def _ground(board: Board, street: int) -> Ground:
    owner = board.owners.get(street)
    if owner is None:
        return Ground.UNCONTROLLED
    if any(piece.warband.id == owner for piece in board.pieces_in(street)):
        return Ground.OCCUPIED
    is_near = any(piece.warband.id == owner for piece in board.within_reach(street))
    return Ground.UNOCCUPIED if is_near else Ground.LOST


def _contest(board: Board, street: int, ground: Ground) -> list[str]:
    remarks = []
    if ground is Ground.LOST:
        owner = board.warbands[board.owners[street]]
        board.hand_over(street, None)
        remarks.append(f"{owner.name} lose {board.city.name(street)}: no free party is near it.")
    if ground is not Ground.LOST or len({each.warband.id for each in board.pieces_in(street)}) > 1:
        open_brawl(board, street, ground)
    return remarks
