"""The city: streets, the links between them, and what they yield."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import Self

from pydantic import model_validator

from rules.core import Draft, Model, Refusal, Secrecy, Stepped, limits, named

Links = Mapping[int, Sequence[int]]
Cell = tuple[int, int]

MOST_CELLS = 1000  # of the picture's grid; more would take too long to draw


class Street(Model):
    id: int
    name: str
    adjacent: list[int] = []
    # Its cell on the map's grid, counted east and south. No two streets share one.
    x: int = 0
    y: int = 0
    # What a special location gives its owner each chapter.
    gold: int = 0
    wyrdstone: int = 0
    dice: int = 0
    note: str = ""

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    @property
    def is_special(self) -> bool:
        return bool(self.gold or self.wyrdstone or self.dice or self.note)


class City(Stepped):
    """Every edit moves its step on, so edits are undone newest first and never half of one."""

    tag = "turf.city"
    secrecy = Secrecy.PUBLIC
    counters = ("last_street",)

    streets: dict[int, Street] = {}
    last_street: int = 0

    @model_validator(mode="after")
    def _hold_together(self) -> Self:
        """No command can break this, but an imported file could."""
        streets = self.streets
        if len({street.cell for street in streets.values()}) < len(streets):
            raise ValueError("two streets are on one spot")
        if len(streets) > limits.STREETS or self.cells > MOST_CELLS:
            raise ValueError("the map is too large")
        for id, street in streets.items():
            ends = (streets.get(other) if other != id else None for other in street.adjacent)
            if id != street.id or not all(end and id in end.adjacent for end in ends):
                raise ValueError(f"the links of {street.name} do not hold both ways")
        return self

    @property
    def cells(self) -> int:
        """The size of the grid that holds every street."""
        axes = zip(*(street.cell for street in self.streets.values()), strict=True)
        return prod(max(axis) - min(axis) + 1 for axis in axes)

    @property
    def links(self) -> Links:
        return {street.id: street.adjacent for street in self.streets.values()}

    def name(self, street: int) -> str:
        return self.streets[street].name

    def names(self, streets: Iterable[int]) -> list[str]:
        return sorted(map(self.name, streets))

    def street(self, reference: int | str) -> Street:
        """A button names a street by its id, and an option by its name."""
        if isinstance(reference, str):
            return named(reference, self.streets.values(), "street")
        if reference not in self.streets:
            raise Refusal("That street is no longer on the map. See /turf map.")
        return self.streets[reference]

    def add(self, name: str) -> Street:
        self.last_street += 1
        self.streets[self.last_street] = Street(id=self.last_street, name=name)
        return self.streets[self.last_street]

    def nearest(self, start: int, among: Iterable[int]) -> int | None:
        steps = steps_from(self.links, start)
        return min(among, key=lambda id: (steps.get(id, len(self.streets)), id), default=None)


def link(one: Street, other: Street) -> None:
    if other.id not in one.adjacent:
        one.adjacent.append(other.id)
        other.adjacent.append(one.id)


def unlink(one: Street, other: Street) -> None:
    one.adjacent.remove(other.id)
    other.adjacent.remove(one.id)


def steps_from(links: Links, start: int) -> dict[int, int]:
    """How many moves away each street that can be reached is."""
    steps, queue = {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for there in links[here]:
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def cut_off(city: City) -> list[int]:
    """The streets that cannot be reached from the largest part of the city."""
    links, left, parts = city.links, set(city.streets), []
    while left:
        parts.append(set(steps_from(links, min(left))))
        left -= parts[-1]
    return sorted(set(city.streets) - max(parts, key=len))


def table_edge(street: Street, neighbour: Street) -> str:
    """The side of `street` on which `neighbour` lies."""
    east, south = neighbour.x - street.x, neighbour.y - street.y
    across = "east" if east > 0 else "west"
    down = "south" if south > 0 else "north"
    if abs(east) == abs(south):
        return f"{down}-{across} corner"
    return f"{across if abs(east) > abs(south) else down} edge"


def city_of(draft: Draft) -> City:
    if city := draft.find(City):
        return city
    raise Refusal("This campaign has no map. A GM can make one with /turf setup.")


def street_names(draft: Draft) -> list[str]:
    city = city_of(draft)
    return city.names(city.streets)
