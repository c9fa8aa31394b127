"""Setting a mission up. Whatever the players do not choose is rolled."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rules.core import Dice, Draft, Refusal, Roll, Rolling, named, player_label, rule
from rules.core.event import Summons
from rules.mission import tables
from rules.mission.board import has_room, put
from rules.mission.deploying import commanding_troop, draw_up, give_command, line_units, name_units
from rules.mission.house_rules import MissionRules
from rules.mission.lookup import MissionEvent
from rules.mission.model import (
    ENEMY_FRONT,
    FRONT,
    MIDDLE,
    Marker,
    Mission,
    Place,
    Side,
    Terrain,
    Unit,
    slot,
)
from rules.mission.tables import Area, District, Force, Ground, Objective, Weather

T = TypeVar("T")

MISSIONS_AT_ONCE = 25  # a player


class StartMission(Rolling):
    tag = "mission.start"

    opponent: int | None = None  # a Discord user
    side: str | None = None
    aggressor: str | None = None
    objective: str | None = None
    district: str | None = None
    no_terrain: str | None = None
    manor: str | None = None
    weather: str | None = None
    cultivated: bool = False
    specials: bool = True
    commander: str | None = None
    riders_deploy: str | None = None
    shadow_deploy: str | None = None


class MissionStarted(MissionEvent):
    tag = "mission.started"

    premise_rolls: list[Roll]
    terrain_rolls: list[Roll]
    deployment_rolls: list[Roll]
    weather_rolls: list[Roll]

    def summons(self) -> Summons:
        return self.mission.players


@rule
def start_mission(draft: Draft, command: StartMission) -> None:
    draft.rules_of(MissionRules).require_in_play()
    if len(draft.all(Mission, player_label(draft.player))) >= MISSIONS_AT_ONCE:
        raise Refusal(
            f"The limit is {MISSIONS_AT_ONCE} missions at once. "
            "Finish one, or drop it with /mission abandon."
        )
    dice = draft.dice
    mission = draft.add(_premise(draft, command))
    if command.commander:
        give_command(mission, commanding_troop(command.commander))
    premise = len(dice.rolls)
    _lay_terrain(dice, mission, command)
    terrain = len(dice.rolls)
    for side in mission.sides:
        if areas := command.riders_deploy if side.force is Force.RIDERS else command.shadow_deploy:
            draw_up(mission, side.force, areas)
        else:
            _roll_deployment(dice, mission, side.force)
    deployment = len(dice.rolls)
    mission.weather = _chosen(command.weather, Weather, "weather") or _roll_weather(dice)
    draft.announce(
        MissionStarted(
            mission=mission,
            premise_rolls=dice.rolls[:premise],
            terrain_rolls=dice.rolls[premise:terrain],
            deployment_rolls=dice.rolls[terrain:deployment],
            weather_rolls=dice.rolls[deployment:],
        )
    )


def _chosen(typed: str | None, choices: Iterable[T], what: str) -> T | None:
    return named(typed, choices, what, str) if typed else None


def _chosen_or_rolled(dice: Dice, typed: str | None, table: Mapping[int, T], what: str) -> T:
    chosen = _chosen(typed, dict.fromkeys(table.values()), what.lower())
    return chosen or table[dice.roll(what, sides=len(table)).total]


def _premise(draft: Draft, command: StartMission) -> Mission:
    dice = draft.dice
    aggressor = _chosen_or_rolled(dice, command.aggressor, tables.AGGRESSOR, "Aggressor")
    objective = _chosen_or_rolled(dice, command.objective, tables.OBJECTIVE, "Mission")
    district = _chosen_or_rolled(dice, command.district, tables.DISTRICT, "District")
    own = _chosen(command.side, Force, "side") or aggressor
    opponent = draft.player if command.opponent is None else draft.player_of(command.opponent)
    forces = sorted(Force, key=lambda force: force is not aggressor)
    first, second = (
        Side(force=force, player=draft.player if force is own else opponent) for force in forces
    )
    return Mission(
        id=draft.next_id(Mission),
        step=draft.number,
        objective=objective,
        district=district,
        aggressor=first,
        defender=second,
        acting=aggressor,
        units=_muster(forces, district, command.specials),
        turn_limit=draft.rules_of(MissionRules).turns,
    )


def _muster(forces: list[Force], district: District, specials: bool) -> list[Unit]:
    units: list[Unit] = []
    for force in forces:
        for number, troop in enumerate(tables.troops(force, district, specials)):
            units.append(
                Unit(id=len(units), name=troop, force=force, troop=troop, commands=number == 0)
            )
        name_units([unit for unit in units if unit.force is force])
    return units


def _lay_terrain(dice: Dice, mission: Mission, command: StartMission) -> None:
    terror, scout = mission.objective is Objective.TERROR, mission.objective is Objective.SCOUT
    bare, manor = _chosen(command.no_terrain, Area, "area"), _chosen(command.manor, Area, "area")
    if manor and manor is bare:
        raise Refusal("The manor is a terrain piece, so manor and no_terrain must differ.")
    manor = manor if terror else None
    areas = [area for area in Area if area not in (bare, manor)]
    if len(areas) > 1 and (terror or not bare):
        areas = _by_terrain_dice(dice, areas)
    if not bare:
        areas.pop(0)
    if manor:
        areas.insert(0, manor)
    grounds = [Ground.TERRAIN] * 2
    if mission.objective is Objective.PLUNDER:
        grounds = [Ground.FIELDS if command.cultivated else Ground.VILLAGE] * 2
    elif terror:
        grounds[0] = Ground.OUTPOST if mission.aggressor.force is Force.RIDERS else Ground.MANOR
    mission.terrain = [
        Terrain(ground=ground, place=slot(area, MIDDLE if scout else ENEMY_FRONT))
        for ground, area in zip(grounds, areas, strict=True)
    ]
    mission.markers = [Marker(area=area) for area in Area if scout and area in areas]


def _by_terrain_dice(dice: Dice, areas: list[Area]) -> list[Area]:
    """No roll-off: a duplicate is replaced, so its new face counts against the others too."""
    faces: dict[Area, int] = {}
    tied = areas
    while tied:
        roll = dice.roll(f"Terrain ({', '.join(tied)})", len(tied))
        faces.update(zip(tied, roll.faces, strict=True))
        times = Counter(faces.values())
        tied = [area for area in areas if times[faces[area]] > 1]
    return sorted(areas, key=lambda area: -faces[area])


def _roll_deployment(dice: Dice, mission: Mission, force: Force) -> None:
    line = line_units(mission, force)
    if mission.manor and force is mission.defender.force:
        put(mission, (line.pop(0), mission.manor.place.mirrored))
    for unit in line:
        while unit.place is Place.RESERVE:
            place = slot(tables.DEPLOYMENT[dice.roll(f"Deploy {unit.name}").total], FRONT)
            if has_room(mission, force, place):
                put(mission, (unit, place))


def _roll_weather(dice: Dice) -> Weather:
    first, second = dice.roll("Weather", 2).faces
    return tables.BAD_WEATHER[dice.roll("Bad weather").total] if first == second else Weather.CLEAR
