"""Run by tests/test_wiring.py, in a copy of the project that has this family."""

from tests.support.families import STORIES
from tests.support.table import text


async def test_everything_that_the_family_declares_is_in_play(table):
    await table.slash(table.anna, "warband create", name="Gang")
    await table.slash(table.gm, "gm rule", name="duel.glory", value="7")
    await table.restart()

    assert "Gang win 7 glory" in text(await table.slash(table.anna, "duel fight"))
    assert "never retire" in await table.refused(table.slash(table.anna, "warband retire"))

    await table.slash(table.anna, "help")
    assert "/duel fight" in text(await table.choose(table.anna, "I want to", "Fight a duel"))

    await table.slash(table.gm, "chapter reveal")
    await table.slash(table.gm, "chapter close", force=True)
    assert "**Duels**\n• Gang fought a duel." in "\n".join(map(text, table.public()))
    assert "duel" in STORIES
