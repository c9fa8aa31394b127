"""Reading a scenario: before ranking it, or in the middle of its game."""

from rules.battle.lookup import Reference, own_battle
from rules.battle.model import Battle
from rules.battle.scenarios import Scenario, known_names, own_scenario, scenario_called
from rules.core import Draft, Event, Query, Refusal, rule
from rules.core.names import not_found


class ShowScenario(Query):
    tag = "battle.briefing"

    scenario: str | None = None
    battle: Reference = None


class ScenarioShown(Event):
    tag = "battle.briefing_shown"

    scenario: Scenario
    battle: Battle | None


@rule
def show_scenario(draft: Draft, command: ShowScenario) -> None:
    battle = None if command.scenario else own_battle(draft, command.battle)
    name = (battle.scenario if battle else command.scenario) or ""
    if scenario := own_scenario(draft, name) or scenario_called(name):
        draft.tell(ScenarioShown(scenario=scenario, battle=battle))
    elif battle:
        raise Refusal(f"The bot has no briefing for battle {battle.id}. See /battle status.")
    else:
        raise Refusal(not_found(name, known_names(draft), "scenario with a briefing"))
