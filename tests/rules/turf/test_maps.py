import json
from io import BytesIO
from itertools import combinations
from random import Random

import openpyxl
import pytest
from pydantic import ValidationError

from rules.archive.undoing import Undo
from rules.core import Refusal
from rules.turf import (
    AddStreet,
    EditStreet,
    Place,
    PlaceRest,
    RemoveStreet,
    SetOwner,
    SetUp,
    read_map,
    write_map,
)
from rules.turf.city import City, city_of, cut_off, steps_from
from rules.turf.founding import Placed
from rules.turf.generator import fair_starts, generate
from tests.support.files import exported, import_
from tests.support.game import ANNA, BORIS, CLARA, GM, one
from tests.support.war import GRID, War


def links(streets):
    names = {street.id: street.name for street in streets}
    return {each.name: sorted(names[id] for id in each.adjacent) for each in streets}


def crossings(streets):
    at = {street.id: complex(*street.cell) for street in streets}
    roads = [(each.id, other) for each in streets for other in each.adjacent if each.id < other]

    def side(road, point):
        return ((at[point] - at[road[0]]) / (at[road[1]] - at[road[0]])).imag

    def splits(road, other):
        return side(road, other[0]) * side(road, other[1]) < -1e-9

    return sum(splits(a, b) and splits(b, a) for a, b in combinations(roads, 2))


@pytest.mark.parametrize("size", [4, 5, 7, 12, 13, 31, 60, 200])
def test_a_generated_city_is_connected_and_no_links_cross(size):
    for seed in range(3 if size < 200 else 1):
        city = generate(size, Random(seed))
        streets = list(city.streets.values())
        assert len({each.name for each in streets}) == len({each.cell for each in streets}) == size
        assert cut_off(city) == [] and crossings(streets) == 0


@pytest.mark.parametrize("warbands", [2, 3, 5, 8])
def test_fair_starts_cannot_meet_on_the_first_move_and_have_like_exits(warbands):
    for seed in range(3):
        city = generate(6 * warbands, Random(seed))
        starts = fair_starts(city, list(city.streets), [], warbands)
        assert min(steps_from(city.links, a)[b] for a, b in combinations(starts, 2)) >= 3
        exits = [len(city.streets[id].adjacent) for id in starts]
        assert max(exits) - min(exits) <= 2


def test_setup_sizes_the_city_to_the_group_and_one_button_places_the_rest(game):
    for actor, name in [(ANNA, "Reavers"), (BORIS, "Rats"), (CLARA, "Orcs")]:
        game.found(actor, name)
    assert "Only a GM" in game.refused(ANNA, SetUp())
    game.do(GM, SetUp())
    city = game.read(city_of)
    assert len(city.streets) == 18
    game.do(GM, Place(warband="rats", street=city.name(1).upper()))

    placed = one(game.do(GM, PlaceRest()), Placed)

    assert set(placed.starts) == {"Reavers", "Orcs"}
    assert len({holder.streets[0] for holder in placed.map.holders}) == 3
    assert "Every warband is on the map" in game.refused(GM, PlaceRest())


def test_a_placed_warband_controls_its_street_with_everyone_in_one_party(game):
    war = War(game, Reavers="Abbey", Rats="Inn")
    assert war.streets("Reavers") == ["Abbey"]
    assert war.parties("Reavers") == [("Abbey", ["Captain", "Hero 2", "Lads"])]
    assert "Abbey is taken" in game.refused(GM, Place(warband="Rats", street="Abbey"))
    game.do(GM, Place(warband="Rats", street="Hill"))
    assert war.streets("Rats") == war.places("Rats") == ["Hill"]
    war.reveal(Rats="Gate")
    assert "cannot be placed again" in game.refused(GM, Place(warband="Rats", street="Inn"))


def test_a_map_in_use_is_replaced_only_on_purpose_and_its_orders_lapse(game):
    war = War(game, Reavers="Abbey")
    war.move("Reavers", "Bridge")
    assert "add replace" in game.refused(GM, SetUp())
    game.do(GM, SetUp(file=read_map(GRID), replace=True))
    game.do(GM, Place(warband="Reavers", street="Abbey"))
    war.reveal()
    assert war.places("Reavers") == ["Abbey"]


def test_a_setup_cannot_be_undone_from_under_a_warband(game):
    set_up = game.do(GM, SetUp(file=read_map(GRID))).entry.number
    game.found(ANNA, "Reavers")
    game.do(GM, Place(warband="Reavers", street="Abbey"))
    assert "later actions depend on it" in game.refused(GM, Undo(action=set_up))


TRIANGLE = {
    "Mühlenstraße": ["Αγορά", "Арбат"],
    "Αγορά": ["Mühlenstraße"],
    "Арбат": ["Mühlenstraße"],
}


@pytest.mark.parametrize(
    "text",
    [
        "street,adjacent\nMühlenstraße,Αγορά; Арбат\nΑγορά,\nАрбат,",
        "My city\n\nAdjacent;Street\nΑγορά|Арбат;Mühlenstraße\nmühlenstraße;Αγορά",
        "street,adjacent\nMühlenstraße,Αγορά, Арбат",
        "```\nstreet,adjacent\nMühlenstraße,Αγορά|Арбат\n```",
        "Our map\nMühlenstraße: Αγορά, Арбат\n\n- Арбат: Mühlenstraße",
    ],
)
def test_adjacency_given_once_holds_both_ways_in_every_format(text):
    assert links(read_map(text.encode()).streets) == TRIANGLE


def test_a_spreadsheet_brings_positions_and_special_locations():
    book, data = openpyxl.Workbook(), BytesIO()
    book.active.append(["Street", "Adjacent", "X", "Y", "Gold", "Wyrdstone", "Dice", "Note"])
    book.active.append(["Market", "Well", 250.5, 40, 10, 1, 2, "Stalls still pay"])
    book.active.append(["Well", None, -30, 90])
    book.save(data)
    market, well = read_map(data.getvalue()).streets
    assert (market.gold, market.wyrdstone, market.dice, market.note) == (
        10,
        1,
        2,
        "Stalls still pay",
    )
    assert (market.cell, well.cell) == ((1, 0), (0, 1))


def test_the_map_that_the_bot_writes_reads_back_the_same():
    streets = list(generate(30, Random(1)).streets.values())
    streets[0].name, streets[0].gold, streets[1].note = "=Sum Street", 5, "Rats, mostly"
    again = read_map(write_map(streets)).streets
    assert links(again) == links(streets)
    assert [(s.cell, s.gold, s.note) for s in again] == [(s.cell, s.gold, s.note) for s in streets]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Tanners Row: Well\nWell: Taners Row", "Did you mean Tanners Row?"),
        ("Tanners Row: Well\nWell: Tanners", "Line 2: Tanners has no row of its own"),
        ("A1: B1\nC1: D1\nB1: E1", "Line 2: no way leads from C1"),
        ("Well: Gate\nwell: Gate", "Line 2: Well is on line 1 already"),
        ("Well: Well, Gate", "Line 1: Well cannot be next to itself"),
        ("Well: Gate\nGate Market", "Line 2 has no colon"),
        ("street,adjacent,gold\nWell,Gate,lots", "Line 2: gold must be a whole number"),
        ("street,adjacent,gold\nWell,Gate,1.000", "Line 2: gold must be a whole number"),
        ("street,adjacent,x,y\nWell,Gate,1,", "Line 2: a position needs both x and y"),
        ("street,adjacent,x,y\nWell,Gate,nan,1", "Line 2: x must be a number"),
        ('street,adjacent,x,y\nWell,Gate,"1,200",1', "Line 2: x “1,200” could be 1200 or 1.200"),
        ("street,adjacent,note\nWell,Gate,Inn,dry", "Line 2: “dry” stands under no heading"),
        ("street,adjacent\n,Gate", "Line 2: The street's name is empty"),
        ("street,colour\nWell,red", "Missing: “adjacent”"),
        ("street,adjacent\nWell,", "at least two streets"),
        ("\n".join(f"S{n}: S{n + 1}" for n in range(201)), "Line 201: S200 is one street too many"),
    ],
)  # fmt: skip
def test_a_bad_map_file_names_the_line_and_the_cause(text, cause):
    with pytest.raises(Refusal) as refusal:
        read_map(text.encode())
    assert cause in refusal.value.message


def test_a_neighbour_without_a_row_is_a_street_too_and_the_gm_is_told():
    read = read_map(b"West Gate Road: East Gate Road, Pier 1\nPier 1: Pier 2")
    assert len(read.streets) == 4 and "East Gate Road and Pier 2" in read.notes[0]


def test_a_map_without_positions_is_laid_out_with_few_crossings():
    known = links(list(generate(30, Random(2)).streets.values()))
    text = "\n".join(f"{name}: {', '.join(known[name])}" for name in sorted(known))
    streets = read_map(text.encode()).streets
    assert links(streets) == known
    assert len({street.cell for street in streets}) == 30 and crossings(streets) <= 2


def test_streets_on_one_spot_or_without_a_position_each_get_a_cell():
    streets = read_map(b"street,adjacent,x,y\nAa,Bb;Cc,1,1\nBb,,1,1\nCc,Dock,,").streets
    assert len({street.cell for street in streets}) == 4


def test_a_dash_removes_a_note_only_by_itself(game):
    game.do(GM, SetUp(file=read_map(GRID)))
    for typed, kept in [("-1 to hit", "-1 to hit"), ("-", "")]:
        game.do(GM, EditStreet(street="Elm", note=typed))
        assert game.read(city_of).street("Elm").note == kept


def test_a_gm_edits_streets_and_links_but_cannot_cut_the_city_apart(game):
    war = War(game, Reavers="Abbey")
    game.do(GM, AddStreet(name="Jetty", adjacent="Inn"))
    game.do(GM, EditStreet(street="Jetty", name="Quay", link="Forge, Hill", unlink="Inn"))
    game.do(GM, EditStreet(street="Quay", x=0, y=0))
    game.do(GM, RemoveStreet(street="Hill"))
    city = game.read(city_of)
    assert links(list(city.streets.values()))["Quay"] == ["Forge"]
    assert city.street("Quay").cell == (0, 0) != city.street("Abbey").cell

    before = game.documents()
    assert "cut Quay off" in game.refused(GM, EditStreet(street="Quay", unlink="Forge"))
    assert "off from the rest" in game.refused(GM, RemoveStreet(street="Forge"))
    assert "A party" in game.refused(GM, RemoveStreet(street="Abbey"))
    assert "already a street" in game.refused(GM, AddStreet(name="ELM", adjacent="Inn"))
    assert "too far out" in game.refused(GM, EditStreet(street="Elm", x=900))
    assert "Only a GM" in war.refused("Reavers", SetOwner(street="Elm", warband="Reavers"))
    assert game.documents() == before and game.read(lambda draft: draft.get(City)) == city


@pytest.mark.parametrize("damage", [{"x": 10**6}, {"x": 1, "y": 0}, {"adjacent": [99]}])
def test_a_map_that_could_not_be_drawn_is_not_taken_from_a_campaign_file(damage):
    written = generate(6, Random(0)).model_dump()
    assert City.model_validate(written)
    written["streets"][1] |= damage
    with pytest.raises(ValidationError):
        City.model_validate(written)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"start": 99}, "not on the map"),
        ({"streets": [99]}, "not on the map"),
        ({"moves": [[1, 99]]}, "not on the map"),
        ({"streets": [9]}, "two owners"),
        ({"parties": [{"warriors": [1], "street": 99}]}, "not on the map"),
        ({"parties": [{"warriors": [99], "street": 1}]}, "not on the roster"),
        ({"parties": [{"warriors": [1], "street": 1}] * 2}, "in two parties"),
        ({"parties": [{"warriors": [1], "street": 1, "brawl": 7}]}, "brawl that is not there"),
    ],
)
def test_a_campaign_file_whose_parties_do_not_fit_its_map_is_refused(game, damage, cause):
    War(game, Reavers="Abbey", Rats="Inn")
    file = exported(game)
    next(each["data"] for each in file["documents"] if each["tag"] == "turf").update(damage)
    with pytest.raises(Refusal, match=cause):
        import_(game, json.dumps(file).encode())
