"""The table's eight zones, and which groups came on by each."""

from collections import Counter
from string import ascii_uppercase
from typing import TYPE_CHECKING

from cogs.kit.pictures import COLOURS, FAINT, INK, canvas, clipped, font, png
from rules.treasure import Hunt
from rules.treasure.model import Hunter

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

SIZE, DEPTH, MARGIN = 720, 150, 12
_LOW, _MID, _HIGH = MARGIN, SIZE // 2, SIZE - MARGIN
_NEAR, _FAR = _LOW + DEPTH, _HIGH - DEPTH
# Clockwise from the north-west. Corners are shared on the table, so each is cut on its diagonal.
ZONES = {
    1: [(_LOW, _LOW), (_MID, _LOW), (_MID, _NEAR), (_NEAR, _NEAR)],
    2: [(_HIGH, _LOW), (_MID, _LOW), (_MID, _NEAR), (_FAR, _NEAR)],
    3: [(_HIGH, _LOW), (_HIGH, _MID), (_FAR, _MID), (_FAR, _NEAR)],
    4: [(_HIGH, _HIGH), (_HIGH, _MID), (_FAR, _MID), (_FAR, _FAR)],
    5: [(_HIGH, _HIGH), (_MID, _HIGH), (_MID, _FAR), (_FAR, _FAR)],
    6: [(_LOW, _HIGH), (_MID, _HIGH), (_MID, _FAR), (_NEAR, _FAR)],
    7: [(_LOW, _HIGH), (_LOW, _MID), (_NEAR, _MID), (_NEAR, _FAR)],
    8: [(_LOW, _LOW), (_LOW, _MID), (_NEAR, _MID), (_NEAR, _NEAR)],
}
NEW_ZONE = "#ffe08a"
CHIP, PITCH = 21, 47


def letter(hunt: Hunt, hunter: Hunter) -> str:
    """Its place in the turn order, as the picture marks it."""
    return ascii_uppercase[hunt.hunters.index(hunter)]


def draw_table(hunt: Hunt, new_zone: int | None = None) -> bytes:
    image, pen = canvas(SIZE, SIZE)
    for zone, corners in ZONES.items():
        pen.polygon(corners, fill=NEW_ZONE if zone == new_zone else "#e6d9ba", outline=INK, width=2)
        _draw_zone(pen, hunt, zone)
    pen.text((_MID, _NEAR + 8), "north", fill=FAINT, font=font(22), anchor="ma")
    top = _MID - PITCH * (len(hunt.hunters) - 1) // 2 + 10
    for row, hunter in enumerate(hunt.hunters):
        y = top + row * (PITCH - 3)
        _chip(pen, (_NEAR + 34, y), hunt, hunter, letter(hunt, hunter))
        name = clipped(hunter.name, font(26), _FAR - _NEAR - 76)
        pen.text(
            (_NEAR + 66, y), name, fill=FAINT if hunter.out else INK, font=font(26), anchor="lm"
        )
    return png(image)


def _draw_zone(pen: "ImageDraw", hunt: Hunt, zone: int) -> None:
    """Its number, then a chip for each warband, in the square part beside the table's midline."""
    _, (x1, y1), _, (x2, y2) = ZONES[zone]
    across = 4 if abs(x1 - x2) > abs(y1 - y2) else 3
    left, top = min(x1, x2) + 28, min(y1, y2) + 28
    cells = [(left + PITCH * (cell % across), top + PITCH * (cell // across)) for cell in range(12)]
    pen.text(cells[0], str(zone), fill=INK, font=font(40, bold=True), anchor="mm")
    here = Counter(
        i for i, each in enumerate(hunt.hunters) for group in each.groups if group.zone == zone
    )
    for cell, (index, groups) in zip(cells[1:], here.items(), strict=False):
        hunter = hunt.hunters[index]
        _chip(pen, cell, hunt, hunter, letter(hunt, hunter) + (f"×{groups}" if groups > 1 else ""))


def _chip(pen: "ImageDraw", at: tuple[int, int], hunt: Hunt, hunter: Hunter, text: str) -> None:
    pen.circle(at, CHIP, fill=FAINT if hunter.out else COLOURS[hunt.hunters.index(hunter)])
    pen.text(
        at, text, fill="white", font=font(26 if len(text) == 1 else 16, bold=True), anchor="mm"
    )
