"""A GM builds a small book through the real bot, and a player meets it."""

from rules.book.previewing import BookChanged
from rules.effects.own import OwnTable
from tests.support.table import labels, pick, text

OMENS = b"Roll;Result;Effects\n1-3;@everyone;Renown +2\n4-6;Well;well"


async def test_a_book_from_its_first_counter_to_its_workbook(table):
    gm, anna = table.gm, table.anna
    await table.found(anna, "Gang")
    await table.slash(gm, "gm counter", name="Renown", points=1)
    upload = {"file": ("omens.csv", OMENS), "name": "Omens", "replaces": "raid_search"}
    assert "Only a GM" in await table.refused(table.slash(anna, "gm table", **upload))
    assert labels((await table.slash(gm, "gm table", **upload)).response) == ["Confirm", "Cancel"]
    await table.press(gm, "Confirm")
    assert "Table Omens added" in (await table.event(BookChanged)).changes[0]
    assert "Table Omens added" in str(table.everything_public())

    await table.slash(anna, "campaign roll", table="omens", dice="2")
    await table.slash(anna, "treasury book", what="renown", amount=3, reason="A song")
    assert "Gang: Renown 5" in text(await table.slash(anna, "campaign standings"))

    await table.rule("raid.battles_required", 0)
    await table.slash(anna, "raid start")
    table.fate.load(5)
    await table.press(anna, "Search next")
    assert "❓" in text(table.last())

    shown = await table.slash(gm, "campaign tables", table="Omens")
    await pick(gm, shown.response, "Roll it", "For every warband after each battle")
    assert (await table.read(lambda draft: draft.all(OwnTable)))[0].when == "after_battle"

    data = await (await table.slash(gm, "gm book")).response.attachments[0].read()
    again = await table.slash(gm, "gm book", file=("book.xlsx", data))
    assert "Nothing would change" in text(again)


async def test_a_gms_private_card_stays_with_the_warband_that_it_was_for(table):
    gm = table.gm
    await table.found(table.anna, "Gang")
    await table.found(gm, "Mine")
    await table.slash(gm, "gm npc", name="Watch")
    mine = await table.slash(gm, "orders show")
    await table.slash(gm, "gm play", warband="Watch")
    theirs = await table.slash(gm, "orders show")

    await gm.click(mine.response, label="Ready")
    assert "Mine" in text(table.last()) and "Watch" not in text(table.last())
    await table.slash(gm, "warband retire")
    pressed = gm.click(theirs.response, label=labels(theirs.response)[0])
    assert "no longer in play" in await table.refused(pressed)
