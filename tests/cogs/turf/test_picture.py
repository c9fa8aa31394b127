from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from benchmarks.map import mid_campaign
from cogs.kit.pictures import font
from cogs.turf.emblems import BRAWL, EMBLEMS, SPECIAL
from cogs.turf.lettering import fitted
from cogs.turf.picture import CELL, NAME_ROOM, PLATE, WANDER, draw_map, plate_for
from cogs.turf.roads import road_between
from rules.core import limits

NAMES = [
    "Yd",
    "Mühlenstraße",
    "Οδός των Βυρσοδεψών",
    "Большая Никитская улица",
    "The Street of the Hundred Taverns and One Very Small Chapels",
    "W" * 60,
    "Щ" * 60,
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_fits_its_sign_whole(name):
    plate = plate_for(name)
    lines, size = fitted(name, NAME_ROOM + plate - PLATE)
    assert "".join(lines).replace(" ", "").replace("-", "") == name.replace(" ", "")
    assert max(font(size, True).getlength(line) for line in lines) <= plate.real
    assert len(lines) * size <= plate.imag


def test_a_long_name_keeps_legible_type_and_its_row_makes_room():
    name = "The Street of the Hundred Taverns and One Very Small Chapels"
    growth = plate_for(name) - PLATE
    assert fitted(name, NAME_ROOM + growth)[1] >= 22
    view = mid_campaign(7, 2)
    width, height = Image.open(BytesIO(draw_map(view))).size
    view.streets[1].name = name
    assert Image.open(BytesIO(draw_map(view))).size == (width, height + growth.imag)


def test_signs_in_neighbouring_cells_cannot_touch():
    room = CELL - PLATE
    assert min(room.real, room.imag) > 2 * WANDER


def test_the_font_has_every_mark_and_each_warband_its_own():
    marks = [*EMBLEMS, BRAWL, SPECIAL, *"◈⚄➜↑", "\U0010ffff"]  # the last is drawn as a box
    drawn = [bytes(font(26, True).getmask(mark)) for mark in marks]
    assert len(EMBLEMS) == limits.WARBANDS
    assert all(one != other for one, other in combinations(drawn, 2))


def test_a_road_bends_round_a_street_that_it_does_not_lead_to():
    road = road_between(0j, complex(2 * CELL.real), [complex(CELL.real)], PLATE)
    beside = [point for point in road if abs(point.real - CELL.real) < PLATE.real / 2]
    assert beside and all(abs(point.imag) > PLATE.imag / 2 for point in beside)


@pytest.mark.parametrize("fact", ["streets", "parties", "moves", "brawls", "special"])
def test_every_fact_shows_in_the_picture(fact):
    view = mid_campaign(7, 2)
    whole = Image.open(BytesIO(draw_map(view)))
    if fact == "brawls":
        view.brawls = {}
    elif fact == "special":
        for street in view.streets.values():
            street.gold = street.dice = 0
    else:
        setattr(view.holders[0], fact, [])
    assert ImageChops.difference(whole, Image.open(BytesIO(draw_map(view)))).getbbox()
