from rules.ambush.ambuscade import TerrainChosen
from rules.ambush.contest import AttemptResolved
from rules.ambush.model import Verdict
from tests.support.table import text


async def three_warbands(table):
    for member, name in ((table.anna, "Gang"), (table.boris, "Rats"), (table.clara, "Orcs")):
        await table.found(member, name)


async def verdicts(table):
    results = [event.result for event in await table.events(AttemptResolved)]
    return {result.id: (result.verdict, result.cost) for result in results}


async def test_from_bids_by_dm_to_the_plunder(table):
    await three_warbands(table)
    anna, boris, clara = table.anna, table.boris, table.clara
    before = table.everything_public()
    await anna.user.slash("ambush buy", points=2)
    await anna.user.slash("ambush bid", target="rats")
    assert (await table.purse("Gang")).gold == 400
    assert (await table.slash(clara, "ambush buy", points=1)).response.ephemeral
    await table.choose(clara, "Whom to ambush", "Rats")
    assert table.everything_public() == before

    await table.restart()
    table.fate.load(1, 2)
    await table.slash(table.gm, "chapter reveal")
    assert await verdicts(table) == {1: (Verdict.SUCCESS, 2), 3: (Verdict.RIVALLED, 1)}
    announced = text(table.card("Rural"))
    assert "Gang" in announced and "Orcs" not in announced
    assert "succeeded" in text(table.dms(anna)[-1]) and "failed" in text(table.dms(clara)[-1])
    assert "Gang" not in text(table.dms(clara)[-1])
    assert "frozen" in await table.refused(table.slash(boris, "ambush buy", points=1))

    await table.press(boris, "Rural")
    assert (await table.event(TerrainChosen)).terrain == "rural"
    started = await table.slash(anna, "battle start", opponent="Rats")
    assert started.response.ephemeral and "500 gc" in text(started.response)
    assert not any("500 gc" in text(message) for message in table.public())
    await table.slash(anna, "battle report", winner="Gang")
    await anna.submit_modal(await table.press(anna, "List the plunder"), {"gold": "150"})
    await table.press(boris, "Confirm")
    assert [(await table.purse(name)).gold for name in ("Gang", "Rats")] == [550, 350]
    await table.press(anna, "Experience: Gang")
    assert (await table.warband("Gang")).warriors[0].experience


async def test_a_result_that_cannot_be_sent_waits_under_status(table):
    await three_warbands(table)
    await table.slash(table.gm, "gm grant", warband="Orcs", benefit="informants")
    for member in (table.anna, table.clara):
        await table.slash(member, "ambush buy", points=4)
        await table.slash(member, "ambush bid", target="Rats")
    before, said = table.everything_public(), set(map(text, table.public()))
    table.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=2)
    await table.slash(table.gm, "chapter reveal")

    assert table.dms(table.anna) == table.dms(table.clara) == []
    assert table.everything_public() != before
    assert not any("mbush" in text(each) for each in table.public() if text(each) not in said)
    assert await verdicts(table) == {1: (Verdict.RIVALLED, 2), 3: (Verdict.RIVALLED, 0)}
    for member in (table.anna, table.clara):
        assert "failed" in text(await table.slash(member, "ambush status"))


async def test_someone_in_two_campaigns_names_one(table):
    await three_warbands(table)
    elsewhere = table.guild.create_text_channel("second-city")
    await table.gm.slash(elsewhere, "campaign create", name="Embers")
    await table.anna.slash(elsewhere, "warband create", name="Cinders")
    assert "Name one" in text(await table.anna.user.slash("ambush buy", points=1))
    receipt = await table.anna.user.slash("ambush buy", points=1, campaign="cometfall")
    assert "Cometfall" in text(receipt) and (await table.purse("Gang")).ambush_points == 1
    targets = await table.anna.user.autocomplete("ambush bid", "target", "", campaign="Cometfall")
    assert [choice["name"] for choice in targets] == ["Rats", "Orcs"]
