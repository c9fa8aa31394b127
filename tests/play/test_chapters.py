import hashlib
import json
import re

from typer.testing import CliRunner

from bot.cli import app
from rules.chapter import Chapter
from rules.chapter.closing import CampaignEnded, ChapterClosed, ChapterOpened
from rules.chapter.model import Wishes
from rules.chapter.orders import ReadinessChanged
from rules.chapter.reminders import OrdersDue
from rules.chapter.revealing import Revealed
from tests.support.table import controls, labels, text


async def wishes(table):
    return await table.read(lambda draft: draft.get(Wishes, 1))


async def ready(table):
    return [event.warband for event in await table.events(ReadinessChanged)]


async def reveals_and_reminders(table):
    """How many of each were stored. The channel has heard of them all."""
    assert not await table.bot.database.rows("SELECT 1 FROM outbox")
    return len(await table.events(Revealed)), len(await table.events(OrdersDue))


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

    before = table.everything_public()
    assert (await table.anna.click(first_card, label="My orders")).response.ephemeral
    await table.choose(table.anna, "choice no. 1", "The Pool")
    await table.choose(table.anna, "choice no. 2", "Occupy")
    assert (await wishes(table)).ranking[:2] == ["The Pool", "Occupy"]
    assert table.card("afresh", table.anna) and table.everything_public() == before
    await table.press(table.anna, "Ready")
    assert await ready(table) == ["Gang"] and table.everything_public() != before
    assert not any("The Pool, Occupy" in text(message) for message in table.public())

    assert labels((await table.slash(table.gm, "chapter status")).response) == ["My orders"]
    await table.slash(table.boris, "orders ready")
    await table.slash(table.gm, "chapter status")
    await table.press(table.gm, "Reveal now")
    [fixture] = (await table.event(Revealed)).fixtures
    assert (fixture.warbands, fixture.scenario) == (["Gang", "Rats"], "The Pool")
    assert labels(table.card("Start battle 1")) == ["Start battle 1"]

    assert "Gang v Rats" in await table.refused(table.slash(table.gm, "chapter close"))
    await table.press(table.gm, "Close anyway")
    assert (await table.event(ChapterOpened)).agenda.chapter == 2
    assert table.card("My orders").id != first_card.id
    assert "from chapter 1" in await table.refused(table.press(table.gm, "Close anyway"))


async def test_orders_by_dm_never_guess_the_campaign(table):
    await two_warbands(table)
    await table.slash(table.gm, "chapter offer", scenarios="Skirmish, Occupy")
    anna = table.anna.user
    assert "Cometfall · only you" in text(await anna.slash("orders rank", scenarios="occupy"))

    other = table.guild.create_text_channel("frostgrave")
    await table.gm.slash(other, "campaign create", name="Winter")
    await table.anna.slash(other, "warband create", name="Wizards")
    assert "You are in Cometfall and Winter" in text(await anna.slash("orders ready"))
    assert not await ready(table)

    before = table.everything_public()
    await anna.slash("orders ready", campaign="cometfall", sit_out=True)
    assert (await wishes(table)).sits_out and await ready(table) == ["Gang"]
    assert table.everything_public() != before and not said(table, "sit")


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
    assert await reveals_and_reminders(table) == (0, 1)
    assert table.last().content.splitlines()[0] == table.boris.mention
    await table.pass_time(hours=2)
    await table.restart()
    await table.pass_time(days=1)
    assert await reveals_and_reminders(table) == (1, 1)
    assert len(said(table, "is revealed")) == len(said(table, "Reminder")) == 1


async def test_a_deadline_that_passed_while_the_bot_was_down(table):
    await two_warbands(table)
    await table.slash(table.gm, "chapter deadline", when="in 3 days")
    await table.restart(down_for=4 * 86400)
    assert await reveals_and_reminders(table) == (1, 0)
    assert "too late" in await table.refused(table.slash(table.anna, "orders ready"))
    before = table.everything_public()
    await table.restart()
    assert table.everything_public() == before


async def test_a_deadline_still_ahead_outlives_a_restart(table):
    await table.slash(table.gm, "chapter deadline", when="in 3 days")
    await table.restart(down_for=86400)
    await table.pass_time(hours=47)
    assert not await table.events(Revealed)
    await table.pass_time(hours=2)
    assert (await reveals_and_reminders(table))[0] == 1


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
    assert await ready(table) == ["Gang", "Rats"]
    assert await reveals_and_reminders(table) == (1, 0)
    channel = "\n".join(map(text, table.public()))
    assert channel.index("Rats are ready") < channel.index("Everyone is ready")


async def test_a_peek_is_private_and_the_channel_hears_of_it(table):
    await two_warbands(table)
    await table.slash(table.gm, "chapter offer", scenarios="Skirmish, Occupy")
    await table.slash(table.anna, "orders rank", scenarios="2")
    peek = await table.slash(table.gm, "gm peek")
    assert peek.response.ephemeral and "Occupy" in text(peek)
    assert "gm has looked" in text(table.last()) and "Occupy" not in text(table.last())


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
    assert preview.response.ephemeral and not await table.events(ChapterClosed)
    form = await table.gm.click(preview.followups[-1], label="Close the chapter…")
    await table.gm.submit_modal(form, {"note": "Rain fell.\n@everyone fled."})
    [chronicle] = said(table, "Rain fell.")
    assert "fled" in text(chronicle) and "@everyone" not in text(chronicle)


async def test_standings_come_with_a_chart_and_name_the_winner(table):
    await two_warbands(table)
    shown = await table.slash(table.clara, "campaign standings")
    assert [file.filename for file in shown.response.attachments] == ["ratings.png"]
    await table.slash(table.gm, "gm end")
    assert (await table.event(CampaignEnded)).standings.rows[0].name == "Rats"


async def test_the_chronicles_file_verifies_against_the_opening_card(table, tmp_path, monkeypatch):
    monkeypatch.delattr(type(table.fate), "public")  # the real dice
    [promised] = re.findall("[0-9a-f]{64}", text(table.last()))
    await table.arrange(lambda draft: draft.dice.roll("Test", 5))
    await table.slash(table.gm, "chapter reveal")
    await table.slash(table.gm, "chapter close")

    files = [file for message in table.public() for file in message.attachments]
    [file] = [file for file in files if file.filename.endswith(".json")]
    path = tmp_path / file.filename
    path.write_bytes(await file.read())

    secret = json.loads(path.read_text())["secret"]
    assert hashlib.sha256(secret.encode()).hexdigest() == promised
    result = CliRunner().invoke(app, ["verify", str(path), "--sha256", promised])
    assert (result.exit_code, "5 dice recomputed" in result.output) == (0, True)
