"""A warband's parties as its own player sees them, with the sealed orders and their menus."""

from collections.abc import Iterator

from rules.chapter import Phase, orders_open, phase
from rules.core import Draft, Event, Offer, Orders, Pick, Query, multiple, rule
from rules.turf.board import Board, Piece
from rules.turf.house_rules import TurfRules
from rules.turf.model import Turf, head, members, party_name
from rules.turf.orders import Move, OpenRegroupForm
from rules.turf.plans import Column, marching, sealed_columns
from rules.turf.recruits import OpenStations, choices_of_station
from rules.turf.retreats import offer_to_retreat
from rules.turf.views import MAP, party_view
from rules.warband import Warband, own_secrets

MOST_MENUS = 12  # further parties take their orders by /orders move


class ShowParties(Query):
    tag = "turf.parties"


class PartiesShown(Event):
    tag = "turf.parties_shown"

    warband: str
    orders: Orders


@rule
def show_parties(draft: Draft, command: ShowParties) -> None:
    board, warband = Board(draft), own_secrets(draft)
    draft.tell(PartiesShown(warband=warband.name, orders=_orders(board, warband)))


def orders_of(draft: Draft, warband: int) -> Orders | None:
    if draft.find(Turf, warband) is None or not draft.rules_of(TurfRules).in_play:
        return None
    return _orders(Board(draft), draft.get(Warband, warband))


def _orders(board: Board, warband: Warband) -> Orders:
    is_sealed = phase(board.draft) is Phase.ORDERS
    planned = marching(board, warband, sealed_columns(board, warband))
    held = [piece for piece in board.pieces_of(warband.id) if not piece.party.can_move]
    lines = [
        *(line for column in planned.columns for line in _free(board, warband, column, is_sealed)),
        *(line for piece in held for line in _held(board, piece)),
        *planned.faults,
    ]
    offers, movable = [], planned.columns if orders_open(board.draft) else []
    if any(piece.party.routed_in for piece in held):
        offers.append(offer_to_retreat(warband))
    if sum(len(column.warriors) for column in movable) > 1:
        offers.append(Offer(label="Split or merge", command=OpenRegroupForm(warband=warband.id)))
    if choices_of_station(board, warband):
        offers.append(Offer(label="Place newcomers", command=OpenStations(warband=warband.id)))
    return Orders(
        title="Parties",
        lines=lines or ["Nobody is on the map. Recruit a Hero."],
        picks=[_pick(board, warband, column) for column in movable[:MOST_MENUS]],
        offers=[*offers, MAP],
    )


def _free(board: Board, warband: Warband, column: Column, is_sealed: bool) -> Iterator[str]:
    street = board.city.name(column.street)
    where = f"{street} → {board.city.name(column.to)}" if column.to else f"in {street}"
    stays = "stays " * (is_sealed and not column.to)
    yield f"{party_name(warband, column.warriors)}: {stays}{where}"
    yield _roll_call(warband, column.warriors)


def _held(board: Board, piece: Piece) -> Iterator[str]:
    street = f"in {board.city.name(piece.party.street)}, " if piece.party.street else ""
    yield f"{piece.name}: {street}{party_view(piece).state}"
    yield _roll_call(piece.warband, piece.party.warriors)


def _roll_call(warband: Warband, warriors: list[int]) -> str:
    names = (multiple(each.name, each.count) for each in members(warband, warriors))
    return f"\u2003{', '.join(names)}"


def _pick(board: Board, warband: Warband, column: Column) -> Pick:
    city, first = board.city, head(warband, column.warriors)
    here = city.streets[column.street]

    def label(id: int) -> str:
        owner = board.owners.get(id)
        whose = "yours" if owner == warband.id else board.warbands[owner].name if owner else "free"
        return f"{first.name} → {city.name(id)} ({whose})"

    ways = {city.name(id): label(id) for id in sorted(here.adjacent, key=city.name)}
    return Pick(
        prompt=f"Move {party_name(warband, column.warriors)}",
        command=Move(warband=warband.id, chapter=board.draft.charter.chapter, party=first.id),
        field="to",
        choices={here.name: f"{first.name} stays in {here.name}"} | ways,
        chosen=city.name(column.to) if column.to else None,
    )
