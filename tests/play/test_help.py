"""`/help` and the GM's checklist."""

import re

from discord import AppCommandType

from cogs.help.pages import PAGES, page
from cogs.kit.height import SCREEN
from cogs.kit.layout import lay_out
from cogs.kit.text import Voice
from rules.chapter import Chapter
from rules.chapter.model import Rhythm
from tests.support.table import labels, menu, pick, text

TASKS = "I want to"


async def test_one_pick_in_help_reaches_every_command_and_no_other(bare_table):
    table = bare_table
    first = (await table.slash(table.anna, "help")).response
    tasks = [option["label"] for option in menu(first, TASKS)["options"]]
    assert first.ephemeral and len(tasks) == len(PAGES)
    pages = "\n".join([text(await pick(table.anna, first, TASKS, task)) for task in tasks])

    tree = table.bot.tree
    commands = {each.qualified_name for each in tree.walk_commands() if hasattr(each, "parameters")}
    assert set(re.findall(r"</(.+?):\d+>", pages)) == commands
    assert all(
        f"**{each.name}**" in pages for each in tree.get_commands(type=AppCommandType.message)
    )
    assert not re.search(r"\\[*`]|`/", pages), "raw markup, or a command that does not exist"


async def test_the_first_page_has_buttons_for_the_first_tasks(bare_table):
    first = (await bare_table.slash(bare_table.anna, "help")).response
    assert "</warband import:" in text(await bare_table.anna.click(first, label="Found a warband"))


async def test_each_page_of_help_fits_a_phone():
    for topic in PAGES:
        [message] = await lay_out([page(topic)], Voice({}))
        assert message.height <= SCREEN, topic


async def test_a_gm_sets_the_campaign_up_from_its_first_card(bare_table):
    table, gm = bare_table, bare_table.gm
    await table.create_campaign()
    [first] = table.public()
    assert text(first).count("⬜") == 5

    async def fill_in(button, **answers):
        await gm.submit_modal(await gm.click(first, label=button), answers)

    await fill_in("Time zone", timezone="new york")
    await fill_in("Scenarios", scenarios="skirmish, Occupy")
    left = await table.slash(gm, "gm checklist")
    assert "2 of 5" in text(left) and labels(left.response)[:2] == ["Warbands", "Deadline"]
    await fill_in("Deadline", when="friday 20:00")
    assert await table.read(lambda draft: draft.campaign.timezone) == "America/New_York"
    assert await table.read(lambda draft: draft.get(Chapter).offered) == ["Skirmish", "Occupy"]
    assert await table.read(lambda draft: draft.get(Rhythm).deadline.weekday) == 4

    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Choir")
    await table.rule("campaign.currency", "crops")
    assert text(await table.slash(gm, "gm checklist")).count("✅") == 5


async def test_a_player_can_found_a_warband_from_that_card_but_set_nothing(bare_table):
    table = bare_table
    await table.create_campaign()
    [first] = table.public()
    assert "GM" in await table.refused(table.anna.click(first, label="Time zone"))
    assert "Which list" in text(await table.anna.click(first, label="Warbands"))
