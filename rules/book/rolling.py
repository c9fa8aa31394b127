"""Rolling on a table by command or by schedule, and looking at the tables."""

from collections.abc import Iterable, Iterator

from rules.battle import Battle
from rules.book import counters, tables
from rules.core import Draft, Event, Query, Rolling, Route, rule
from rules.core.dice import read_typed
from rules.effects import Line, Table, rulebook_tables, table_called, written
from rules.effects.own import OwnTable, When
from rules.effects.rulebook import own_table, own_tables
from rules.postbattle import Report
from rules.postbattle.rolling import Rolled, TableRolled, roll_for
from rules.warband import Warband, Warrior, own_warband, warband_of, warbands, warrior_named
from rules.warband.approval import announce_change, needs_approval, propose
from rules.warband.counters import counters_of


class RollTable(Rolling):
    tag = "book.roll"

    table: str
    warrior: str | None = None


@rule
def roll_table(draft: Draft, command: RollTable) -> None:
    """Roll for the player's warband. For someone who has none, the row is only told."""
    table = table_called(draft, command.table)
    if command.warrior or warband_of(draft, draft.player):
        warband = own_warband(draft)
        warrior = warrior_named(warband, command.warrior) if command.warrior else None
        if needs_approval(draft) and any(row.effects for row in table.rows):
            _ask_to_roll(draft, command, table, warband, warrior)
            return
        rolled = roll_for(draft, table, warband, warrior)
    else:
        roll, result = table.throw(draft.dice, table.dice)
        row = table.row(result)
        skipped = row.effects and f"Not applied, as it is for no warband: {written(row.effects)}."
        results = [words for words in (row.name, row.text, skipped) if words]
        rolled = Rolled(warband="", report=Report(results=results, rolls=[roll]))
    draft.announce(TableRolled(table=table.name, rolled=[rolled]))


def _ask_to_roll(
    draft: Draft, command: RollTable, table: Table, warband: Warband, warrior: Warrior | None
) -> None:
    """Nothing is rolled until a GM approves, so that no bad result can be withdrawn."""
    trial = Draft(draft.occasion, read_typed(command.dice))  # refuses bad dice now
    theirs = own_warband(trial)
    roll_for(trial, table, theirs, warrior and warrior_named(theirs, warrior.name))
    trial.dice.require_all_used()
    whom = f" for {warrior.name}" if warrior else ""
    dice = f", with the dice {command.dice}" if command.dice else ""
    announce_change(asked := Draft(draft.occasion), warband, f"A roll on {table.name}{whom}{dice}.")
    propose(draft, command, asked)


class OpeningRolled(TableRolled):
    tag = "book.opening_rolled"
    route = Route.POST  # with the chapter's own card


def roll_after_battle(draft: Draft, battle: Battle) -> None:
    fought = (draft.get(Warband, side.warband) for side in battle.sides if side.took_part)
    for name, rolled in () if battle.forfeited else _scheduled(draft, When.AFTER_BATTLE, fought):
        draft.announce(TableRolled(table=name, occasion=f"After battle {battle.id}", rolled=rolled))


def roll_at_opening(draft: Draft) -> None:
    occasion = f"Chapter {draft.charter.chapter} opens"
    for name, rolled in _scheduled(draft, When.CHAPTER_OPENS, warbands(draft)):
        draft.announce(OpeningRolled(table=name, occasion=occasion, rolled=rolled))


def _scheduled(
    draft: Draft, when: When, among: Iterable[Warband]
) -> Iterator[tuple[str, list[Rolled]]]:
    due = sorted(draft.all(OwnTable, when), key=lambda own: own.name)
    if due and (playing := [warband for warband in among if not warband.retired]):
        for own in due:
            yield own.name, [roll_for(draft, own.table, warband) for warband in playing]


class ShowTables(Query):
    tag = "book.tables"

    table: str | None = None


class BookListed(Event):
    tag = "book.listed"

    tables: dict[str, str]  # name: description
    counters: dict[str, str]
    rulebook: list[str]  # those that are not replaced


class TableShown(Event):
    tag = "book.table_shown"

    name: str
    about: str
    lines: list[Line]
    editable: int | None  # its id, for a GM


@rule
def show_tables(draft: Draft, command: ShowTables) -> None:
    if not command.table:
        own = own_tables(draft)
        replaced = {each.replaces for each in own}
        draft.tell(
            BookListed(
                tables={each.name: tables.describe(each) for each in own},
                counters={each.name: counters.describe(each) for each in counters_of(draft)},
                rulebook=[key for key in rulebook_tables() if key not in replaced],
            )
        )
        return
    table, mine = table_called(draft, command.table), own_table(draft, command.table)
    draft.tell(
        TableShown(
            name=table.name,
            about=tables.describe(mine) if mine else f"{table.dice}, from the rulebook",
            lines=list(map(Line.of, table.rows)),
            editable=mine.id if mine and draft.is_gm else None,
        )
    )
