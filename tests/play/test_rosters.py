import asyncio
import threading

from cogs.kit.uploads import read_upload
from rules.rosters.importing import ImportPreviewed
from rules.warband import rating
from rules.warband.secrets import Peeked
from tests.support.samples import CSV, SAMPLES
from tests.support.table import labels, text

NAME = "Weiße Wölfe"


async def upload(table, member, data, **options):
    return await table.slash(member, "warband import", file=("any.txt", data), **options)


async def attached(answer):
    [file] = answer.response.attachments
    return await file.read()


async def test_a_spreadsheet_is_previewed_confirmed_exported_and_brought_back(table):
    shown = await upload(table, table.anna, SAMPLES["xlsx"])
    assert shown.response.ephemeral and labels(shown.response) == ["Confirm", "Cancel"]
    assert "73 gc" in text(shown)
    await table.anna.click(shown.response, label="Confirm")
    assert NAME in text(table.last()) and rating(await table.warband(NAME)) == 106
    assert not any("73 gc" in text(message) for message in table.public())

    export = await table.slash(table.anna, "warband export")
    assert export.response.ephemeral
    edited = (await attached(export)).replace(b",73,", b",80,")
    await upload(table, table.anna, edited)
    again = await table.event(ImportPreviewed)
    assert (again.gold_before, again.gold, again.changes) == (73, 80, [])


async def test_a_gm_pastes_lines_for_a_newcomer(table):
    form = await table.slash(table.gm, "warband paste", player=table.boris)
    lines = "Odo, hero, Champion, 1, 8\nLads, henchmen, Warrior, 3"
    shown = await table.gm.submit_modal(form, {"lines": lines, "name": "Crows"})
    await table.gm.click(shown.response, label="Confirm")
    assert rating(await table.warband("Crows")) == 28 and await table.events(Peeked)
    assert "Crows" in text(await table.slash(table.boris, "warband show"))


async def test_a_free_form_sheet_gets_the_missing_column_and_a_template(table):
    refused = await upload(table, table.anna, b"Name;Weapon\nOdo;Axe")
    assert refused.response.ephemeral and "Missing: “kind”" in text(refused)
    assert "Confirm" in labels((await upload(table, table.anna, await attached(refused))).response)
    assert "Line 3" in text(await upload(table, table.anna, CSV.replace("73", "lots").encode()))


async def test_an_oversize_file_is_not_even_fetched(table, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    assert "2 MiB" in text(await upload(table, table.anna, bytes(2 * 1024 * 1024 + 1)))


async def test_the_event_loop_runs_while_a_file_is_read():
    class File:
        size = 1

        async def read(self):
            return b"x"

    loop, turned = asyncio.get_running_loop(), threading.Event()

    def read(data):
        loop.call_soon_threadsafe(turned.set)
        return turned.wait(10)

    assert await read_upload(File(), read)


async def test_items_are_bought_moved_sold_and_given(table):
    await table.found(table.anna, "Gang", gold=731)
    await table.found(table.boris, "Rats")
    paid = await table.slash(table.anna, "treasury buy", item="Axe", price=5, warrior="Lads")
    assert paid.response.ephemeral and "711 gc" in text(paid)
    [found] = await table.anna.autocomplete(table.channel, "treasury sell", "item", "a")
    await table.slash(table.anna, "treasury stash", item=found["value"])
    await table.slash(table.anna, "treasury move", item="axe", to="Captain")
    await table.slash(table.anna, "treasury sell", item="axe", price=2, count=2)
    await table.slash(table.anna, "treasury give", warband="Rats", gold=15, item="axe")

    assert table.last().content.splitlines()[0] == table.boris.mention
    assert [(await table.purse(name)).gold for name in ("Gang", "Rats")] == [700, 515]
    assert (await table.warband("Rats")).stash == ["Axe"]
    gang = await table.warband("Gang")
    assert (gang.stash, gang.warriors[0].equipment) == ([], ["Axe"])
    assert not any("700 gc" in text(message) for message in table.public())
