"""The sheet of tables, and the rulebook's to copy from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from pydantic import Field

from rules.book.dates import certain_reading, readings
from rules.book.links import Linked, Spot, is_read_off_sets, link_faults, things_named
from rules.book.sheet import BookSheet, Findings
from rules.core import Draft, Model, Refusal, checked_name, counted, listed
from rules.core.names import not_found
from rules.effects import Line, read_table, rulebook_tables
from rules.effects.own import OwnTable, When, table_id, table_key
from rules.effects.rulebook import game_counters, own_tables
from rules.effects.table import MOST_ROWS, SETS, FaultyTable, results_of, span_of
from rules.warband.counters import counter_names

MOST_TABLES = 100
MOST_CHARACTERS = 2_000_000  # in all of them, so that the workbook can always be read again
MOST_SCHEDULED = 10  # for one occasion, since each is rolled for every warband

OCCASIONS = {
    When.AFTER_BATTLE: "for every warband after each battle",
    When.CHAPTER_OPENS: "for every warband when a chapter opens",
}


class TableRow(Model):
    table: str = Field(default="", description="its name; empty means the table above")
    roll: str = Field(default="", description="11 or 14-43")
    result: str = ""
    text: str = ""
    effects: str = Field(
        default="",
        description="such as T-1; miss 1; xp +D3; gold +2D3x10; wyrdstone +1; skill Fearsome; "
        "item Lucky Charm; dead; captured; roll again D3; roll on Omens; leader: Ld+1",
    )
    replaces: str = Field(default="", description="a table of the sheet Rulebook")
    when: When | None = Field(
        default=None, description="“after battle” or “chapter opens” rolls it for every warband"
    )
    dice: str = Field(default="", description="D6, 2D6, D66; told from the rolls if empty")


@dataclass
class Entered:
    """A table as a file has it."""

    name: str
    replaces: str = ""
    when: When | None = None
    dice: str = ""
    rows: list[tuple[int, TableRow]] = field(default_factory=list)


def store_tables(
    draft: Draft, entered: Sequence[Entered], kept: Sequence[OwnTable], findings: Findings
) -> None:
    """Make the entered tables and the kept ones the campaign's tables."""
    if (count := len(entered) + len(kept)) > MOST_TABLES:
        findings.fault((), f"That makes {count} tables; the limit is {MOST_TABLES}.")
        return
    tables, lines = [], {each.name: [line for line, _ in each.rows] for each in entered}

    def read() -> Iterator[Linked]:
        for each in entered:
            linked, own = _read(draft, each, findings)
            tables.extend([own] if own else [])
            findings.named |= things_named(each for row in linked.rows for each in row.effects)
            yield linked

    for spot, fault in link_faults(draft, chain(read(), map(_linked, kept))):
        if spot.table in lines:
            findings.fault(lines[spot.table][spot.row], fault)
        else:
            findings.faults.append(_of_row(spot, fault))
    tables += kept
    findings.faults += _too_much(tables)
    keep_tables(draft, tables, findings)


def keep_tables(draft: Draft, tables: Sequence[OwnTable], findings: Findings) -> None:
    old = {own.id: own for own in own_tables(draft)}
    for own in tables:
        if (was := old.pop(own.id, None)) != own:
            draft.add(own)
            verb = "changed" if was else "added"
            findings.changes.append(f"Table {own.name} {verb}: {describe(own)}.")
            findings.details += _differences(was, own)
    for own in old.values():
        draft.remove(own)
        is_back = own.replaces and all(each.replaces != own.replaces for each in tables)
        back = f" The rulebook's {own.replaces} is rolled again." if is_back else ""
        findings.changes.append(f"Table {own.name} removed.{back}")


def describe(own: OwnTable) -> str:
    replaces = own.replaces and f"instead of {own.replaces}"
    facts = (own.dice, counted(len(own.lines), "row"), replaces, OCCASIONS.get(own.when))
    return ", ".join(filter(None, facts))


def _differences(was: OwnTable | None, now: OwnTable) -> Iterator[str]:
    old, rolls = set(was.lines if was else ()), {line.roll for line in now.lines}
    yield from (f"{now.name} {line}" for line in now.lines if line not in old)
    if gone := [line.roll for line in (was.lines if was else ()) if line.roll not in rolls]:
        yield f"{now.name}, rows that go: {listed(gone)}"


def replaced_key(name: str) -> str:
    if (key := table_key(name)) and key not in rulebook_tables():
        raise Refusal(not_found(key, list(rulebook_tables()), "table of the rulebook"))
    return key


def _read(draft: Draft, entered: Entered, findings: Findings) -> tuple[Linked, OwnTable | None]:
    name, numbers, replaces = entered.name, [line for line, _ in entered.rows], ""
    if not 1 <= len(numbers) <= MOST_ROWS:
        limit = f"{name} has {len(numbers)} rows; a table takes 1 to {MOST_ROWS}."
        findings.fault(numbers[MOST_ROWS : MOST_ROWS + 1], limit)
        return Linked(name, "", ()), None
    with findings.at(numbers[0], "replaces"):
        replaces = replaced_key(entered.replaces)
    if table_key(name) in rulebook_tables():
        if replaces not in ("", table_key(name)):
            findings.fault(numbers[0], f"{name} is another table of the rulebook. Rename yours.")
        replaces = table_key(name)
    dice, when = entered.dice, entered.when or When.NEVER
    if is_read_off_sets(replaces):
        dice = SETS
        if (span := span_of(entered.rows[0][1].roll)) and span[0] < min(results_of(SETS)):
            advice = "Its rolls are doubles, triples and so on: 11, 22, up to 666666."
            findings.fault(numbers[0], f"{replaces} is read off sets of dice. {advice}")
            return Linked(name, replaces, ()), None
    elif dice == SETS:
        findings.fault(numbers[0], "Only the exploration table is read off sets of dice.")
    lines, unread = _lines(entered.rows, findings)
    try:
        table = read_table(name, lines, dice, [*counter_names(draft), *game_counters(replaces)])
    except FaultyTable as faulty:
        for fault in faulty.faults:
            if not (fault.rows and unread.issuperset(fault.rows)):
                findings.fault([numbers[index] for index in fault.rows], fault.message)
        return Linked(name, replaces, faulty.rows), None
    stored = tuple(map(Line.of, sorted(table.rows, key=lambda row: row.low)))
    own = OwnTable(
        id=table_id(name), name=name, dice=table.dice, replaces=replaces, when=when, lines=stored
    )
    return Linked(name, replaces, table.rows), own


def _lines(rows: Sequence[tuple[int, TableRow]], findings: Findings) -> tuple[list[Line], set[int]]:
    """The rows with dates turned back into ranges, and the indexes of those where that failed."""
    lines = [Line(row.roll, row.result, row.text, row.effects) for _, row in rows]
    spans = [span for line in lines if (span := span_of(line.roll))]
    dates = {
        at: found for at, line in enumerate(lines) if (found := readings(line.roll)) is not None
    }
    unread = set()
    for at in sorted(dates, key=lambda at: len(dates[at])):  # the plain ones settle the others
        number, date = rows[at][0], lines[at].roll.removesuffix(" 00:00:00")
        if span := certain_reading(dates[at], spans):
            spans.append(span)
            lines[at] = lines[at]._replace(roll="{}-{}".format(*span))
            place = findings.place([number], "roll")
            findings.notes.append(f"{place}: the date {date} was read as {lines[at].roll}.")
        else:
            unread.add(at)
            advice = "Format the column as text, and type the roll again."
            findings.fault(number, f"The roll has become the date {date}. {advice}", "roll")
    return lines, unread


def _linked(own: OwnTable) -> Linked:
    return Linked(own.name, own.replaces, own.table.rows)


def _of_row(spot: Spot, fault: str) -> str:
    return f"Table {spot.table}, roll {spot.rolls}: {fault}"


def _too_much(tables: Sequence[OwnTable]) -> Iterator[str]:
    size = sum(len(cell) for own in tables for line in own.lines for cell in line)
    if size > MOST_CHARACTERS:
        yield f"The tables would hold {size:,} characters; the limit is {MOST_CHARACTERS:,}."
    if len(tables) > MOST_TABLES:
        yield f"That makes {len(tables)} tables; the limit is {MOST_TABLES}."
    for when, occasion in OCCASIONS.items():
        if (count := sum(own.when is when for own in tables)) > MOST_SCHEDULED:
            yield f"{count} tables would be rolled {occasion}; the limit is {MOST_SCHEDULED}."
    for key in rulebook_tables():
        if len(rivals := [own.name for own in tables if own.replaces == key]) > 1:
            yield f"{listed(rivals)} each replace {key}. Keep one of them."
    for own in tables:
        if own.dice == SETS and own.when is not When.NEVER:
            yield f"{own.name} is read off exploration dice, and cannot be rolled for everyone."


def _check(draft: Draft) -> Iterator[str]:
    tables = own_tables(draft)
    yield from _too_much(tables)
    yield from (_of_row(*fault) for fault in link_faults(draft, map(_linked, tables)))


def _store(draft: Draft, rows: Sequence[tuple[int, TableRow]], findings: Findings) -> None:
    entered: dict[str, Entered] = {}
    table = None
    for line, row in rows:
        with findings.at(line, "table"):
            if row.table:
                table = Entered("")  # takes the rows of a table whose name is refused
                name = checked_name(row.table, "table's name")
                table = entered.setdefault(table_key(name), Entered(name))
            if table is None:
                raise Refusal("Name the table in its first row.")
            if any((row.roll, row.result, row.text, row.effects)):
                table.rows.append((line, row))
            for column in ("replaces", "when", "dice"):
                earlier, value = getattr(table, column), getattr(row, column)
                if earlier and value and table_key(earlier) != table_key(value):
                    findings.fault(line, f"An earlier row of {table.name} says {earlier}.", column)
                setattr(table, column, earlier or value)
    store_tables(draft, list(entered.values()), (), findings)


def _rows(lines: Iterable[Line], **of_table: object) -> Iterator[TableRow]:
    for index, line in enumerate(lines):
        yield TableRow.model_validate(line._asdict() | ({} if index else of_table))


def _current(draft: Draft) -> Iterator[TableRow]:
    for own in own_tables(draft):
        when = None if own.when is When.NEVER else own.when
        yield from _rows(own.lines, table=own.name, replaces=own.replaces, when=when, dice=own.dice)


def _rulebook(_: Draft) -> Iterator[TableRow]:
    for key, table in rulebook_tables().items():
        yield from _rows(map(Line.of, table.rows), table=key, replaces=key, dice=table.dice)


TABLES = BookSheet(
    "Tables",
    TableRow,
    headed_by=("table", "roll"),
    instructions="Your own tables, one below the other. Every result of a table's dice needs "
    "exactly one row, and a row without effects is only told. Fill in replaces, when and dice "
    "once for each table.",
    current=_current,
    store=_store,
    check=_check,
)
RULEBOOK = BookSheet(
    "Rulebook",
    TableRow,
    headed_by=("table", "roll"),
    instructions="The rulebook's tables. This sheet is not read: copy a table to the sheet Tables "
    "and change it there.",
    current=_rulebook,
)
