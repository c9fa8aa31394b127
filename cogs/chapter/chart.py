"""The chart of rating by chapter. Each line ends in a name, so colour is only a help."""

from collections.abc import Iterator
from itertools import count, cycle
from textwrap import wrap

from cogs.kit.pictures import COLOURS, FAINT, INK, canvas, font, png
from rules.chapter.standings import Standings

SCALE = 2  # drawn large and reduced, since Pillow's lines have no smoothing
WIDTH, LEAST_HEIGHT = 900, 560
LEFT, RIGHT, TOP, BOTTOM = 100, 520, 90, 80  # RIGHT is where the lines end and the names begin
LABEL_HEIGHT, LINE_HEIGHT, LABEL_WIDTH, TEXT = 36, 30, 330, 27

Point = tuple[float, float]


def draw_chart(standings: Standings) -> bytes:
    rows = sorted(standings.rows, key=lambda row: -row.rating)
    names = [label_lines(f"{row.rating} {row.name}") for row in rows]
    sizes = [LABEL_HEIGHT + LINE_HEIGHT * (len(lines) - 1) for lines in names]
    height = max(LEAST_HEIGHT, TOP + BOTTOM + sum(sizes))
    floor = height - BOTTOM
    ratings = [rating for row in rows for rating in row.ratings.values()]
    step = _round_step(max(max(ratings) - min(ratings), 10) / 5)
    low, high = min(ratings) // step * step, (max(ratings) // step + 1) * step
    last = standings.chapter

    def x(chapter: int) -> float:
        return RIGHT - (RIGHT - LEFT - 30) * (last - chapter) / max(last - 1, 1)

    def y(rating: int) -> float:
        return floor - (floor - TOP) * (rating - low) / (high - low)

    canvas = _Canvas(height)
    canvas.text((LEFT, 40), "Rating by chapter", "lm", size=30, bold=True)
    for rating in range(low, high + 1, step):
        canvas.line([(LEFT, y(rating)), (RIGHT, y(rating))], FAINT, 0.5)
        canvas.text((LEFT - 12, y(rating)), str(rating), "rm")
    for chapter in range(last, 0, -_round_step(last / 10)):
        canvas.text((x(chapter), floor + 36), str(chapter), "mm")
    labels = _spread([y(row.rating) for row in rows], sizes, floor)
    for row, lines, label, colour in zip(rows, names, labels, cycle(COLOURS), strict=False):
        points = [(x(chapter), y(rating)) for chapter, rating in row.ratings.items()]
        canvas.line(points, colour, 4)
        for point in points if last <= 20 else points[-1:]:
            canvas.dot(point, colour)
        canvas.line([points[-1], (RIGHT + 28, label)], colour, 1)
        canvas.dot((RIGHT + 28, label), colour, 4)
        for place, line in enumerate(lines):
            canvas.text((RIGHT + 40, label + LINE_HEIGHT * place), line, "lm")
    return png(canvas.image.reduce(SCALE))


def label_lines(label: str) -> list[str]:
    """Break a label into the longest lines that fit beside the plot."""
    tries = (wrap(label, letters) for letters in range(min(len(label), 30), 0, -1))
    return next(lines for lines in tries if max(map(font(TEXT).getlength, lines)) <= LABEL_WIDTH)


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50... that is large enough."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def _spread(heights: list[float], sizes: list[int], floor: float) -> list[float]:
    """Labels from the top down, moved apart as far as they need to be."""
    spread: list[float] = []
    for place, height in enumerate(heights):
        highest = spread[-1] + sizes[place - 1] if spread else 0
        lowest = floor + LABEL_HEIGHT - sum(sizes[place:])
        spread.append(min(max(height, highest), lowest))
    return spread


class _Canvas:
    def __init__(self, height: int) -> None:
        self.image, self._pen = canvas(WIDTH * SCALE, height * SCALE)

    def line(self, points: list[Point], colour: str, width: float) -> None:
        self._pen.line([_scaled(point) for point in points], colour, round(width * SCALE), "curve")

    def dot(self, point: Point, colour: str, radius: int = 7) -> None:
        self._pen.circle(_scaled(point), radius * SCALE, colour)

    def text(self, at: Point, text: str, anchor: str, size: int = TEXT, bold: bool = False) -> None:
        self._pen.text(_scaled(at), text, INK, font(size * SCALE, bold), anchor)


def _scaled(point: Point) -> Point:
    return point[0] * SCALE, point[1] * SCALE
