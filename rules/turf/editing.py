"""A GM's changes to streets, links, special locations and owners."""

from collections.abc import Iterator

from pydantic import Field

from rules.core import Command, Draft, Event, Refusal, checked_text, folded, listed, rule
from rules.turf.board import Board
from rules.turf.city import MOST_CELLS, City, Street, cut_off, unlink
from rules.turf.layout import free_cell_near
from rules.turf.mapfile import (
    MOST_YIELD,
    NOTE_LENGTH,
    add_street,
    checked_street_name,
    join_streets,
    names_in,
)
from rules.warband import warband_named


class CityChanged(Event):
    tag = "turf.city_changed"

    street: str
    changes: list[str]


class AddStreet(Command):
    tag = "turf.add"

    name: str
    adjacent: str


@rule
def add(draft: Draft, command: AddStreet) -> None:
    city = _board(draft).city
    neighbours = [city.street(name) for name in names_in(command.adjacent)]
    if not neighbours:
        raise Refusal("Name at least one street that it is next to.")
    taken = {street.cell for street in city.streets.values()}
    street = add_street(city, _free_name(city, command.name))
    street.x, street.y = free_cell_near([each.cell for each in neighbours], taken)
    for neighbour in neighbours:
        join_streets(street, neighbour)
    if city.cells > MOST_CELLS:
        raise Refusal("The picture has no room there. Move outlying streets in with /turf street.")
    _announce(draft, street, f"A new street, next to {listed(city.names(street.adjacent))}.")


class EditStreet(Command):
    """A field left out stays as it is."""

    tag = "turf.street"

    street: str
    name: str | None = None
    link: str | None = None
    unlink: str | None = None
    gold: int | None = Field(default=None, ge=0, le=MOST_YIELD["gold"])
    wyrdstone: int | None = Field(default=None, ge=0, le=MOST_YIELD["wyrdstone"])
    dice: int | None = Field(default=None, ge=0, le=MOST_YIELD["dice"])
    note: str | None = None
    x: int | None = None
    y: int | None = None


@rule
def edit(draft: Draft, command: EditStreet) -> None:
    board = _board(draft)
    city = board.city
    street = city.street(command.street)
    changes = [*_relink(city, street, command), *_shift(city, street, command)]
    if command.name is not None:
        changes.append(f"It was called {street.name}.")
        street.name = _free_name(city, command.name, street)
        if brawl := board.brawls.get(street.id):
            board.battle(brawl).street = street.name
    for field in MOST_YIELD:
        if (amount := getattr(command, field)) not in (None, getattr(street, field)):
            changes.append(f"{field.capitalize()} a chapter: {getattr(street, field)} → {amount}.")
            setattr(street, field, amount)
    if command.note is not None:
        note = checked_text(command.note, "note", NOTE_LENGTH)
        street.note = "" if note == "-" else note
        changes.append(f"Note: {street.note or 'none.'}")
    if not changes:
        raise Refusal(f"That changes nothing about {street.name}. Fill in what should differ.")
    _announce(draft, street, *changes)


def _relink(city: City, street: Street, command: EditStreet) -> Iterator[str]:
    for other in map(city.street, names_in(command.link or "")):
        if other.id in street.adjacent:
            raise Refusal(f"{street.name} is next to {other.name} already.")
        join_streets(street, other)
        yield f"It now leads to {other.name}."
    for other in map(city.street, names_in(command.unlink or "")):
        if other.id not in street.adjacent:
            raise Refusal(
                f"{street.name} is not next to {other.name}. "
                f"It leads to {listed(city.names(street.adjacent))}."
            )
        unlink(street, other)
        yield f"It no longer leads to {other.name}."
    _require_whole(city)


def _shift(city: City, street: Street, command: EditStreet) -> Iterator[str]:
    x = street.x if command.x is None else command.x
    y = street.y if command.y is None else command.y
    if (x, y) == street.cell:
        return
    was = f"x {street.x}, y {street.y}"
    for other in city.streets.values():
        if other.cell == (x, y):
            other.x, other.y = street.cell
            yield f"{other.name} takes its place in the picture."
    street.x, street.y = x, y
    if city.cells > MOST_CELLS:
        raise Refusal(
            f"x {x}, y {y} is too far out for the picture. "
            f"{street.name} is at {was}; x counts east and y south."
        )
    yield f"It is drawn at x {x}, y {y}."


class RemoveStreet(Command):
    tag = "turf.remove"

    street: str


@rule
def remove(draft: Draft, command: RemoveStreet) -> None:
    board = _board(draft)
    city = board.city
    street = city.street(command.street)
    if street.id in board.brawls or board.pieces_in(street.id):
        raise Refusal(f"A party or a brawl is in {street.name}. Remove it once it is empty.")
    if len(city.streets) == 2:
        raise Refusal("A map needs at least two streets. /turf setup makes another map.")
    board.hand_over(street.id, None)
    for turf in board.turfs.values():
        turf.start = street.adjacent[0] if turf.start == street.id else turf.start
        turf.moves = [move for move in turf.moves if street.id not in move]
    for other in list(street.adjacent):
        unlink(street, city.streets[other])
    _void_conquests(board, street)
    del city.streets[street.id]
    _require_whole(city)
    _announce(draft, street, "It is taken off the map.")


class SetOwner(Command):
    tag = "turf.owner"

    street: str
    warband: str | None = None


@rule
def set_owner(draft: Draft, command: SetOwner) -> None:
    draft.require_gm("say who holds a street")
    board = Board(draft)
    street = board.city.street(command.street)
    warband = warband_named(draft, command.warband) if command.warband else None
    if street.id in board.brawls:
        raise Refusal(f"A brawl will decide who holds {street.name}. End it with /battle settle.")
    board.hand_over(street.id, board.turf_of(warband).id if warband else None)
    _void_conquests(board, street)
    _announce(draft, street, f"It now belongs to {warband.name if warband else 'nobody'}.")


def _board(draft: Draft) -> Board:
    draft.require_gm("change the map")
    board = Board(draft)
    board.city.step = draft.number
    return board


def _void_conquests(board: Board, street: Street) -> None:
    for turf in board.turfs.values():
        turf.conquests = [id for id in turf.conquests if id != street.id]


def _free_name(city: City, name: str, keeper: Street | None = None) -> str:
    name = checked_street_name(name)
    for other in city.streets.values():
        if other is not keeper and folded(other.name) == folded(name):
            raise Refusal(f"There is already a street called {other.name}. Choose another name.")
    return name


def _require_whole(city: City) -> None:
    if lost := cut_off(city):
        raise Refusal(
            f"That would cut {listed(city.names(lost)[:5])} off from the rest of the city. "
            "Give it another link first, with /turf street."
        )


def _announce(draft: Draft, street: Street, *changes: str) -> None:
    draft.announce(CityChanged(street=street.name, changes=list(changes)))
