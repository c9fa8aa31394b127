"""The sheet of a GM's scenarios, and the rulebook's to copy from."""

from collections.abc import Iterable, Iterator, Sequence

from pydantic import Field

from rules.battle.opening import read_rolls
from rules.battle.scenarios import (
    MOST_TIMES,
    Achiever,
    FirstTurn,
    Objective,
    OwnScenario,
    Roles,
    Scenario,
    own_scenarios,
    rulebook_scenarios,
    scenario_called,
    scenario_from,
    scenario_id,
)
from rules.book.links import tables_rolled
from rules.book.sheet import BookSheet, Findings
from rules.core import Draft, Model, Refusal, checked_name, checked_text, families_of, folded
from rules.effects import parse_effects, table_called, written
from rules.warband.counters import counter_names

MOST_SCENARIOS = 100
MOST_OBJECTIVES = 8  # of one scenario
LONGEST_TEXT = 1000
_TEXTS = {"briefing": "briefing", "victory": "victory", "rules": "extras"}  # column: field
_AWARDS = ("taking_part", "winning", "loot")
_CHOICES = ("roles", "first_turn", "rout_tests", "turns")
_OF_OBJECTIVE = ("by", "most", "once_each", "sole")


class ScenarioRow(Model):
    scenario: str = Field(default="", description="its name; empty continues the one above")
    briefing: str = Field(default="", description="the story and the set-up")
    victory: str = Field(default="", description="how it is won")
    rules: str = Field(default="", description="its special rules")
    roles: Roles | None = Field(default=None, description="none, normal or fewest defend")
    first_turn: FirstTurn | None = Field(
        default=None, description="roll off, attacker, defender or initiative"
    )
    rolls: str = Field(
        default="", description="as it begins, such as count D3+1: Crates; roll-off: deploy first"
    )
    rout_tests: bool | None = Field(default=None, description="no plays it without them")
    turns: int | None = Field(default=None, ge=1, le=100, description="its length, if fixed")
    taking_part: str = Field(default="", description="effects for every side, such as gold +10")
    winning: str = Field(default="", description="effects for each winner, such as Renown +2")
    loot: str = Field(default="", description="effects rolled once, however many share the win")
    objective: str = Field(default="", description="what the form asks about; one on each row")
    award: str = Field(default="", description="effects for each time that it is met")
    by: Achiever | None = Field(default=None, description="who meets it: warband, warrior or hero")
    most: int | None = Field(default=None, ge=1, le=MOST_TIMES, description="times paid to a side")
    once_each: bool | None = Field(default=None, description="yes pays a warrior only once")
    sole: bool | None = Field(default=None, description="yes pays it once in the whole game")


def _rows(scenarios: Iterable[Scenario]) -> Iterator[ScenarioRow]:
    for scenario in scenarios:
        cells = {column: getattr(scenario, column) for column in (*_AWARDS, *_CHOICES, "rolls")}
        cells |= {column: getattr(scenario, field) or "" for column, field in _TEXTS.items()}
        objectives = [
            {"objective": each.name, **each.model_dump(exclude={"name"}, exclude_defaults=True)}
            for each in scenario.objectives
        ]
        first, *rest = objectives or [{}]
        yield ScenarioRow(scenario=scenario.name, **cells, **first)
        yield from (ScenarioRow(scenario=scenario.name, **each) for each in rest)


def _effects(draft: Draft, text: str) -> str:
    """Return an award as the bot writes it. Its counters and tables must exist."""
    effects = parse_effects(text, counter_names(draft))
    for name in tables_rolled(effects).values():
        table_called(draft, name)
    return checked_text(written(effects), "list of effects")


def _checked_name(draft: Draft, typed: str) -> str:
    name = checked_name(typed, "scenario's name")
    if set(name) & set(",;>") or folded(name) == "none":
        raise Refusal("A scenario's name cannot be none, or hold , ; or >, as lists use those.")
    if any(folded(name) == folded(run) for each in families_of(draft) for run in each.scenarios):
        raise Refusal(f"The bot runs {name} itself. Give your scenario another name.")
    return name


def _fields(draft: Draft, line: int, row: ScenarioRow, findings: Findings) -> dict[str, object]:
    """Return what a row says of its scenario."""
    fields: dict[str, object] = row.model_dump(include={*_CHOICES}, exclude_none=True)
    for column in (*_TEXTS, *_AWARDS, "rolls"):
        if not (cell := getattr(row, column)):
            continue
        with findings.at(line, column):
            if column == "rolls":
                read_rolls(cell)
            text = checked_text(cell, column, LONGEST_TEXT)
            fields[_TEXTS.get(column, column)] = (
                _effects(draft, cell) if column in _AWARDS else text
            )
    return fields


def _objective(draft: Draft, row: ScenarioRow, others: Sequence[Objective]) -> Objective:
    if not (row.objective and row.award):
        raise Refusal("An objective needs both its name and its award.")
    name = checked_name(row.objective, "objective")
    if folded(name) in (folded(each.name) for each in others):
        raise Refusal(f"{name} is listed twice. Remove one of the rows.")
    if len(others) >= MOST_OBJECTIVES:
        raise Refusal(f"The limit is {MOST_OBJECTIVES} objectives a scenario.")
    given = row.model_dump(include={*_OF_OBJECTIVE}, exclude_none=True)
    return Objective(name=name, award=_effects(draft, row.award), **given)


def _scenario(
    draft: Draft, rows: Sequence[tuple[int, ScenarioRow]], findings: Findings
) -> Scenario:
    fields: dict[str, object] = {"name": rows[0][1].scenario}
    objectives: list[Objective] = []
    with findings.at(rows[0][0], "scenario"):
        fields["name"] = _checked_name(draft, rows[0][1].scenario)
    for line, row in rows:
        for field, value in _fields(draft, line, row, findings).items():
            if fields.setdefault(field, value) != value:
                findings.fault(line, f"{fields['name']} has another {field} on an earlier row.")
        if row.objective or row.award:
            with findings.at(line, "award"):
                objectives.append(_objective(draft, row, objectives))
    scenario = scenario_from(fields | {"objectives": objectives})
    if scenario.first_turn in (FirstTurn.ATTACKER, FirstTurn.DEFENDER) and not scenario.has_roles:
        advice = "Set its roles to normal or fewest defend."
        findings.fault(rows[0][0], f"{scenario.name} has no {scenario.first_turn}. {advice}")
    return scenario


def _store(draft: Draft, rows: Sequence[tuple[int, ScenarioRow]], findings: Findings) -> None:
    grouped: dict[int, list[tuple[int, ScenarioRow]]] = {}
    name = ""
    for line, row in rows:
        name = row.scenario or name
        grouped.setdefault(scenario_id(name), []).append((line, row))
    if len(grouped) > MOST_SCENARIOS:
        findings.fault((), f"That makes {len(grouped)} scenarios; the limit is {MOST_SCENARIOS}.")
        return
    scenarios = [_scenario(draft, its_rows, findings) for its_rows in grouped.values()]
    keep_scenarios(draft, scenarios, findings)


def keep_scenarios(draft: Draft, scenarios: Iterable[Scenario], findings: Findings) -> None:
    """Make these the campaign's scenarios."""
    old = {own.id: own for own in draft.all(OwnScenario)}
    for scenario in scenarios:
        id = scenario_id(scenario.name)
        if (was := old.pop(id, None)) is None or was.scenario != scenario:
            instead = " in place of the rulebook's" if scenario_called(scenario.name) else ""
            change = "changed" if was else f"added{instead}"
            findings.changes.append(f"Scenario {scenario.name} {change}.")
            draft.add(OwnScenario(id=id, scenario=scenario))
    for own in old.values():
        findings.changes.append(f"Scenario {own.scenario.name} removed.")
        draft.remove(own)


def _check(draft: Draft) -> Iterator[str]:
    for scenario in own_scenarios(draft):
        try:
            read_rolls(scenario.rolls)
            for award in scenario.awards:
                _effects(draft, award)
        except Refusal as refusal:
            yield f"The scenario {scenario.name} would no longer work: {refusal.message}"


SCENARIOS = BookSheet(
    "Scenarios",
    ScenarioRow,
    headed_by=("scenario",),
    instructions="Scenarios of your own. Give each further objective a row. One with the name of "
    "a rulebook scenario replaces it.",
    current=lambda draft: _rows(own_scenarios(draft)),
    store=_store,
    check=_check,
)
RULEBOOK_SCENARIOS = BookSheet(
    "Rulebook scenarios",
    ScenarioRow,
    headed_by=("scenario",),
    instructions="Copy rows to the sheet Scenarios to change them. This sheet is not read.",
    current=lambda _: _rows(rulebook_scenarios().values()),
)
