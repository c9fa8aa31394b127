"""Small changes to the book, which need no file."""

from pydantic import Field

from rules.battle.scenarios import own_scenarios
from rules.book.counters import MOST_POINTS, checked_counter, keep_counters
from rules.book.previewing import announce_change
from rules.book.scenarios import keep_scenarios
from rules.book.sheet import Findings
from rules.book.tables import keep_tables
from rules.core import Command, Draft, Refusal, named, rule
from rules.core.names import not_found
from rules.effects.own import OwnTable, When
from rules.effects.rulebook import own_table, own_tables
from rules.warband.counters import Counter, counter_called, counters_of


class SetCounter(Command):
    tag = "book.counter"
    heavy = True

    name: str
    points: int | None = Field(default=None, ge=-MOST_POINTS, le=MOST_POINTS)
    secret: bool | None = None


class Remove(Command):
    tag = "book.remove"
    heavy = True

    table: str | None = None
    counter: str | None = None
    scenario: str | None = None


class ScheduleTable(Command):
    tag = "book.schedule"
    heavy = True

    table: int
    when: When = When.NEVER


@rule
def set_counter(draft: Draft, command: SetCounter) -> None:
    """Add a counter, or change what is given of one that exists."""
    draft.require_gm("add a counter")
    old = counter_called(draft, command.name) or Counter(name=checked_counter(command.name))
    new = old.model_copy(update=command.model_dump(exclude={"name"}, exclude_none=True))
    counters = {counter.key: counter for counter in (*counters_of(draft), new)}
    keep_counters(draft, list(counters.values()), findings := Findings())
    announce_change(draft, findings)


@rule
def remove(draft: Draft, command: Remove) -> None:
    draft.require_gm("change the book")
    if not (command.table or command.counter or command.scenario):
        raise Refusal("Name the table, the counter or the scenario to remove.")
    findings = Findings()
    if command.table:
        if (table := own_table(draft, command.table)) is None:
            raise Refusal(not_found(command.table, own_table_names(draft), "table of your own"))
        keep_tables(draft, [own for own in own_tables(draft) if own is not table], findings)
    if command.scenario:
        scenarios = own_scenarios(draft)
        scenario = named(command.scenario, scenarios, "scenario of your own")
        keep_scenarios(draft, [each for each in scenarios if each is not scenario], findings)
    if command.counter:
        counter = named(command.counter, counters_of(draft), "counter")
        keep_counters(draft, [each for each in counters_of(draft) if each != counter], findings)
    announce_change(draft, findings)


@rule
def schedule_table(draft: Draft, command: ScheduleTable) -> None:
    draft.require_gm("say when a table is rolled")
    old = draft.get(OwnTable, command.table)
    new = old.model_copy(update={"when": command.when})
    tables = [new if own is old else own for own in own_tables(draft)]
    keep_tables(draft, tables, findings := Findings())
    announce_change(draft, findings)


def own_table_names(draft: Draft) -> list[str]:
    return [own.name for own in own_tables(draft)]


def own_scenario_names(draft: Draft) -> list[str]:
    return [each.name for each in own_scenarios(draft)]
