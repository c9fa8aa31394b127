"""What play always keeps true of the map, and an imported file might not."""

from collections.abc import Iterator

from rules.core import Draft
from rules.turf.board import Board
from rules.turf.city import City
from rules.turf.model import Turf, members


def faults(draft: Draft) -> Iterator[str]:
    if draft.find(City) is None:
        return
    board = Board(draft)
    if not board.city.streets:
        yield "a map without streets"
    if len(board.owners) < sum(len(turf.streets) for turf in board.turfs.values()):
        yield "a street with two owners"
    for street, brawl in board.brawls.items():
        sides = {side.warband for side in board.battle(brawl).sides}
        if street not in board.city.streets or not sides <= board.turfs.keys():
            yield "a brawl that is not on the map"
    for turf in board.turfs.values():
        yield from _faults_of(board, turf)


def _faults_of(board: Board, turf: Turf) -> Iterator[str]:
    warband, links = board.warbands[turf.id], board.city.links
    standing = [party.street for party in turf.parties if party.street is not None]
    passed = [street for move in turf.moves for street in move]
    if not {turf.start, *turf.streets, *turf.conquests, *standing, *passed} <= links.keys():
        yield f"a street of {warband.name} that is not on the map"
    in_parties = [id for party in turf.parties for id in party.warriors]
    if len(members(warband, in_parties)) < len(in_parties):
        yield f"a warrior of {warband.name} who is in two parties, or not on the roster"
    brawls = {None, *(brawl.id for brawl in board.brawls.values())}
    for party in turf.parties:
        is_nowhere = party.street is None and (party.brawl, party.routed_in) != (None, None)
        if not party.warriors or party.brawl not in brawls or is_nowhere:
            yield f"a party of {warband.name} that is empty, or in a brawl that is not there"
