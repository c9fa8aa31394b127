"""The map as a picture. Each street has a cell to itself, so no name can cover another."""

from collections import Counter
from functools import cache
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING

from cogs.kit.pictures import COLOURS, FAINT, INK, PAPER, canvas, clipped, font, png
from cogs.turf.emblems import BRAWL, SPECIAL, emblem, yields
from cogs.turf.lettering import LEADING, fitted, height_for
from cogs.turf.roads import Road, arrow, road_between
from rules.core import counted
from rules.turf import Holder, MapView, Street

if TYPE_CHECKING:
    from PIL.Image import Image

CELL = complex(224, 198)
PLATE = complex(172, 104)  # the street's sign, in the middle of its cell
NAME_ROOM = PLATE - complex(18, 32)
WANDER = 5  # how far off the middle, so that the city does not look ruled
MARGIN, HEADER, LEGEND_ROW, LEGEND_COLUMN, NARROWEST = 20, 76, 46, 440, 920
GROUND, RUINS, ROAD, WHITE = "#ddd0b2", "#d0c19f", "#faf5e6", "#ffffff"
SHADES = (1, 0.55, 0.8, 0.35, 0.68)
BLOOD, GOLD = "#a3140c", "#f2c230"


def draw_map(view: MapView) -> bytes:
    return png(_Picture(view).image)


def _colour(holder: Holder) -> str:
    """Beyond the first eight the colours come round again, each time in another shade."""
    rounds, number = divmod(holder.warband - 1, len(COLOURS))
    shade = SHADES[rounds % len(SHADES)]
    return "#" + bytes(int(part * shade) for part in _channels(COLOURS[number])).hex()


def _tint(colour: str) -> tuple[int, ...]:
    return tuple(255 - (255 - part) * 3 // 10 for part in _channels(colour))


def _box(middle: complex, size: complex) -> tuple[float, float, float, float]:
    start, end = middle - size / 2, middle + size / 2
    return start.real, start.imag, end.real, end.imag


def _xy(point: complex) -> tuple[float, float]:
    return round(point.real), round(point.imag)


def plate_for(name: str) -> complex:
    """A sign grows taller for a long name, since a wider map would shrink every name on a phone."""
    return PLATE + max(height_for(name, NAME_ROOM.real) - NAME_ROOM.imag, 0) * 1j


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))


@cache
def _ruins() -> "Image":
    """A tile of broken roofs to lay under the streets."""
    tile, pen = canvas(520, 520, GROUND)
    random = Random(1999)
    for x in range(0, 520, 40):
        for y in range(0, 520, 40):
            if random.random() < 0.8:
                left, top, right, bottom = (random.randint(2, 11) for _ in range(4))
                pen.rectangle((x + left, y + top, x + 40 - right, y + 40 - bottom), RUINS)
    return tile


class _Picture:
    def __init__(self, view: MapView) -> None:
        self.view = view
        streets = view.streets.values()
        west, north = min(s.x for s in streets), min(s.y for s in streets)
        columns, rows = max(s.x for s in streets) - west + 1, max(s.y for s in streets) - north + 1
        self.width = max(int(columns * CELL.real) + 4 * MARGIN, NARROWEST)
        self.plates = {each.id: plate_for(each.name) for each in streets}
        tallest = [
            max((self.plates[s.id].imag for s in streets if s.y == north + row), default=PLATE.imag)
            for row in range(rows)
        ]
        heights = [height + (CELL - PLATE).imag for height in tallest]
        tops = list(accumulate(heights, initial=HEADER + MARGIN))
        self.bottom = int(tops[-1]) + MARGIN
        self.legend_columns = (self.width - 2 * MARGIN) // LEGEND_COLUMN
        legend_rows = -(-len(view.holders) // self.legend_columns) + 2
        left = (self.width - (columns - 1) * CELL.real) / 2
        middles = [top + height / 2 for top, height in zip(tops, heights, strict=False)]
        self.at = {
            each.id: complex(left + (each.x - west) * CELL.real, middles[each.y - north])
            + complex(each.id * 7 % 11 - WANDER, each.id * 5 % 11 - WANDER)
            for each in streets
        }
        self.obstacles = [  # to the roads, a tall sign is two usual ones that overlap
            (id, at)
            for id, plate in self.plates.items()
            for at in {self.at[id] - (plate - PLATE) / 2, self.at[id] + (plate - PLATE) / 2}
        ]
        size = self.width, self.bottom + legend_rows * LEGEND_ROW + 2 * MARGIN
        self.image, self.pen = canvas(*size)
        self._ground()
        self._roads()
        owners = {street: holder for holder in view.holders for street in holder.streets}
        for street in streets:
            self._sign(street, owners.get(street.id))
        self._parties()
        self._moves()
        self._legend()

    def _write(self, at: complex, text: str, size: int, colour: str, anchor: str = "mm") -> None:
        self.pen.text(_xy(at), text, colour, font(size, True), anchor)

    def _tag(self, middle: complex, text: str, size: int, fill: str, ink: str = WHITE) -> None:
        height = size + 10
        width = max(font(size, True).getlength(text) + 14, height)
        self.pen.rounded_rectangle(_box(middle, complex(width, height)), 12, fill, WHITE, 2)
        self._write(middle, text, size, ink)

    def _ground(self) -> None:
        tile = _ruins()
        for x in range(0, self.width, tile.width):
            for y in range(HEADER, self.bottom, tile.height):
                self.image.paste(tile, (x, y))
        self.pen.rectangle((0, self.bottom, *self.image.size), PAPER)
        self.pen.rectangle((0, HEADER, self.width - 1, self.bottom), None, "#6f6455", 8)
        chapter = f"Chapter {self.view.chapter}   N ↑"
        room = self.width - 3 * MARGIN - font(28, True).getlength(chapter)
        middle = HEADER / 2 * 1j
        self._write(MARGIN + middle, clipped(self.view.title, font(40, True), room), 40, INK, "lm")
        self._write(self.width - MARGIN + middle, chapter, 28, INK, "rm")

    def _road(self, start: int, end: int) -> Road:
        one, other = sorted((start, end))
        others = [at for id, at in self.obstacles if id not in (one, other)]
        road = road_between(self.at[one], self.at[other], others, PLATE)
        return road if start == one else road[::-1]

    def _roads(self) -> None:
        streets = self.view.streets.values()
        pairs = [(each.id, other) for each in streets for other in each.adjacent if each.id < other]
        # Each is drawn whole, so that one which crosses another reads as a bridge.
        for pair in pairs:
            points = [_xy(point) for point in self._road(*pair)]
            self.pen.line(points, "#7d705c", 24, "curve")
            self.pen.line(points, ROAD, 18, "curve")

    def _sign(self, street: Street, owner: Holder | None) -> None:
        middle, plate = self.at[street.id], self.plates[street.id]
        corner = plate / 2 - complex(10, 0)
        in_brawl = street.id in self.view.brawls
        if in_brawl:
            self.pen.rounded_rectangle(_box(middle, plate + (16 + 16j)), 22, WHITE, BLOOD, 5)
        if owner:
            colour = _colour(owner)
            self.pen.rounded_rectangle(_box(middle, plate), 14, _tint(colour), colour, 5)
            self._tag(middle - corner, emblem(owner.warband), 26, colour)
        else:
            self.pen.rounded_rectangle(_box(middle, plate), 14, ROAD, "#7d705c", 3)
        if in_brawl:
            self._tag(middle + corner.conjugate(), BRAWL, 32, BLOOD)
        if street.is_special:
            label = " ".join([SPECIAL, *yields(street)])
            label = label if font(18, True).getlength(label) < 100 else SPECIAL
            self._tag(middle - plate.imag / 2 * 1j - 2j, label, 18, GOLD, INK)
        lines, size = fitted(street.name, NAME_ROOM + plate - PLATE)
        for number, line in enumerate(lines):
            self._write(
                middle + (number - (len(lines) - 1) / 2) * size * LEADING * 1j - 1j, line, size, INK
            )

    def _parties(self) -> None:
        tokens: dict[int, list[tuple[str, str]]] = {}
        for holder in self.view.holders:
            models: Counter[int | None] = Counter()
            for party in holder.parties:
                models[party.street] += party.models
            for street, count in models.items():
                if street is not None:
                    token = f"{emblem(holder.warband)}{count}", _colour(holder)
                    tokens.setdefault(street, []).append(token)
        for street, here in tokens.items():
            if len(here) > 4:
                here = [*here[:3], (f"+{len(here) - 3}", INK)]
            size, gap = {1: (26, 0), 2: (26, 84), 3: (20, 68), 4: (15, 52)}[len(here)]
            below = self.plates[street].imag / 2 + 4
            for number, (text, colour) in enumerate(here):
                offset = complex((number - (len(here) - 1) / 2) * gap, below)
                self._tag(self.at[street] + offset, text, size, colour)

    def _moves(self) -> None:
        moves = [(move, holder) for holder in self.view.holders for move in set(holder.moves)]
        sharing = Counter(frozenset(move) for move, _ in moves)
        drawn: Counter[frozenset[int]] = Counter()
        for (start, end), holder in moves:
            pair = frozenset((start, end))
            lane = (drawn[pair] - (sharing[pair] - 1) / 2) * (1 if start < end else -1)
            drawn[pair] += 1
            start_size, end_size = (self.plates[id] + 42j for id in (start, end))  # with the tags
            shape = arrow(self._road(start, end), start_size, lane, end_size)
            points = [_xy(point) for point in shape]
            self.pen.polygon(points, _colour(holder))
            self.pen.line([*points, points[0]], INK, 2)

    def _legend(self) -> None:
        width = (self.width - 2 * MARGIN) / self.legend_columns
        top = self.bottom + MARGIN + LEGEND_ROW / 2
        for number, holder in enumerate(self.view.holders):
            row, column = divmod(number, self.legend_columns)
            at = complex(MARGIN + 20 + column * width, top + row * LEGEND_ROW)
            self._tag(at, emblem(holder.warband), 26, _colour(holder))
            count = counted(len(holder.streets), "street")
            room = width - 80 - font(22).getlength(count)
            size = 26 if font(26, True).getlength(holder.name) < room else 20
            name = clipped(holder.name, font(size, True), room)
            self._write(at + 30, name, size, INK, "lm")
            after = at + 42 + font(size, True).getlength(name)
            self.pen.text(_xy(after), count, INK, font(22), "lm")
        at = complex(MARGIN + 20, self.image.height - MARGIN - LEGEND_ROW * 1.5)
        key = [
            ("●", FAINT, WHITE, "owner"),
            ("●7", FAINT, WHITE, "party, models"),
            ("➜", FAINT, WHITE, "move"),
            (BRAWL, BLOOD, WHITE, "brawl"),
            (SPECIAL, GOLD, INK, "special: gold, ◈ shards, ⚄ dice"),
        ]
        for number, (mark, fill, ink, meaning) in enumerate(key):
            row, column = divmod(number, 3)
            here = at + complex(column * 290 - (column == 1) * 70, row * LEGEND_ROW)
            self._tag(here, mark, 22, fill, ink)
            self.pen.text(_xy(here + 34), meaning, INK, font(24), "lm")
