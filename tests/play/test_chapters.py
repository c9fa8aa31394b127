import hashlib
import json
import re

from typer.testing import CliRunner

from bot.cli import app
from rules.chapter import Chapter
from tests.support.table import controls, labels, menu, pick, text


def said(table, words):
    return [message for message in table.public() if words in text(message)]


async def two_warbands(table):
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Rats", heroes=3)


async def test_a_chapter_from_its_first_card_to_the_next(table):
    first_card = table.last()
    await two_warbands(table)
    await table.slash(table.gm, "chapter offer", scenarios="skirmish, occupy, the pool")
    await table.restart()

    sheet = (await table.anna.click(first_card, label="My orders")).response
    assert sheet.ephemeral
    await pick(table.anna, sheet, "choice no. 1", "The Pool")
    await pick(table.anna, table.last(table.anna), "choice no. 2", "Occupy")
    sheet = table.last(table.anna)
    assert "Ranked: The Pool, Occupy, Skirmish" in text(sheet) and menu(sheet, "afresh")
    await table.anna.click(sheet, label="Ready")
    assert "Gang are ready" in text(table.last()) and not said(table, "Ranked")

    status = await table.slash(table.gm, "chapter status")
    assert "**Not ready (1)**\nRats" in text(status) and labels(status.response) == ["My orders"]
    await table.slash(table.boris, "orders ready")
    status = await table.slash(table.gm, "chapter status")
    await table.gm.click(status.response, label="Reveal now")
    [reveal] = said(table, "is revealed")
    assert "**Gang v Rats**\nBattle 1 · The Pool" in text(reveal)
    assert labels(reveal) == ["Start battle 1"]

    blocked = await table.slash(table.gm, "chapter close")
    assert blocked.response.ephemeral and "Gang v Rats" in text(blocked)
    await table.gm.click(blocked.response, label="Close anyway")
    assert "Chapter 2 opens" in text(table.last()) and "My orders" in labels(table.last())
    assert "from chapter 1" in text(await table.gm.click(blocked.response, label="Close anyway"))


async def test_orders_by_dm_never_guess_the_campaign(table):
    await two_warbands(table)
    await table.slash(table.gm, "chapter offer", scenarios="Skirmish, Occupy")
    anna = table.anna.user
    assert "Cometfall · only you" in text(await anna.slash("orders rank", scenarios="occupy"))

    other = table.guild.create_text_channel("frostgrave")
    await table.gm.slash(other, "campaign create", name="Winter")
    await table.anna.slash(other, "warband create", name="Wizards")
    assert "You are in Cometfall and Winter" in text(await anna.slash("orders ready"))
    assert not said(table, "are ready")

    receipt = await anna.slash("orders ready", campaign="cometfall", sit_out=True)
    assert "sit this chapter out" in text(receipt)
    assert len(said(table, "Gang are ready")) == 1 and not said(table, "sit")


async def test_plain_text_in_a_dm_gets_a_pointer(table):
    await table.anna.user.send_dm("I ambush the Rats")
    await table.anna.user.send_dm("with everything")
    await table.anna.send(table.channel, "hello")
    assert sum("/orders show" in text(message) for message in table.dms(table.anna)) == 1
    assert text(table.last()) == "hello"


async def test_dms_can_be_turned_off(table):
    await two_warbands(table)
    await table.slash(table.anna, "orders dms", on=False)
    for player in (table.anna, table.boris):
        await table.slash(table.gm, "orders ready", player=player)
    assert (len(table.dms(table.anna)), len(table.dms(table.boris))) == (0, 1)
    assert not controls(table.dms(table.boris)[0])
    assert "You are ready" in text(await table.slash(table.anna, "campaign log"))


async def test_a_deadline_reminds_once_and_reveals_once(table):
    await two_warbands(table)
    await table.slash(table.anna, "orders ready")
    answer = await table.slash(table.gm, "chapter deadline", when="in 3 days")
    deadline = await table.read(lambda draft: draft.get(Chapter).deadline)
    assert f"<t:{int(deadline.timestamp())}:F>" in text(answer)

    await table.pass_time(hours=71)
    [reminder] = said(table, "Reminder")
    assert reminder.content == table.boris.mention and not said(table, "is revealed")
    await table.pass_time(hours=2)
    await table.restart()
    await table.pass_time(days=1)
    assert len(said(table, "is revealed")) == len(said(table, "Reminder")) == 1


async def test_a_deadline_that_passed_while_the_bot_was_down(table):
    await two_warbands(table)
    await table.slash(table.gm, "chapter deadline", when="in 3 days")
    await table.restart(down_for=4 * 86400)
    assert len(said(table, "is revealed")) == 1 and not said(table, "Reminder")
    assert "too late" in text(await table.slash(table.anna, "orders ready"))
    await table.restart()
    assert len(said(table, "is revealed")) == 1


async def test_a_deadline_still_ahead_outlives_a_restart(table):
    await table.slash(table.gm, "chapter deadline", when="in 3 days")
    await table.restart(down_for=86400)
    await table.pass_time(hours=47)
    assert not said(table, "is revealed")
    await table.pass_time(hours=2)
    assert len(said(table, "is revealed")) == 1


async def test_an_ambiguous_date_is_settled_with_a_button(table):
    year = await table.read(lambda draft: draft.now.year + 2)
    asked = await table.slash(table.gm, "chapter deadline", when=f"3/4/{year} 19:00")
    await table.gm.click(asked.response, label=f"3 April {year}, 19:00")
    assert (await table.read(lambda draft: draft.get(Chapter).deadline)).month == 4


async def test_the_last_ready_brings_the_reveal_under_the_house_rule(table):
    await two_warbands(table)
    await table.rule("chapter.reveal_early", "on")
    for player in (table.anna, table.boris):
        await table.slash(player, "orders ready")
    ready, reveal = table.public()[-2:]
    assert "Rats are ready" in text(ready) and "Everyone is ready" in text(reveal)


async def test_a_peek_is_private_and_the_channel_hears_of_it(table):
    await two_warbands(table)
    await table.slash(table.gm, "chapter offer", scenarios="Skirmish, Occupy")
    await table.slash(table.anna, "orders rank", scenarios="2")
    peek = await table.slash(table.gm, "gm peek")
    assert peek.response.ephemeral and "1. Occupy" in text(peek)
    assert table.gm.mention in text(table.last()) and "Occupy" not in text(table.last())


async def test_a_list_of_scenarios_is_completed_name_by_name(table):
    await two_warbands(table)
    await table.slash(table.gm, "chapter offer", scenarios="Skirmish, Occupy, The Pool")

    async def suggested(typed):
        found = await table.anna.autocomplete(table.channel, "orders rank", "scenarios", typed)
        return [choice["value"] for choice in found]

    assert await suggested("occupy, s") == ["occupy, Skirmish"]
    assert await suggested("Occupy") == ["Occupy", "Occupy, Skirmish", "Occupy, The Pool"]


async def test_a_preview_leads_to_a_form_for_the_gms_words(table):
    await two_warbands(table)
    await table.slash(table.gm, "chapter reveal")
    preview = await table.slash(table.gm, "chapter close", preview=True)
    assert preview.response.ephemeral and not said(table, "chronicle")
    form = await table.gm.click(preview.response, label="Close the chapter…")
    await table.gm.submit_modal(form, {"note": "Rain fell.\n@everyone fled."})
    [chronicle] = said(table, "The chronicle of chapter 1")
    assert "Rain fell." in text(chronicle) and "@everyone" not in text(chronicle)


async def test_standings_are_a_table_and_a_chart(table):
    await two_warbands(table)
    shown = await table.slash(table.clara, "campaign standings")
    assert re.search(r"1 +0 +35 Rats\n2 +0 +30 Gang", text(shown))
    assert [file.filename for file in shown.response.attachments] == ["ratings.png"]
    await table.slash(table.gm, "gm end")
    assert "**Rats** win the campaign" in text(table.last())


async def test_the_chronicles_file_verifies_against_the_opening_card(table, tmp_path, monkeypatch):
    monkeypatch.delattr(type(table.fate), "public")  # the real dice
    [promised] = re.findall("[0-9a-f]{64}", text(table.last()))
    await table.arrange(lambda draft: draft.dice.roll("Test", 5))
    await table.slash(table.gm, "chapter reveal")
    await table.slash(table.gm, "chapter close")

    [file] = said(table, "The dice of chapter 1")[0].attachments
    path = tmp_path / file.filename
    path.write_bytes(await file.read())

    secret = json.loads(path.read_text())["secret"]
    assert hashlib.sha256(secret.encode()).hexdigest() == promised
    result = CliRunner().invoke(app, ["verify", str(path), "--sha256", promised])
    assert (result.exit_code, "5 dice recomputed" in result.output) == (0, True)
