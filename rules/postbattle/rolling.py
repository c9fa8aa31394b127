"""Applying a table to whole warbands outside their post-battle steps."""

from collections.abc import Iterable

from rules.core import Draft, Event, Model
from rules.core.event import Summons
from rules.effects import Row, Table
from rules.postbattle.clerk import Clerk, Report
from rules.postbattle.interpreter import Subject
from rules.warband import Warband, Warrior


class Rolled(Model):
    warband: str  # empty if the roll was for nobody
    report: Report


class TableRolled(Event):
    tag = "postbattle.table_rolled"

    table: str
    occasion: str = ""
    rolled: list[Rolled]

    def summons(self) -> Summons:
        return [who for each in self.rolled for who in each.report.deciders]


def roll_for(
    draft: Draft, table: Table, warband: Warband, warrior: Warrior | None = None
) -> Rolled:
    subject = Subject(Clerk(draft, warband), warrior, death=f"died: {table.name}")
    subject.roll_on(table, table.name)
    for counter, amount in subject.counters.items():
        subject.clerk.say(f"{counter} {amount:+} counts only in the game that rolls this table.")
    return Rolled(warband=warband.name, report=subject.clerk.report())


def apply_to_all(draft: Draft, table: Table, row: Row, warbands: Iterable[Warband]) -> None:
    """Apply one row to each warband, and tell whatever it says beyond its name."""
    if not (row.text or row.effects):
        return
    rolled = [Rolled(warband="", report=Report(results=[row.text]))] if row.text else []
    for warband in warbands if row.effects else ():
        Subject(clerk := Clerk(draft, warband)).apply(table, row, told=True)
        rolled.append(Rolled(warband=warband.name, report=clerk.report()))
    draft.announce(TableRolled(table=row.name or table.name, rolled=rolled))


def announce_report(clerk: Clerk, table: Table) -> None:
    """Give a row's results and questions a card of their own, if there are any."""
    report = clerk.report()
    if report.results or report.questions:
        report.rolls = []  # the game's card has the dice
        rolled = Rolled(warband=clerk.warband.name, report=report)
        clerk.draft.announce(TableRolled(table=table.name, rolled=[rolled]))
