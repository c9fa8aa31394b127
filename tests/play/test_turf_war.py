from io import BytesIO

from PIL import Image

from rules.turf import Place, SetOwner, SetUp, read_map
from tests.support.table import labels, pick, text
from tests.support.war import GRID


def newest(table, words):
    return next(message for message in reversed(table.public()) if words in text(message))


async def on_the_map(table, **starts):
    await table.do(table.gm, SetUp(file=read_map(GRID)))
    for member, (name, street) in zip((table.anna, table.boris), starts.items(), strict=True):
        await table.found(member, name)
        await table.do(table.gm, Place(warband=name, street=street))


async def test_a_gm_generates_a_city_and_places_everyone_with_one_button(table):
    await table.found(table.anna, "Reavers")
    await table.found(table.boris, "Rats")
    await table.slash(table.gm, "turf setup")
    founded = newest(table, "12 streets, newly generated")
    assert "Only a GM" in text(await table.anna.click(founded, label="Place all who are left"))
    await table.gm.click(founded, label="Place all who are left")

    shown = await table.slash(table.clara, "turf map")

    assert shown.response.ephemeral and "10 of them nobody's" in text(shown)
    assert Image.open(BytesIO(await shown.response.attachments[0].read())).format == "PNG"
    assert "Captain's party (6)" in text(
        await table.clara.click(shown.response, label="Map in words")
    )
    listed = await table.clara.click(shown.response, label="Streets and links")
    assert len(read_map(await listed.response.attachments[0].read()).streets) == 12


async def test_a_bad_map_file_is_refused_in_private_and_a_good_one_is_read(table):
    bad = await table.slash(table.gm, "turf setup", file=("map.txt", b"Well: Gate\nGate: Wel1"))
    assert bad.response.ephemeral and "Line 2" in text(bad) and "Did you mean Well" in text(bad)
    assert "has no map" in text(await table.slash(table.anna, "turf map"))
    await table.slash(table.gm, "turf setup", file=("map.csv", GRID))
    found = await table.anna.autocomplete(table.channel, "turf place", "street", "fo")
    assert [choice["value"] for choice in found] == ["Forge"]
    await table.found(table.anna, "Reavers")
    await table.do(table.gm, Place(warband="Reavers", street="Forge"))
    found = await table.gm.autocomplete(table.channel, "turf place", "street", "")
    assert len(found) == 8 and "Forge" not in [choice["value"] for choice in found]


async def test_moves_are_suggested_and_taken_in_private_also_by_dm(table):
    await on_the_map(table, Reavers="Abbey", Rats="Inn")
    said = len(table.public())
    found = await table.anna.autocomplete(table.channel, "orders move", "to", "")
    assert [choice["value"] for choice in found] == ["Bridge", "Docks"]
    split = await table.slash(table.anna, "turf party", warriors="Hero 2, Lads")
    moved = await table.anna.user.slash("orders move", to="docks", party="hero 2")

    assert split.response.ephemeral and "Hero 2's party will move to Docks" in text(moved)
    assert "Abbey → Docks" in text(await table.slash(table.anna, "orders show"))
    assert len(table.public()) == said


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
    assert "Bridge → Elm" in text(newest(table, "The parties move"))
    assert newest(table, "The parties move").attachments
    await table.restart()

    await anna.click(newest(table, "Occupy in Elm"), label="Send a party")
    assert "House rules" not in text(table.last())
    await boris.click(table.last(), label="Begin the brawl")
    begun = newest(table, "House rules")
    assert "Equal Initiative" in text(begun) and "north edge" in text(begun)
    table.fate.load(4)
    arrived = await anna.click(begun, label="Turn 2 arrivals: Reavers")
    assert "Reavers: 6 warriors\n• Rout tests at 2" in text(arrived)
    await table.slash(anna, "battle report", winner="Reavers")
    await boris.click(table.last(), label="Confirm")
    retreat = newest(table, "Rats must retreat")
    assert labels(retreat) == ["To Hill", "To Docks", "To Forge"]
    await boris.click(retreat, label="To Docks")
    await table.slash(gm, "chapter close")

    looted = newest(table, "The streets are looted")
    assert "**Reavers**: 3 dice" in text(looted) and looted.attachments
    assert "1 for 3 streets + 1 for more wins than losses + 1 for a street won" in text(looted)
    assert "The chronicle of chapter 1" in text(looted) and "Reavers win Elm" in text(looted)
    assert "Looting the streets" in text(await anna.click(looted, label="My loot"))
    assert "Chapter 2 opens" in text(table.last())
    assert "Exploration: 3 dice (loot 3)" in text(await anna.click(table.last(), label="My loot"))


async def test_the_worksheet_offers_to_sit_out_only_without_a_map(table):
    await table.found(table.anna, "Reavers")
    assert "Sit out" in labels((await table.slash(table.anna, "orders show")).response)
    await table.do(table.gm, SetUp(file=read_map(GRID)))
    offered = labels((await table.slash(table.anna, "orders show")).response)
    assert "Ready" in offered and "Sit out" not in offered
