"""Which scenario is played, and who attacks."""

from collections.abc import Callable, Sequence

from rules.battle.model import Battle, Role, Side
from rules.battle.scenarios import Roles, scenario_called, scenario_of
from rules.battle.tables import scenario_table
from rules.core import Draft, checked_name, highest_first
from rules.effects import table_called
from rules.postbattle.rolling import apply_to_all
from rules.warband import Warband


def set_scenario(
    battle: Battle, name: str | None, *, attacker: int | None = None, defender: int | None = None
) -> None:
    """Name the scenario, or name it again. Roles that are not given are decided as it begins."""
    known = scenario_called(name)
    battle.scenario = known.name if known else name and checked_name(name, "scenario")
    battle.scenario_chooser = battle.role_chooser = None
    for side in battle.sides:
        side.role = None
    if defender is not None:
        give_role(battle, defender, Role.DEFENDER)
    elif attacker is not None:
        give_role(battle, attacker, Role.ATTACKER)


def give_role(battle: Battle, warband: int, role: Role) -> None:
    """One warband takes a role, and all the others the opposite one."""
    opposite = Role.ATTACKER if role is Role.DEFENDER else Role.DEFENDER
    for side in battle.sides:
        side.role = role if side.warband == warband else opposite
    battle.role_chooser = None


def roll_scenario(draft: Draft, battle: Battle) -> None:
    table = table_called(draft, scenario_table(len(battle.sides)))
    row = table.row(table.throw(draft.dice, "Scenario")[1])
    if row.name:
        battle.scenario = row.name
    else:
        battle.scenario_chooser = _lowest_rated(draft, battle).warband
    apply_to_all(draft, table, row, (draft.get(Warband, side.warband) for side in battle.sides))


def decide_roles(draft: Draft, battle: Battle) -> None:
    if scenario := scenario_of(draft, battle):
        battle.scenario = scenario.name
    if not scenario or not scenario.has_roles or any(side.role for side in battle.sides):
        return
    if len(battle.sides) > 2:
        strongest = roll_off(draft, battle.sides, by=lambda side: (side.rating, side.models))
        give_role(battle, strongest.warband, Role.DEFENDER)
    elif scenario.roles is Roles.FEWEST_DEFEND:
        fewest = roll_off(draft, battle.sides, by=lambda side: -side.models)
        give_role(battle, fewest.warband, Role.DEFENDER)
    else:
        battle.role_chooser = _lowest_rated(draft, battle).warband


def roll_off(
    draft: Draft, sides: Sequence[Side], by: Callable[[Side], int | tuple[int, ...]] = lambda _: 0
) -> Side:
    """The side with the most `by`. Only those who tie for that roll."""
    most = max(map(by, sides))
    tied = [side for side in sides if by(side) == most]
    return next(highest_first(draft.dice, tied, lambda side: f"Roll-off, {side.name}"))


def _lowest_rated(draft: Draft, battle: Battle) -> Side:
    return roll_off(draft, battle.sides, by=lambda side: -side.rating)
