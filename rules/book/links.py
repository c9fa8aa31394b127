"""What a table's rows refer to: other tables, its own results and counters. And loops."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.core import Draft, folded
from rules.core.names import not_found
from rules.effects import Chance, Do, Effect, Gain, If, Leader, Row, Verb, rulebook_tables
from rules.effects.model import STOCKS
from rules.effects.own import table_key
from rules.effects.rulebook import game_counters
from rules.effects.table import SETS
from rules.warband.counters import counter_names


class Linked(NamedTuple):
    """As much of a table as could be read."""

    name: str
    replaces: str
    rows: Sequence[Row]


class Spot(NamedTuple):
    """A row of a table."""

    table: str
    row: int  # its index
    rolls: str


def link_faults(draft: Draft, own: Iterable[Linked]) -> Iterator[tuple[Spot, str]]:
    """Yield each fault of a campaign's tables. They are too large to hold all at once."""
    tables = {key: _Node(key, key, _calls(key, t.rows)) for key, t in rulebook_tables().items()}
    nodes = []
    for table in own:
        yield from _faults_within(draft, table)
        nodes.append(_Node(table.name, table.replaces, _calls(table.name, table.rows)))
    tables |= {table_key(key): each for each in nodes for key in (each.name, each.replaces) if key}
    leads_to = {
        each.name: {tables[key].name for _, key, _ in each.calls if key in tables}
        for each in tables.values()
    }
    reach = {name: _reach(name, leads_to) for name in leads_to}
    for node in nodes:
        yield from _bad_targets(node, tables, reach)


class _Node(NamedTuple):
    name: str
    replaces: str
    calls: list[tuple[Spot, str, str]]  # each `roll on`, with its table's key and name as written


def _calls(table: str, rows: Sequence[Row]) -> list[tuple[Spot, str, str]]:
    return [
        (Spot(table, index, row.rolls), key, name)
        for index, row in enumerate(rows)
        for key, name in tables_rolled(row.effects).items()
    ]


def _faults_within(draft: Draft, table: Linked) -> Iterator[tuple[Spot, str]]:
    stocks = {*map(folded, (*STOCKS, *counter_names(draft), *game_counters(table.replaces)))}
    endless = _endless(table.rows)
    for index, row in enumerate(table.rows):
        spot = Spot(table.name, index, row.rolls)
        yield from ((spot, fault) for fault in _unknown(row, table, stocks))
        if index == endless:
            advice = "Let one of them end without rolling again."
            yield spot, f"A loop: every result that this can roll rolls again. {advice}"


def _unwrapped(effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        while isinstance(effect, Chance | If | Leader):
            effect = effect.then
        yield effect


def tables_rolled(effects: Iterable[Effect]) -> dict[str, str]:
    """Return the keys of the tables that effects roll on, with their names as written."""
    names = (
        "artefacts" if each.verb is Verb.ARTEFACT else each.words
        for each in _unwrapped(effects)
        if isinstance(each, Do) and each.verb in (Verb.ROLL_ON, Verb.ARTEFACT)
    )
    return {table_key(name): name for name in names}


def things_named(effects: Iterable[Effect]) -> set[tuple[Verb, str]]:
    """Return the items and skills that effects give."""
    gifts = (each for each in _unwrapped(effects) if isinstance(each, Do))
    return {(each.verb, each.words) for each in gifts if each.verb in (Verb.ITEM, Verb.SKILL)}


def _reach(start: str, leads_to: Mapping[str, set[str]]) -> set[str]:
    reached, new = set[str](), {start}
    while new:
        reached |= new
        new = {target for name in new for target in leads_to[name]} - reached
    return reached


def _bad_targets(
    table: _Node, tables: Mapping[str, _Node], reach: Mapping[str, set[str]]
) -> Iterator[tuple[Spot, str]]:
    for spot, key, name in table.calls:
        if (target := tables.get(key)) is None:
            yield spot, not_found(name, list(reach), "table")
        elif is_read_off_sets(target.replaces):
            yield spot, f"{name} is read off exploration dice, and cannot be rolled on."
        elif target is table:
            advice = "For another roll, write “roll again”."
            yield spot, f"A loop: {table.name} rolls on itself. {advice}"
        elif table.name in reach[target.name]:
            yield spot, f"A loop: {table.name} rolls on {target.name}, which leads back to it."


def is_read_off_sets(replaces: str) -> bool:
    return bool(replaces) and rulebook_tables()[replaces].dice == SETS


def _unknown(row: Row, table: Linked, stocks: Collection[str]) -> Iterator[str]:
    for effect in _unwrapped(row.effects):
        if isinstance(effect, Gain) and folded(effect.stock) not in stocks:
            yield f"“{effect}” needs the counter {effect.stock}. Keep it, or change this row."
        if isinstance(effect, Do) and effect.verb is Verb.ROLL_AGAIN:
            if is_read_off_sets(table.replaces):
                yield "This table is read off exploration dice, and cannot be rolled again."
            if effect.barred:
                results = {folded(each.name): each.name for each in table.rows if each.name}
                for name in sorted(effect.barred - results.keys()):
                    yield not_found(name, list(results.values()), f"result of {table.name}")


def _endless(rows: Sequence[Row]) -> int | None:
    """The index of the first row whose rolling again can never come to an end."""
    names = [folded(row.name) for row in rows]
    open_ = {
        index: [e.barred for e in row.effects if isinstance(e, Do) and e.verb is Verb.ROLL_AGAIN]
        for index, row in enumerate(rows)
    }
    ending: set[str] = set()  # the names of the rows that are known to end

    def can_end(barred: frozenset[str]) -> bool:
        return not ending <= barred or barred.issuperset(names)

    while ended := [index for index, rolls in open_.items() if all(map(can_end, rolls))]:
        for index in ended:
            ending.add(names[index])
            del open_[index]
    return min(open_, default=None)
