"""Sealed splits, swaps and moves, and what becomes of them if the map changes meanwhile."""

from dataclasses import dataclass, field

from rules.core import Document, Model, Secrecy
from rules.turf.board import Board
from rules.turf.model import heroes, party_name
from rules.warband import Warband


class Column(Model):
    """A party as it is to set out."""

    warriors: list[int]
    street: int
    to: int | None = None


class Plan(Document):
    """One warband's orders, under its id, until the reveal."""

    tag = "turf.plan"
    secrecy = Secrecy.SEALED

    columns: list[Column] = []


@dataclass
class Marching:
    """Every party that can move, as its orders have it."""

    columns: list[Column] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # orders that can no longer be followed

    def column_of(self, warrior: int) -> Column | None:
        return next((column for column in self.columns if warrior in column.warriors), None)


def sealed_columns(board: Board, warband: Warband) -> list[Column]:
    plan = board.draft.find(Plan, warband.id)
    return plan.columns if plan else []


def marching(board: Board, warband: Warband, ordered: list[Column]) -> Marching:
    """Hold the orders against the parties as they stand now. It changes nothing."""
    parties = [party for party in board.turf_of(warband).parties if party.can_move]
    standing = {id: party.street for party in parties for id in party.warriors}
    result = Marching()
    for column in ordered:
        if there := [id for id in column.warriors if standing.get(id) == column.street]:
            result.columns.append(Column(warriors=there, street=column.street, to=column.to))
        elif column.to is not None:
            result.faults.append("A move is void: its party is gone, or no longer where it was.")
    for party in parties:
        # Warriors whom the orders do not know, such as recruits, keep to their own Hero.
        if party.street and (rest := [id for id in party.warriors if not result.column_of(id)]):
            homes = (result.column_of(hero.id) for hero in heroes(warband, party.warriors))
            if home := next(filter(None, homes), None):
                home.warriors += rest
            else:
                result.columns.append(Column(warriors=rest, street=party.street))
    _rejoin_heroes(warband, result)
    for column in result.columns:
        if column.to not in (None, *board.city.streets[column.street].adjacent):
            column.to = None
            name = party_name(warband, column.warriors)
            result.faults.append(f"{name} stays: the way that it was to take is gone.")
    return result


def _rejoin_heroes(warband: Warband, result: Marching) -> None:
    led = [column for column in result.columns if heroes(warband, column.warriors)]
    for column in [column for column in result.columns if column not in led]:
        if host := next((each for each in led if each.street == column.street), None):
            lost, joined = (party_name(warband, each.warriors) for each in (column, host))
            result.faults.append(f"{lost} would have no Hero, and go with {joined} instead.")
            host.warriors += column.warriors
            result.columns.remove(column)
        else:
            column.to = None
