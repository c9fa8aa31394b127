from rules.battle import Confirm, GiveAccount, Report, StartBattle
from rules.postbattle.commands import RollInjuries
from tests.support.table import text


async def test_buttons_lead_from_the_standings_to_a_record_a_career_and_the_graveyard(table):
    anna, boris = table.anna, table.boris
    await table.found(anna, "Gang")
    await table.found(boris, "Rats")
    await table.do(anna, StartBattle(opponents=["Rats"], scenario="Skirmish"))
    await table.do(anna, GiveAccount(took_out="Captain: Hero 2"))
    await table.do(anna, Report(names=["Gang"]))
    await table.do(boris, Confirm())
    await table.do(boris, RollInjuries(dice="1 1"))

    assert "1-0-0" in text(await table.slash(anna, "campaign standings"))
    assert "Won 1, drawn 0, lost 0" in text(await table.choose(anna, "warband's record", "Gang"))
    career = await table.choose(anna, "warrior's career", "Captain")
    assert "put Hero 2 (Rats) out of action" in text(career)
    assert "Felled by Captain (Gang)" in text(await table.press(anna, "Graveyard"))
    assert "Died: Skirmish" in text(await table.choose(anna, "Read a career", "Hero 2"))

    await table.slash(boris, "warband felled", warrior="hero 2", by="a loose slate")
    assert "a loose slate" in text(await table.slash(anna, "campaign graveyard", warband="rats"))
    assert "lost 1" in text(await table.slash(anna, "warband career", warband="Rats"))
    assert "fell 1" in text(await table.slash(boris, "warband career", warrior="HERO 2"))
