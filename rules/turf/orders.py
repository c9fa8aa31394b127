"""Giving sealed orders: moving parties, and splitting, merging and swapping within a street."""

from rules.chapter import acknowledge, require_orders_open
from rules.core import Command, Draft, Event, Query, Refusal, folded, listed, rule
from rules.turf.board import Board, Piece
from rules.turf.house_rules import TurfRules
from rules.turf.model import head, heroes, members, party_name, warrior_meant
from rules.turf.plans import Column, Marching, Plan, marching, sealed_columns
from rules.turf.retreats import offer_to_retreat
from rules.turf.views import party_view
from rules.warband import Warband, Warrior, own_secrets, own_warband, warrior_named
from rules.warband.secrets import is_own


class Order(Command):
    """A menu names its warband and chapter; a slash command means the sender's, now."""

    warband: int | None = None
    chapter: int | None = None


class Move(Order):
    tag = "turf.move"

    to: str = ""
    party: int | str | None = None  # any warrior in it


class Regroup(Order):
    tag = "turf.party"

    warriors: list[str] = []
    merge: str | None = None  # a whole party, named by any warrior in it
    join: str | None = None  # where they go; without it they form a new party


class OpenRegroupForm(Query):
    tag = "turf.party_form"

    warband: int


class RegroupForm(Event):
    tag = "turf.party_form_opened"

    warband: int
    chapter: int
    warriors: dict[str, str]  # name: where he is
    parties: dict[str, str]  # the Hero at its head: its street


class _Orders:
    """One warband's orders, open for a change."""

    def __init__(self, draft: Draft, warband: int | None, chapter: int | None = None) -> None:
        self.board = Board(draft)
        self.warband = own_secrets(draft, warband)
        require_orders_open(draft, chapter)
        self.marching = marching(self.board, self.warband, sealed_columns(self.board, self.warband))
        if not self.marching.columns:
            views = map(party_view, self.board.pieces_of(self.warband.id))
            why = "; ".join(f"{view.name}: {view.state}" for view in views) or "Recruit a Hero"
            raise self._refusal(f"{self.warband.name} have no party that can move. {why}.")

    def _refusal(self, message: str) -> Refusal:
        if any(party.routed_in for party in self.board.turf_of(self.warband).parties):
            retreat = offer_to_retreat(self.warband)
            return Refusal(f"{message} A routed party takes orders after /turf retreat.", retreat)
        return Refusal(message)

    def name(self, column: Column) -> str:
        return party_name(self.warband, column.warriors)

    def where(self, column: Column) -> str:
        return f"{self.name(column)} in {self.board.city.name(column.street)}"

    def column(self, reference: int | str) -> Column:
        warrior = warrior_meant(self.warband, reference)
        if column := self.marching.column_of(warrior.id):
            return column
        party = self.board.turf_of(self.warband).party_of(warrior.id)
        state = party_view(Piece(self.warband, party)).state if party else "not on the map yet"
        free = listed(map(self.where, self.marching.columns))
        raise self._refusal(f"{warrior.name} can take no orders ({state}). Free: {free}.")

    def seal(self, receipt: str) -> None:
        draft = self.board.draft
        draft.ensure(Plan, self.warband.id).columns = self.marching.columns
        acknowledge(draft, self.warband, receipt)


@rule
def move(draft: Draft, command: Move) -> None:
    draft.rules_of(TurfRules).require_in_play()
    orders = _Orders(draft, command.warband, command.chapter)
    city, columns = orders.board.city, orders.marching.columns
    columns = columns if command.party is None else [orders.column(command.party)]
    options = " ".join(
        f"{orders.where(column)} can go to "
        f"{listed(city.names(city.streets[column.street].adjacent), 'or')}."
        for column in columns[:8]
    )
    try:
        to = city.street(command.to)
    except Refusal as refusal:
        raise Refusal(f"{refusal.message} {options}") from None
    able = [column for column in columns if column.street in (to.id, *to.adjacent)]
    if not able:
        raise Refusal(f"{to.name} is more than one street away. {options}")
    if len(able) > 1:
        names = listed(map(orders.name, able), "or")
        raise Refusal(f"That could mean {names}. Say which with the party option.")
    [column] = able
    column.to = None if to.id == column.street else to.id
    orders.seal(f"{orders.name(column)} will {'move to' if column.to else 'stay in'} {to.name}.")


@rule
def regroup(draft: Draft, command: Regroup) -> None:
    if not (command.warriors or command.merge):
        raise Refusal("Who is to change party? Name some warriors, or a whole party to merge.")
    orders = _Orders(draft, command.warband, command.chapter)
    warband, columns = orders.warband, orders.marching.columns
    movers = [warrior.id for warrior in _warriors_named(warband, command.warriors)]
    movers += orders.column(command.merge).warriors if command.merge else []
    sources = [orders.column(id) for id in movers]
    target = orders.column(command.join) if command.join else None
    if command.merge and target is None:
        target = _only_other(orders, sources)
    _require_one_street(orders, [*sources, *filter(None, [target])])
    if all(source is target for source in sources):
        raise Refusal(f"They are in {orders.name(sources[0])} already.")
    if target is None:
        if set(movers) == set(sources[0].warriors):
            raise Refusal("That is the whole party. Name only those who are to leave it.")
        columns.append(target := Column(warriors=[], street=sources[0].street))
    is_new = not target.warriors
    for source in sources:
        source.warriors = [id for id in source.warriors if id not in movers]
    target.warriors += dict.fromkeys(movers)
    columns[:] = [column for column in columns if column.warriors]
    _require_heroes(orders, target.street)
    who = listed(warrior.name for warrior in members(warband, movers))
    orders.seal(f"{who} will {'form' if is_new else 'be in'} {orders.name(target)}.")


def _warriors_named(warband: Warband, typed: list[str]) -> list[Warrior]:
    """Names may come as one list with commas, and a name may hold a comma itself."""
    known = {folded(warrior.name) for warrior in warband.warriors}
    lists = ([text] if folded(text) in known else text.strip(", ").split(",") for text in typed)
    return [warrior_named(warband, name) for names in lists for name in names]


def _only_other(orders: _Orders, sources: list[Column]) -> Column:
    columns = orders.marching.columns
    others = [each for each in columns if each.street == sources[0].street and each not in sources]
    if not others:
        raise Refusal(f"{orders.where(sources[0])} has no other party there to merge with.")
    if len(others) > 1:
        raise Refusal(f"Merge with {listed(map(orders.name, others), 'or')}? Say which with join.")
    return others[0]


def _require_one_street(orders: _Orders, columns: list[Column]) -> None:
    if len({column.street for column in columns}) > 1:
        places = listed(dict.fromkeys(map(orders.where, columns)))
        raise Refusal(
            f"Parties can mix only when they start the chapter in one street, and these are "
            f"apart: {places}. Bring them together with /orders move first."
        )


def _require_heroes(orders: _Orders, street: int) -> None:
    warband = orders.warband
    here = [column for column in orders.marching.columns if column.street == street]
    for column in here:
        if not heroes(warband, column.warriors):
            who = listed(warrior.name for warrior in members(warband, column.warriors))
            names = [hero.name for each in here for hero in heroes(warband, each.warriors)]
            raise Refusal(
                f"Every party needs a Hero, and {who} would have none. "
                f"In {orders.board.city.name(street)} they can go with {listed(names, 'or')}."
            )


@rule
def open_regroup_form(draft: Draft, command: OpenRegroupForm) -> None:
    orders = _Orders(draft, command.warband)
    warband, columns = orders.warband, orders.marching.columns
    form = RegroupForm(
        warband=warband.id,
        chapter=draft.charter.chapter,
        warriors={
            warrior.name: orders.where(column)
            for column in columns
            for warrior in members(warband, column.warriors)
        },
        parties={
            head(warband, column.warriors).name: orders.board.city.name(column.street)
            for column in columns
        },
    )
    draft.tell(form)


def party_names(draft: Draft) -> list[str]:
    warband, orders = _seen(Board(draft))
    return [head(warband, column.warriors).name for column in orders.columns]


def destinations(draft: Draft, party: str) -> list[str]:
    """For autocomplete: where that party, or any, can go."""
    board = Board(draft)
    warband, orders = _seen(board)
    named = orders.column_of(warrior_meant(warband, party).id) if party else None
    starts = [board.city.streets[each.street] for each in ([named] if named else orders.columns)]
    return board.city.names({id for street in starts for id in street.adjacent})


def _seen(board: Board) -> tuple[Warband, Marching]:
    """A GM who acts for a player is offered the parties that everyone can see."""
    warband = own_warband(board.draft)
    sealed = sealed_columns(board, warband) if is_own(board.draft, warband) else []
    return warband, marching(board, warband, sealed)
