"""The shapes of roads and arrows. Points are complex numbers: east is real, south imaginary."""

from collections.abc import Sequence
from itertools import pairwise

Road = list[complex]

BENDS = (0, 45, -45, 90, -90, 112, -112)  # pixels aside; the first of the best is taken
POINTS = 16
LANE = 26


def road_between(start: complex, end: complex, signs: Sequence[complex], size: complex) -> Road:
    """Straight, or bent round the signs of other streets, which it would seem to lead to."""
    middle, length = (start + end) / 2, abs(end - start)
    near = [sign for sign in signs if abs(sign - middle) < length / 2 + size.imag / 2]
    aside = (end - start) / length * 1j

    def bent(bend: int) -> Road:
        parts = (step / POINTS for step in range(POINTS + 1))
        return [start + (end - start) * t + aside * bend * (1 - (2 * t - 1) ** 4) for t in parts]

    def hidden(road: Road) -> int:
        return sum(_is_under(point, sign, size + (20 + 20j)) for sign in near for point in road)

    return min(map(bent, BENDS), key=hidden) if hidden(bent(0)) else [start, end]


def arrow(road: Road, size: complex, lane: float, end_size: complex = 0) -> list[complex]:
    """The outline of an arrow on the last stretch of a road, up to the sign at its end.

    `size` is that of both signs, unless the one at the end has its own.
    """
    fine = [a + (b - a) * step / 40 for a, b in pairwise(road) for step in range(40)]
    open_air = [
        point
        for point in fine
        if not (_is_under(point, road[0], size) or _is_under(point, road[-1], end_size or size))
    ]
    tip = open_air[-1]
    tail = next(point for point in open_air if abs(tip - point) < 90)
    ahead = (tip - tail) / abs(tip - tail)
    length = abs(tip - tail) + 6
    half = [complex(-length, 7), complex(-22, 7), complex(-22, 19)]
    outline = [*half, 4 + 0j, *(point.conjugate() for point in reversed(half))]
    return [tip + (point + lane * LANE * 1j) * ahead for point in outline]


def _is_under(point: complex, sign: complex, size: complex) -> bool:
    away = point - sign
    return abs(away.real) < size.real / 2 and abs(away.imag) < size.imag / 2
