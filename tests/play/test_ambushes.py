from tests.support.table import labels, pick, text


async def three_warbands(table):
    for member, name in ((table.anna, "Gang"), (table.boris, "Rats"), (table.clara, "Orcs")):
        await table.found(member, name)


def newest_with(table, label):
    return [message for message in table.public() if label in labels(message)][-1]


async def test_from_bids_by_dm_to_the_plunder(table):
    await three_warbands(table)
    anna, boris, clara = table.anna, table.boris, table.clara
    before = len(table.public())
    assert "400 gc" in text(await anna.user.slash("ambush buy", points=2))
    assert "ambush Rats is sealed" in text(await anna.user.slash("ambush bid", target="rats"))
    worksheet = await table.slash(clara, "ambush buy", points=1)
    assert worksheet.response.ephemeral
    await pick(clara, worksheet.response, "Whom to ambush", "Rats")
    assert len(table.public()) == before

    await table.restart()
    table.fate.load(1, 2)
    await table.slash(table.gm, "chapter reveal")
    announced = newest_with(table, "Rural")
    assert "Gang ambush Rats!" in text(announced) and "Orcs" not in text(announced)
    assert "succeeded\nIt cost **2 Ambush Points**, leaving 0" in text(table.dms(anna)[-1])
    assert "failed\nIt cost **1 Ambush Point**" in text(table.dms(clara)[-1])
    assert "Gang" not in text(table.dms(clara)[-1])
    assert "frozen" in text(await table.slash(boris, "ambush buy", points=1))

    assert "Bids open again" in text(await table.slash(clara, "ambush status"))
    assert "treasury of Rats is frozen" in text(await boris.click(announced, label="Rural"))
    started = await table.slash(anna, "battle start", opponent="Rats")
    assert started.response.ephemeral and "500 gc and 0 wyrdstone" in text(started.response)
    assert not any("500 gc" in text(message) for message in table.public())
    await table.slash(anna, "battle report", winner="Gang")
    assert "No plunder is listed" in text(table.last())
    form = await anna.click(table.last(), label="List the plunder")
    assert "Plunder: 150 gc" in text(await anna.submit_modal(form, {"gold": "150"}))
    done = await boris.click(table.last(), label="Confirm")
    assert "Gang take 150 gc from Rats" in text(done)
    assert [(await table.purse(name)).gold for name in ("Gang", "Rats")] == [550, 350]
    assert "Gang: experience" in text(await anna.click(table.last(), label="Experience: Gang"))


async def test_a_result_that_cannot_be_sent_waits_under_status(table):
    await three_warbands(table)
    await table.slash(table.gm, "gm grant", warband="Orcs", benefit="informants")
    for member in (table.anna, table.clara):
        await table.slash(member, "ambush buy", points=4)
        await table.slash(member, "ambush bid", target="Rats")
    before = len(table.public())
    table.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=2)
    await table.slash(table.gm, "chapter reveal")

    assert table.dms(table.anna) == table.dms(table.clara) == []
    assert not any("mbush" in text(message) for message in table.public()[before:])
    assert "half of your 4" in text(await table.slash(table.anna, "ambush status"))
    assert "a failure is free" in text(await table.slash(table.clara, "ambush status"))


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
