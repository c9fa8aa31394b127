"""Setting a map up, and putting warbands on it."""

from collections.abc import Sequence
from random import Random

from pydantic import Field

from rules.core import Command, Draft, Event, Refusal, counted, limits, listed, rule
from rules.core.event import Summons
from rules.turf.board import Board
from rules.turf.city import City, Street
from rules.turf.generator import fair_starts, generate, size_for
from rules.turf.house_rules import TurfRules
from rules.turf.mapfile import MapFile
from rules.turf.model import Brawl, Party, Turf, heroes
from rules.turf.views import MapView, map_view
from rules.warband import Warband, player_warbands, warband_named, warbands

PLANS = range(1_000_000)


class SetUp(Command):
    tag = "turf.setup"
    heavy = True

    file: MapFile | None = None
    streets: int | None = Field(default=None, ge=4, le=limits.STREETS)
    replace: bool = False


class CityFounded(Event):
    tag = "turf.city_founded"

    map: MapView
    notes: list[str]
    is_generated: bool


@rule
def set_up(draft: Draft, command: SetUp) -> None:
    draft.rules_of(TurfRules).require_in_play()
    draft.require_gm("set the map up")
    if command.file and command.streets:
        raise Refusal("A file brings its own streets. Give a file or a number, not both.")
    if draft.all(Brawl):
        raise Refusal("Brawls are unfinished on this map. Play them, or /battle cancel them.")
    if (placed := draft.all(Turf)) and not command.replace:
        raise Refusal(
            f"The map has {counted(len(placed), 'warband')} on it. To start again and take every "
            "street from them, add replace. To change one street, use /turf street."
        )
    for turf in placed:
        draft.remove(turf)
    if command.file:
        streets = command.file.streets
    else:
        size = command.streets or size_for(len(warbands(draft)))
        streets = list(generate(size, Random(draft.dice.pick("City plan", PLANS))).streets.values())
    city = draft.ensure(City)
    city.step = draft.number
    _replace_streets(city, streets)
    notes = command.file.notes if command.file else []
    view = map_view(Board(draft))
    draft.announce(CityFounded(map=view, notes=notes, is_generated=command.file is None))


def _replace_streets(city: City, streets: Sequence[Street]) -> None:
    """Under new ids, so that no order or button from an earlier map means anything on this one."""
    ids = {street.id: city.last_street + number for number, street in enumerate(streets, 1)}
    city.last_street += len(streets)
    city.streets = {
        ids[street.id]: street.model_copy(
            update={"id": ids[street.id], "adjacent": [ids[id] for id in street.adjacent]}
        )
        for street in streets
    }


class Place(Command):
    tag = "turf.place"

    warband: str
    street: str


class PlaceRest(Command):
    tag = "turf.place_rest"
    heavy = True


class Placed(Event):
    tag = "turf.placed"

    starts: dict[str, str]  # warband: street
    players: list[int]
    left: list[str]
    map: MapView | None  # once everyone is on it

    def summons(self) -> Summons:
        return self.players


@rule
def place(draft: Draft, command: Place) -> None:
    draft.require_gm("place a warband")
    board = Board(draft)
    warband, street = warband_named(draft, command.warband), board.city.street(command.street)
    if turf := board.turfs.get(warband.id):
        has_moved = any(party.street != turf.start for party in turf.parties)
        if has_moved or turf.streets != [turf.start]:
            raise Refusal(
                f"{warband.name} have left their starting street, and cannot be placed again. "
                "To change who holds a street, use /turf owner."
            )
        if turf.start in board.brawls or any(party.brawl for party in turf.parties):
            raise Refusal(f"{warband.name} have a brawl to finish first.")
        draft.remove(turf)
        board = Board(draft)
    if not board.is_vacant(street.id):
        free = vacant_streets(draft)
        options = f"Free are, for instance, {listed(free[:8])}." if free else "No street is free."
        raise Refusal(f"{street.name} is taken. {options}")
    _place(board, {street.id: warband})


@rule
def place_rest(draft: Draft, command: PlaceRest) -> None:
    draft.require_gm("place the warbands")
    board = Board(draft)
    if not (left := unplaced(board)):
        raise Refusal("Every warband is on the map. A player founds one with /warband create.")
    free = list(filter(board.is_vacant, board.city.streets))
    if len(free) < len(left):
        raise Refusal(
            f"There are {counted(len(left), 'warband')} to place and only "
            f"{counted(len(free), 'free street')}. Add some with /turf add."
        )
    starts = fair_starts(board.city, free, [turf.start for turf in board.turfs.values()], len(left))
    drawn = {}
    for warband in left:
        street = draft.dice.pick(f"Start of {warband.name}", starts)
        starts.remove(street)
        drawn[street] = warband
    _place(board, drawn)


def unplaced(board: Board) -> list[Warband]:
    """A GM's warband stays off the map until a GM places it by name."""
    return [each for each in player_warbands(board.draft) if each.id not in board.turfs]


def vacant_streets(draft: Draft) -> list[str]:
    board = Board(draft)
    return board.city.names(filter(board.is_vacant, board.city.streets))


def _place(board: Board, starts: dict[int, Warband]) -> None:
    draft = board.draft
    for street, warband in starts.items():
        everyone = [warrior.id for warrior in warband.warriors]
        party = Party(warriors=everyone, street=street if heroes(warband, everyone) else None)
        parties = [party] if everyone else []
        draft.add(Turf(id=warband.id, start=street, streets=[street], parties=parties))
    board = Board(draft)
    left = [warband.name for warband in unplaced(board)]
    draft.announce(
        Placed(
            starts={warband.name: board.city.name(street) for street, warband in starts.items()},
            players=[warband.player for warband in starts.values()],
            left=left,
            map=None if left else map_view(board),
        )
    )
