"""A mission: its two sides, their units, and the ground that they fight over."""

from enum import StrEnum
from functools import cache, cached_property

from rules.core import Model, Secrecy, Stepped, player_label
from rules.mission.tables import Area, District, Force, Ground, Objective, Troop, Weather

FRONT, MIDDLE, ENEMY_FRONT = 1, 2, 3


class Place(StrEnum):
    """Where a unit is. "Front" is its own side's front slot."""

    RESERVE = "reserve"
    LEFT_FRONT = "left front"
    CENTRE_FRONT = "centre front"
    RIGHT_FRONT = "right front"
    LEFT_MIDDLE = "left middle"
    CENTRE_MIDDLE = "centre middle"
    RIGHT_MIDDLE = "right middle"
    LEFT_ENEMY_FRONT = "left enemy front"
    CENTRE_ENEMY_FRONT = "centre enemy front"
    RIGHT_ENEMY_FRONT = "right enemy front"
    AWAY = "off the board"  # carried a marker over the aggressor's edge
    ELIMINATED = "eliminated"

    @cached_property
    def area(self) -> Area | None:
        return _POSITIONS.get(self, (None, 0))[0]

    @cached_property
    def depth(self) -> int:
        """Slots from the unit's own reserve; 0 if it is not in the battle line."""
        return _POSITIONS.get(self, (None, 0))[1]

    @cached_property
    def mirrored(self) -> "Place":
        """What the other side calls the same slot."""
        return slot(self.area, FRONT + ENEMY_FRONT - self.depth) if self.area else self


@cache
def slot(area: Area, depth: int) -> Place:
    return Place(f"{area} {('front', 'middle', 'enemy front')[depth - 1]}")


_POSITIONS = {
    slot(area, depth): (area, depth) for depth in (FRONT, MIDDLE, ENEMY_FRONT) for area in Area
}
SLOTS = tuple(_POSITIONS)


class Unit(Model):
    id: int  # its index in the mission's units
    name: str
    force: Force
    troop: Troop
    commands: bool = False
    place: Place = Place.RESERVE
    routed: bool = False
    # The rest lasts until its side next acts.
    moved: bool = False
    left_reserve: bool = False
    fought: bool = False
    was_attacked: bool = False
    supports: int | None = None

    @property
    def in_line(self) -> bool:
        return self.place.area is not None

    @property
    def on_board(self) -> bool:
        return self.place not in (Place.AWAY, Place.ELIMINATED)


class Side(Model):
    force: Force
    player: int
    actions: int = 0  # left this turn
    holds: Area | None = None
    leader_actions: int = 0  # spent this turn
    has_rallied: bool = False


class Terrain(Model):
    ground: Ground
    place: Place  # as the aggressor names it
    holder: int | None = None


class Marker(Model):
    """It lies in its area's middle slot until picked up, then shares its carrier's fate."""

    area: Area
    carrier: int | None = None


class Modifier(Model):
    amount: int
    reason: str


class Combat(Model):
    """An attack that waits for its outcome."""

    attacker: int
    target: int
    shooting: bool
    attacker_modifiers: list[Modifier]
    target_modifiers: list[Modifier]


class Ending(StrEnum):
    VACANT_SLOT = "vacant_slot"
    BOTH_VACANT = "both_vacant"
    LEADER_KILLED = "leader_killed"
    PLUNDERED = "plundered"
    SCOUTED = "scouted"
    BURNT = "burnt"
    ASSASSINATION = "assassination"
    WIPED_OUT = "wiped_out"
    TIME_LIMIT = "time_limit"
    DRAW = "draw"
    CONCEDED = "conceded"
    ABANDONED = "abandoned"


class Verdict(Model):
    ending: Ending
    winner: Force | None = None


class Mission(Stepped):
    tag = "mission"
    secrecy = Secrecy.PUBLIC
    archives = True

    objective: Objective
    district: District
    aggressor: Side
    defender: Side
    units: list[Unit]
    terrain: list[Terrain] = []
    markers: list[Marker] = []
    weather: Weather = Weather.CLEAR
    turn_limit: int
    turn: int = 0  # 0 during the set-up
    acting: Force
    combat: Combat | None = None
    always_rolls: bool = False  # an attack goes straight to the house table
    monks_tried: bool = False
    turns_in_manor: int = 0
    middle_entered: bool = False  # in this turn
    quiet_turns: int = 0
    verdict: Verdict | None = None

    def labels(self) -> tuple[str, ...]:
        return tuple(map(player_label, self.players))

    def is_over(self) -> bool:
        return self.verdict is not None

    @property
    def title(self) -> str:
        return f"{self.objective} in {self.district}"

    @property
    def name(self) -> str:
        return f"Mission {self.id}: {self.title}"

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.aggressor, self.defender

    @property
    def players(self) -> list[int]:
        return sorted({side.player for side in self.sides})

    @property
    def active(self) -> Side:
        return self.side(self.acting)

    @property
    def manor(self) -> Terrain | None:
        houses = (Ground.MANOR, Ground.OUTPOST)
        return next((each for each in self.terrain if each.ground in houses), None)

    @property
    def house(self) -> Ground | None:
        """What the manor is called: the Shadow's is an outpost."""
        return self.manor.ground if self.manor else None

    @property
    def lying_markers(self) -> list[Place]:
        return [slot(marker.area, MIDDLE) for marker in self.markers if marker.carrier is None]

    def side(self, force: Force) -> Side:
        return self.aggressor if force is self.aggressor.force else self.defender

    def enemy_of(self, force: Force) -> Force:
        return self.defender.force if force is self.aggressor.force else self.aggressor.force

    def force_of(self, player: int) -> Force:
        """The player's own; for one who plays both sides, or a GM, the side that is acting."""
        waiting = self.side(self.enemy_of(self.acting))
        return waiting.force if player == waiting.player != self.active.player else self.acting

    def units_of(self, force: Force) -> list[Unit]:
        """Those still on the board."""
        return [unit for unit in self.units if unit.force is force and unit.on_board]

    def commander(self, force: Force) -> Unit:
        return next(unit for unit in self.units if unit.force is force and unit.commands)

    def markers_on(self, unit: Unit) -> list[Marker]:
        return [marker for marker in self.markers if marker.carrier == unit.id]
