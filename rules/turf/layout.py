"""Giving every street a cell of its own, which is what keeps names from overlapping.

Points are complex numbers here: east is real and south is imaginary.
"""

from cmath import rect
from collections.abc import Collection, Iterable, Mapping
from itertools import combinations, count, product
from math import ceil, pi, sqrt
from random import Random

from rules.turf.city import Cell, City, Links, steps_from

ROUNDS = 14
TURNS = 6  # ways to turn a sketch within a right angle


def lay_out(city: City, given: Mapping[int, complex]) -> None:
    """Follow the `given` positions, in any unit. Without any, work them out from the links."""
    links = city.links
    cells = _snapped(_in_cells(given)) if given else _from_links(links)
    for id in steps_from(links, next(iter(cells))):
        if id not in cells:
            beside = [cells[other] for other in links[id] if other in cells]
            cells[id] = free_cell_near(beside, set(cells.values()))
    for id, cell in _closed_up(cells).items():
        city.streets[id].x, city.streets[id].y = cell


def free_cell_near(beside: Collection[Cell], taken: Collection[Cell]) -> Cell:
    """Leaning towards the city's middle, so that a chain of new streets curls round it."""
    point, middle = (sum(complex(*c) for c in cells) / len(cells) for cells in (beside, taken))
    return _nearest_free(point + (middle - point) / (abs(middle - point) or 1) * 0.4, taken)


def _nearest_free(point: complex, taken: Collection[Cell]) -> Cell:
    x, y = round(point.real), round(point.imag)
    around = (
        product(range(x - reach, x + reach + 1), range(y - reach, y + reach + 1))
        for reach in count(1)
    )
    free = next(filter(None, ([cell for cell in ring if cell not in taken] for ring in around)))
    return min(free, key=lambda cell: abs(complex(*cell) - point))


def _widest(streets: int) -> int:
    """The most cells across that keep a picture readable."""
    return ceil(1.3 * sqrt(streets)) + 2


def _in_cells(points: Mapping[int, complex]) -> dict[int, complex]:
    """Positions that already form a small grid keep it. Others are scaled to fill one."""

    def axis(values: list[float]) -> dict[float, float]:
        distinct = sorted(set(values))
        if len(distinct) <= _widest(len(points)):
            return {value: rank for rank, value in enumerate(distinct)}
        scale = sqrt(len(points)) * 1.15 / (distinct[-1] - distinct[0])
        return {value: (value - distinct[0]) * scale for value in distinct}

    across = axis([point.real for point in points.values()])
    down = axis([point.imag for point in points.values()])
    return {id: complex(across[point.real], down[point.imag]) for id, point in points.items()}


def _snapped(points: Mapping[int, complex]) -> dict[int, Cell]:
    """From the middle outwards, so that a crowd spreads to the edges."""
    middle = sum(points.values()) / len(points)
    at: dict[Cell, int] = {}
    for id in sorted(points, key=lambda id: abs(points[id] - middle)):
        at[_nearest_free(points[id], at)] = id
    return {id: cell for cell, id in at.items()}


def _closed_up(cells: Mapping[int, Cell]) -> dict[int, Cell]:
    columns, rows = (sorted(set(axis)) for axis in zip(*cells.values(), strict=True))
    return {id: (columns.index(x), rows.index(y)) for id, (x, y) in cells.items()}


def _from_links(links: Links) -> dict[int, Cell]:
    sketch = _sketch(links)
    tries = []
    for turn in range(TURNS):
        points = {id: point * rect(1, turn * pi / 2 / TURNS) for id, point in sketch.items()}
        span = max(_span(p.real for p in points.values()), _span(p.imag for p in points.values()))
        scale = min(1, _widest(len(points)) / max(span, 1))
        tries.append(_tightened(_snapped({id: p * scale for id, p in points.items()}), links))
    best = min(tries, key=lambda cells: sum(_strain(id, cells, links) for id in cells))
    is_wide = _span(x for x, _ in best.values()) > _span(y for _, y in best.values())
    return {id: (y, x) if is_wide else (x, y) for id, (x, y) in best.items()}


def _span(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return ordered[-1] - ordered[0]


def _sketch(links: Links) -> dict[int, complex]:
    """Points as far apart as their streets are in moves: stress layout by gradient descent."""
    steps = {id: steps_from(links, id) for id in links}
    random = Random(0)
    points = {id: complex(random.random(), random.random()) for id in links}
    pairs = [(a, b, steps[a][b]) for a, b in combinations(links, 2)]
    boldest = max(apart for _, _, apart in pairs) ** 2
    for done in range(ROUNDS):
        rate = boldest * (0.1 / boldest) ** (done / (ROUNDS - 1))
        random.shuffle(pairs)
        for a, b, apart in pairs:
            between = points[a] - points[b]
            pull = between * (1 - apart / (abs(between) or 1)) * min(rate / apart**2, 1) / 2
            points[a] -= pull
            points[b] += pull
    return points


def _strain(id: int, cells: Mapping[int, Cell], links: Links) -> int:
    x, y = cells[id]
    return sum((x - cells[other][0]) ** 2 + (y - cells[other][1]) ** 2 for other in links[id])


def _tightened(cells: dict[int, Cell], links: Links) -> dict[int, Cell]:
    """Move each street towards its neighbours, swapping if need be, while that shortens links."""
    at = {cell: id for id, cell in cells.items()}
    for _, id in product(range(3), list(cells)):
        middle = sum(complex(*cells[other]) for other in links[id]) / len(links[id])
        for east, south in product((-1, 0, 1), repeat=2):
            here, there = cells[id], (round(middle.real) + east, round(middle.imag) + south)
            moves = {id: there} | ({at[there]: here} if there in at else {})
            back = {each: cells[each] for each in moves}
            before = sum(_strain(each, cells, links) for each in moves)
            cells.update(moves)
            if sum(_strain(each, cells, links) for each in moves) < before:
                del at[here]
                at.update({cell: each for each, cell in moves.items()})
            else:
                cells.update(back)
    return cells
