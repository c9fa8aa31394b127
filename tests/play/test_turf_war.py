from io import BytesIO

from PIL import Image

from rules.chapter.closing import ChapterClosed
from rules.turf import Place, SetOwner, SetUp, read_map
from rules.turf.board import Board
from rules.turf.declaring import ArrivalsRolled
from rules.turf.plans import Plan
from rules.turf.revealing import PartiesMoved
from tests.support.table import labels, pick, text
from tests.support.war import GRID

DOCKS = 4


def pictures(table):
    files = [file for message in table.public() for file in message.attachments]
    return sum(file.filename.endswith(".png") and "rating" not in file.filename for file in files)


async def on_the_map(table, **starts):
    await table.do(table.gm, SetUp(file=read_map(GRID)))
    for member, (name, street) in zip((table.anna, table.boris), starts.items(), strict=True):
        await table.found(member, name)
        await table.do(table.gm, Place(warband=name, street=street))


async def test_a_gm_generates_a_city_and_places_everyone_with_one_button(table):
    await table.found(table.anna, "Reavers")
    await table.found(table.boris, "Rats")
    await table.slash(table.gm, "turf setup")
    assert "Only a GM" in await table.refused(table.press(table.anna, "Place all who are left"))
    await table.press(table.gm, "Place all who are left")
    assert [len(turf.streets) for turf in (await table.read(Board)).turfs.values()] == [1, 1]

    shown = await table.slash(table.clara, "turf map")

    assert shown.response.ephemeral
    assert Image.open(BytesIO(await shown.response.attachments[0].read())).format == "PNG"
    assert "Reavers" in text(await table.clara.click(shown.response, label="Map in words"))
    listed = await table.clara.click(shown.response, label="Streets and links")
    assert len(read_map(await listed.response.attachments[0].read()).streets) == 12


async def test_a_bad_map_file_is_refused_in_private_and_a_good_one_is_read(table):
    bad = ("map.txt", b"Well: Gate\nGate: Wel1")
    refusal = await table.refused(table.slash(table.gm, "turf setup", file=bad))
    assert "Line 2" in refusal and "Did you mean Well" in refusal
    assert "has no map" in await table.refused(table.slash(table.anna, "turf map"))
    await table.slash(table.gm, "turf setup", file=("map.csv", GRID))
    found = await table.anna.autocomplete(table.channel, "turf place", "street", "fo")
    assert [choice["value"] for choice in found] == ["Forge"]
    await table.found(table.anna, "Reavers")
    await table.do(table.gm, Place(warband="Reavers", street="Forge"))
    found = await table.gm.autocomplete(table.channel, "turf place", "street", "")
    assert len(found) == 8 and "Forge" not in [choice["value"] for choice in found]


async def test_moves_are_suggested_and_taken_in_private_also_by_dm(table):
    await on_the_map(table, Reavers="Abbey", Rats="Inn")
    before = table.everything_public()
    found = await table.anna.autocomplete(table.channel, "orders move", "to", "")
    assert [choice["value"] for choice in found] == ["Bridge", "Docks"]
    split = await table.slash(table.anna, "turf party", warriors="Hero 2, Lads")
    await table.anna.user.slash("orders move", to="docks", party="hero 2")

    plan = await table.read(lambda draft: draft.get(Plan, 1))
    assert split.response.ephemeral
    assert [(each.warriors, each.to) for each in plan.columns] == [([1], None), ([2, 3], DOCKS)]
    assert table.everything_public() == before


async def test_a_whole_turn_by_buttons_across_a_restart(table):
    anna, boris, gm = table.anna, table.boris, table.gm
    await on_the_map(table, Reavers="Bridge", Rats="Hill")
    await table.do(gm, SetOwner(street="Cross", warband="Reavers"))
    sheet = await table.slash(anna, "turf party")
    form = await anna.click(sheet.response, label="Split or merge")
    sheet = await anna.submit_modal(form, {"warriors.0": ["Hero 2", "Lads"]})
    await pick(anna, sheet.response, "Move Captain's party", "Captain → Elm (free)")
    await table.slash(boris, "orders move", to="Elm")
    table.fate.load(5)
    await table.slash(gm, "chapter reveal")
    [brawl] = (await table.event(PartiesMoved)).brawls
    assert (brawl.battle.street, brawl.battle.scenario) == ("Elm", "Occupy")
    assert pictures(table) == 1
    await table.restart()

    await table.press(anna, "Send a party")
    await table.press(boris, "Begin the brawl")
    table.fate.load(4)
    await table.press(anna, "Turn 2 arrivals: Reavers")
    assert [each.edge for each in (await table.event(ArrivalsRolled)).arrivals] == ["north edge"]
    await table.slash(anna, "battle report", winner="Reavers")
    await table.press(boris, "Confirm")
    assert labels(table.card("To Docks")) == ["To Hill", "To Docks", "To Forge"]
    await table.press(boris, "To Docks")
    await table.slash(gm, "chapter close")

    [streets] = (await table.event(ChapterClosed)).chronicle.pages
    loot = streets.loot[0]
    assert (loot.warband, loot.streets, loot.won_more, loot.gained_street) == (
        "Reavers",
        3,
        True,
        True,
    )
    assert pictures(table) == 2
    leading_to_loot = [each for each in table.public() if "My loot" in labels(each)]
    assert leading_to_loot
    for card in leading_to_loot:
        assert "Looting" in text(await anna.click(card, label="My loot"))


async def test_the_worksheet_offers_to_sit_out_only_without_a_map(table):
    await table.found(table.anna, "Reavers")
    assert "Sit out" in labels((await table.slash(table.anna, "orders show")).response)
    await table.do(table.gm, SetUp(file=read_map(GRID)))
    offered = labels((await table.slash(table.anna, "orders show")).response)
    assert "Ready" in offered and "Sit out" not in offered
