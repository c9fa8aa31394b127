"""Which scenario is played, and who attacks."""

from collections.abc import Sequence

from rules.battle.model import Battle, Role, Side
from rules.battle.tables import SCENARIO_TABLE, Roles, scenario_called
from rules.core import Draft, checked_name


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
    if row := SCENARIO_TABLE.get(draft.dice.roll("Scenario", 2).total):
        battle.scenario = row[len(battle.sides) > 2]
    else:
        battle.scenario_chooser = _lowest_rated(draft, battle).warband


def decide_roles(draft: Draft, battle: Battle) -> None:
    scenario = scenario_called(battle.scenario)
    if not scenario or scenario.roles is Roles.NONE or any(side.role for side in battle.sides):
        return
    if len(battle.sides) > 2:
        best = max((side.rating, side.models) for side in battle.sides)
        tied = [side for side in battle.sides if (side.rating, side.models) == best]
        give_role(battle, roll_off(draft, tied).warband, Role.DEFENDER)
    elif scenario.roles is Roles.FEWEST_DEFEND:
        fewest = min(side.models for side in battle.sides)
        tied = [side for side in battle.sides if side.models == fewest]
        give_role(battle, roll_off(draft, tied).warband, Role.DEFENDER)
    else:
        battle.role_chooser = _lowest_rated(draft, battle).warband


def roll_off(draft: Draft, sides: Sequence[Side]) -> Side:
    """The highest D6; those who tie for it roll again."""
    while len(sides) > 1:
        faces = [draft.dice.roll(f"Roll-off, {side.name}").total for side in sides]
        sides = [side for side, face in zip(sides, faces, strict=True) if face == max(faces)]
    return sides[0]


def _lowest_rated(draft: Draft, battle: Battle) -> Side:
    lowest = min(side.rating for side in battle.sides)
    return roll_off(draft, [side for side in battle.sides if side.rating == lowest])
