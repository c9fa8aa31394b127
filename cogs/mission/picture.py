"""The board as a picture, with the aggressor at the bottom. Its type is large, for a phone."""

from typing import TYPE_CHECKING, Any

from cogs.kit.pictures import FAINT, INK, PAPER, canvas, font, png
from rules.mission import Mission, Place, Unit
from rules.mission.board import standing_in, supporter_of
from rules.mission.model import ENEMY_FRONT, FRONT, MIDDLE, Side, slot
from rules.mission.tables import Area, Force, Ground, Troop

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

WIDTH, MARGIN, GAP = 900, 6, 6
COLUMN = (WIDTH - 2 * MARGIN) // 3
TOKEN_WIDTH, TOKEN_HEIGHT = 134, 64
CAPTION, BANNER, STRIP = 32, 36, 34
ROW = TOKEN_HEIGHT + GAP
ONE_ROW, TWO_ROWS = CAPTION + ROW, CAPTION + 2 * ROW
HEIGHT = 2 * MARGIN + 2 * (BANNER + ROW + STRIP + ONE_ROW + 2 * GAP) + TWO_ROWS

FORCES = {Force.RIDERS: "#1f6fb2", Force.SHADOW: "#5e1a16"}
GROUNDS = {
    Ground.TERRAIN: "#c5d6a6",
    Ground.VILLAGE: "#e6c690",
    Ground.FIELDS: "#e8da86",
    Ground.MANOR: "#d6b7a2",
    Ground.OUTPOST: "#d6b7a2",
}
OPEN_GROUND, GOLD, CAPTIONS = "#fbf7ec", "#ffd447", "#6d6352"
SHORT_NAMES = {Troop.RESISTANCE: "Resist.", Troop.MONKS: "Monks", Troop.KILLERS: "Killers"}


def on_the_board(mission: Mission) -> str:
    """Return all that the picture shows, so that an unchanged board is not drawn again."""
    side = {"force", "holds"}
    unit = {"name", "force", "troop", "commands", "place", "routed", "supports"}
    shown: dict[str, Any] = {"aggressor": side, "defender": side, "units": {"__all__": unit}}
    return mission.model_dump_json(include=shown | {"terrain": True, "markers": True})


def draw_board(mission: Mission) -> bytes:
    image, pen = canvas(WIDTH, HEIGHT)
    painter = _Painter(pen, mission)
    painter.banner(mission.defender, "defender")
    painter.reserve(mission.defender)
    painter.areas(mission.defender)
    for depth in (ENEMY_FRONT, MIDDLE, FRONT):
        painter.slots(depth)
    painter.areas(mission.aggressor)
    painter.reserve(mission.aggressor)
    painter.banner(mission.aggressor, "aggressor")
    return png(image)


class _Painter:
    """Paints one band after another, from the top down."""

    def __init__(self, draw: "ImageDraw", mission: Mission) -> None:
        self.draw = draw
        self.mission = mission
        self.bottom = MARGIN

    def banner(self, side: Side, role: str) -> None:
        top, colour = self._band(BANNER), FORCES[side.force]
        self.draw.rectangle((MARGIN, top, WIDTH - MARGIN, top + BANNER), colour)
        words = f"{side.force} · {role}"
        self._write(MARGIN + 14, top + BANNER // 2, words, 28, "white", "lm", bold=True)

    def reserve(self, side: Side) -> None:
        top = self._band(ROW + GAP)
        self.draw.rectangle((MARGIN, top, WIDTH - MARGIN, self.bottom), None, FAINT, 2)
        units = [each for each in self.mission.units_of(side.force) if not each.in_line]
        if len(units) <= 4:  # more would cover the word
            self._write(MARGIN + 10, top + (ROW + GAP) // 2, "reserve", 24, CAPTIONS, "lm")
        self._tokens(units, WIDTH // 2, top + GAP, WIDTH - 2 * MARGIN)

    def areas(self, side: Side) -> None:
        top = self._band(STRIP + GAP) + GAP // 2
        for column, area in enumerate(Area):
            left, held = MARGIN + column * COLUMN, area is side.holds
            if held:
                self.draw.rectangle((left + 4, top, left + COLUMN - 4, top + STRIP), INK)
            words, ink = (f"{area} holds", GOLD) if held else (area, INK)
            self._write(left + COLUMN // 2, top + STRIP // 2, words.upper(), 28, ink, bold=held)

    def slots(self, depth: int) -> None:
        height = TWO_ROWS if depth == MIDDLE else ONE_ROW
        top, mission = self._band(height), self.mission
        grounds = {each.place: each.ground for each in mission.terrain}
        for column, area in enumerate(Area):
            left, place = MARGIN + column * COLUMN, slot(area, depth)
            ground, y = grounds.get(place), top + CAPTION // 2
            fill = GROUNDS[ground] if ground else OPEN_GROUND
            self.draw.rectangle((left, top, left + COLUMN, top + height), fill, FAINT, 2)
            self._write(left + 10, y, "middle" if depth == MIDDLE else "front", 24, CAPTIONS, "lm")
            if ground:
                words = "◆ marker" if place in mission.lying_markers else ground.upper()
                self._write(left + COLUMN - 10, y, words, 26, INK, "rm", bold=True)
            self._slot_units(place, left + COLUMN // 2, top + CAPTION)

    def _slot_units(self, place: Place, centre: int, top: int) -> None:
        mission = self.mission
        units = standing_in(mission, mission.aggressor.force, place)
        rows = [units]
        if place.depth == MIDDLE:
            sides = reversed(mission.sides)
            rows = [[unit for unit in units if unit.force is side.force] for side in sides]
        for number, row in enumerate(rows):
            self._tokens(row, centre, top + number * ROW, COLUMN)

    def _tokens(self, units: list[Unit], centre: int, top: int, room: int) -> None:
        pitch = min(TOKEN_WIDTH + GAP, (room - GAP) // max(len(units), 1))
        for number, unit in enumerate(units):
            left = centre - pitch * len(units) // 2 + number * pitch + GAP // 2
            self._token(unit, (left, top, left + pitch - GAP, top + TOKEN_HEIGHT))

    def _token(self, unit: Unit, box: tuple[int, int, int, int]) -> None:
        # Round for the Free Riders and square for the Shadow, so that colour is not the only sign.
        colour, radius = FORCES[unit.force], 24 if unit.force is Force.RIDERS else 0
        fill, ink = (PAPER, colour) if unit.routed else (colour, "white")
        self.draw.rounded_rectangle(box, radius, fill, GOLD if unit.commands else colour, 4)
        name = SHORT_NAMES.get(unit.troop, unit.troop if unit.commands else unit.name)
        name = f"★{name}" if unit.commands else name
        x, y, note = (box[0] + box[2]) // 2, (box[1] + box[3]) // 2, self._note(unit)
        self._write(x, y - 13 * bool(note), name, 27, ink, bold=True)
        self._write(x, y + 15, note, 22, ink if unit.routed else GOLD, bold=True)

    def _note(self, unit: Unit) -> str:
        mission = self.mission
        notes = [
            "◆" * len(mission.markers_on(unit)),
            "routed" if unit.routed else "",
            "+1" if unit.in_line and supporter_of(mission, unit) else "",
            "inside" if mission.manor and mission.manor.holder == unit.id else "",
        ]
        return " ".join(filter(None, notes))

    def _band(self, height: int) -> int:
        self.bottom += height
        return self.bottom - height

    def _write(
        self, x: int, y: int, text: str, size: int, ink: str, anchor: str = "mm", bold: bool = False
    ) -> None:
        self.draw.text((x, y), text, ink, font(size, bold), anchor)
