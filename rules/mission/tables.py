"""The tables and force lists of Against the Shadow, and the house combat table."""

from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")


class Force(StrEnum):
    RIDERS = "Free Riders"
    SHADOW = "Shadow Forces"


class Objective(StrEnum):
    KILL_THE_LEADER = "Kill the Leader"
    PLUNDER = "Plunder"
    SCOUT = "Scout"
    DISRUPTION = "Disruption"
    TERROR = "Terror"


class District(StrEnum):
    ALVEDAR = "Alvedar"
    CAMBRAIL = "Cambrail"
    SHARUUN = "Sharuun"
    ZORGOTCH = "Zorgotch"


class Area(StrEnum):
    """As the aggressor sees them."""

    LEFT = "left"
    CENTRE = "centre"
    RIGHT = "right"


class Weather(StrEnum):
    CLEAR = "Clear"
    FOG = "Fog"
    RAIN = "Rain and mud"
    POSSIBLE_RAIN = "Possible rain"


class Troop(StrEnum):
    RIDER = "Rider"
    RESISTANCE = "Village Resistance"
    MONKS = "Benaudi Monks"
    ORC = "Orc"
    KILLERS = "Smiling Killers"
    FELL = "Fell"


class Ground(StrEnum):
    TERRAIN = "terrain"
    VILLAGE = "village"
    FIELDS = "fields"
    MANOR = "manor"
    OUTPOST = "outpost"


class Harm(StrEnum):
    NONE = "none"
    RECOIL = "recoil"
    ROUT = "rout"
    ELIMINATED = "eliminated"


def _faces(*rows: tuple[int, T]) -> dict[int, T]:
    """A table from its rows, lowest first: how many faces give each result."""
    return dict(enumerate((result for faces, result in rows for _ in range(faces)), start=1))


AGGRESSOR = _faces((4, Force.RIDERS), (2, Force.SHADOW))
OBJECTIVE = _faces(
    (1, Objective.KILL_THE_LEADER),
    (2, Objective.PLUNDER),
    (1, Objective.SCOUT),
    (1, Objective.DISRUPTION),
    (1, Objective.TERROR),
)
DISTRICT = dict(enumerate(District, start=1))
DEPLOYMENT = _faces((2, Area.RIGHT), (2, Area.CENTRE), (2, Area.LEFT))
BAD_WEATHER = _faces((2, Weather.FOG), (2, Weather.RAIN), (2, Weather.POSSIBLE_RAIN))
HELD_AREA = _faces((2, Area.CENTRE), (2, Area.LEFT), (2, Area.RIGHT))
WEATHER_AFTER_A_ONE = {Weather.FOG: Weather.CLEAR, Weather.POSSIBLE_RAIN: Weather.RAIN}
# The force lists give a Rider and an Orc. No mercenary may command, and the Fell follow an Orc.
COMMANDERS = {Troop.RIDER: Force.RIDERS, Troop.RESISTANCE: Force.RIDERS, Troop.ORC: Force.SHADOW}

FOUGHT_PAST_A_VACANCY = (Objective.PLUNDER, Objective.TERROR)
UNITS_IN_A_SLOT = 2
LEADER_ACTIONS = 2
RALLY = 4
ASSASSINATION = 5
TURNS_TO_BURN = 2
QUIET_TURNS_TO_DRAW = 2
TURNS_IN_AN_HOUR = 3


def troops(force: Force, district: District, specials: bool) -> list[Troop]:
    """A force's units, its command unit first. `specials` brings the monks or the mercenaries."""
    if force is Force.RIDERS:
        monks = [Troop.MONKS] if specials and district is District.SHARUUN else []
        return [*[Troop.RIDER] * 5, Troop.RESISTANCE, *monks]
    if district is District.CAMBRAIL:
        return [Troop.ORC, *[Troop.FELL] * 5]
    hired = specials and district is District.ALVEDAR
    return [*[Troop.ORC] * 5, Troop.KILLERS if hired else Troop.ORC]


def house_harm(lost_by: int) -> Harm:
    """The house table. The rules have none."""
    by_margin = {0: Harm.NONE, 1: Harm.RECOIL, 2: Harm.RECOIL, 3: Harm.ROUT}
    return by_margin.get(lost_by, Harm.ELIMINATED)
