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


def link_faults(draft: Draft, own: Sequence[Linked]) -> Iterator[tuple[Linked, int, str]]:
    """Yield each fault of a campaign's tables, with the table and the index of its row."""
    tables = {key: Linked(key, key, each.rows) for key, each in rulebook_tables().items()}
    tables |= {table_key(key): each for each in own for key in (each.name, each.replaces) if key}
    leads_to = {
        each.name: {
            tables[key].name
            for row in each.rows
            for key in tables_rolled(row.effects)
            if key in tables
        }
        for each in tables.values()
    }
    reach = {name: _reach(name, leads_to) for name in leads_to}
    for table in own:
        stocks = {*map(folded, (*STOCKS, *counter_names(draft), *game_counters(table.replaces)))}
        for index, row in enumerate(table.rows):
            faults = [*_unknown(row, table, stocks), *_bad_targets(row, table, tables, reach)]
            yield from ((table, index, fault) for fault in faults)
        if (endless := _endless(table.rows)) is not None:
            advice = "Let one of them end without rolling again."
            yield table, endless, f"A loop: every result that this can roll rolls again. {advice}"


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


def _reach(start: str, leads_to: Mapping[str, set[str]]) -> set[str]:
    reached, new = set[str](), {start}
    while new:
        reached |= new
        new = {target for name in new for target in leads_to[name]} - reached
    return reached


def _bad_targets(
    row: Row, table: Linked, tables: Mapping[str, Linked], reach: Mapping[str, set[str]]
) -> Iterator[str]:
    for key, name in tables_rolled(row.effects).items():
        if (target := tables.get(key)) is None:
            yield not_found(name, list(reach), "table")
        elif target.replaces and rulebook_tables()[target.replaces].dice == SETS:
            yield f"{name} is read off exploration dice, and cannot be rolled on."
        elif target is table:
            yield f"A loop: {table.name} rolls on itself. For another roll, write “roll again”."
        elif table.name in reach[target.name]:
            yield f"A loop: {table.name} rolls on {target.name}, which leads back to it."


def _unknown(row: Row, table: Linked, stocks: Collection[str]) -> Iterator[str]:
    for effect in _unwrapped(row.effects):
        if isinstance(effect, Gain) and folded(effect.stock) not in stocks:
            yield f"“{effect}” needs the counter {effect.stock}. Keep it, or change this row."
        if isinstance(effect, Do) and effect.verb is Verb.ROLL_AGAIN:
            if table.replaces and rulebook_tables()[table.replaces].dice == SETS:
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
