"""What the campaign hears of Turf War."""

from collections.abc import Iterator

from rules.core import Draft, Family, Offer, Wait
from rules.turf.board import Board
from rules.turf.brawls import offer_to_show, undeclared
from rules.turf.city import City
from rules.turf.closing import close
from rules.turf.founding import PlaceRest, unplaced
from rules.turf.integrity import faults
from rules.turf.model import Turf
from rules.turf.retreats import offer_to_retreat, routed
from rules.turf.revealing import reveal
from rules.turf.worksheet import orders_of
from rules.warband import warbands


def _waiting(draft: Draft) -> Iterator[Wait]:
    """None of it holds up a close: an unfinished brawl does that as a battle."""
    if draft.find(City) is None:
        return
    board = Board(draft)
    for warband in unplaced(board):
        place = Offer(label="Place all who are left", command=PlaceRest())
        yield Wait(player=None, text=f"{warband.name}: needs a starting street", offer=place)
    for brawl in board.brawls.values():
        street, show = board.city.name(brawl.street), offer_to_show(board, brawl)
        for id in dict.fromkeys(piece.warband.id for piece in undeclared(board, brawl)):
            warband = board.warbands[id]
            text = f"{warband.name}: send a party to {street}, or stay out"
            yield Wait(player=warband.player, text=text, offer=show)
    for warband in board.warbands.values():
        if routed(board, warband):
            retreat = offer_to_retreat(warband)
            yield Wait(player=warband.player, text=f"{warband.name}: retreat", offer=retreat)


def _streets(draft: Draft) -> dict[int, list[str]] | None:
    if (city := draft.find(City)) is None:
        return None
    held = {turf.id: city.names(turf.streets) for turf in draft.all(Turf)}
    return {warband.id: held.get(warband.id, []) for warband in warbands(draft)}


FAMILY = Family(
    reveal=reveal, close=close, waiting=_waiting, faults=faults, orders=orders_of, streets=_streets
)
