"""What a scenario is, and finding one: the campaign's own first, then the rulebook's."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files

from rules.battle.model import Battle
from rules.core import Draft, Secrecy, folded
from rules.core.document import FrozenDocument, id_for
from rules.core.frozen import Frozen

MOST_TIMES = 30  # that one side can meet one objective in a game


class Roles(StrEnum):
    NONE = "none"
    NORMAL = "normal"  # of two the lower rating chooses; of more the highest defends
    FEWEST_DEFEND = "fewest_defend"


class FirstTurn(StrEnum):
    ROLL_OFF = "roll_off"
    ATTACKER = "attacker"
    DEFENDER = "defender"
    INITIATIVE = "initiative"  # a D6 plus the leader's


class Achiever(StrEnum):
    WARBAND = "warband"
    WARRIOR = "warrior"
    HERO = "hero"


class Objective(Frozen):
    """Something that the form asks about. Its award is paid for each time that it was met."""

    name: str
    award: str
    by: Achiever = Achiever.WARBAND
    most: int = MOST_TIMES  # for one side; more are not paid
    once_each: bool = False  # for a warrior or group
    sole: bool = False  # once in the whole game


@dataclass(frozen=True)
class Scenario:
    """A scenario of the rulebook or of a GM. Awards are effects, written as in a table."""

    name: str
    roles: Roles = Roles.NONE
    extras: str | None = None  # its special rules
    briefing: str = ""
    victory: str = ""
    first_turn: FirstTurn = FirstTurn.ROLL_OFF
    rolls: str = ""  # as it begins; `rules.battle.opening` reads them
    rout_tests: bool = True
    turns: int | None = None  # of each side
    taking_part: str = ""
    winning: str = ""  # for each winner
    loot: str = ""  # rolled once, however many share the win
    objectives: tuple[Objective, ...] = ()

    @property
    def has_roles(self) -> bool:
        return self.roles is not Roles.NONE

    @property
    def awards(self) -> list[str]:
        own = [self.taking_part, self.winning, self.loot]
        return [award for award in (*own, *(each.award for each in self.objectives)) if award]


class OwnScenario(FrozenDocument):
    """A GM's scenario, under the `scenario_id` of its name."""

    tag = "book_scenario"
    secrecy = Secrecy.PUBLIC

    scenario: Scenario


def scenario_from(fields: Mapping[str, object]) -> Scenario:
    return OwnScenario.model_validate({"scenario": fields}).scenario


def scenario_id(name: str) -> int:
    return id_for(folded(name))


@cache
def rulebook_scenarios() -> Mapping[str, Scenario]:
    """Return the standard scenarios by their folded names."""
    written = tomllib.loads(files(__package__).joinpath("scenarios.toml").read_text("utf-8"))
    return {folded(name): scenario_from({"name": name, **each}) for name, each in written.items()}


def scenario_called(name: str | None) -> Scenario | None:
    """Return the rulebook's scenario of that name. Rules ask `scenario_of`."""
    return rulebook_scenarios().get(folded(name or ""))


def own_scenario(draft: Draft, name: str | None) -> Scenario | None:
    own = draft.find(OwnScenario, scenario_id(name)) if name else None
    return own.scenario if own else None


def own_scenarios(draft: Draft) -> list[Scenario]:
    scenarios = (own.scenario for own in draft.all(OwnScenario))
    return sorted(scenarios, key=lambda scenario: folded(scenario.name))


def scenario_of(draft: Draft, battle: Battle) -> Scenario | None:
    """Return what a battle plays, unless the bot knows only its name."""
    return own_scenario(draft, battle.scenario) or scenario_called(battle.scenario)


def known_names(draft: Draft) -> list[str]:
    scenarios = (*own_scenarios(draft), *rulebook_scenarios().values())
    return list(dict.fromkeys(scenario.name for scenario in scenarios))
