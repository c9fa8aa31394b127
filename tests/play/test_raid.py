from tests.support.table import labels, pick, text


async def ready(table):
    await table.found(table.anna, "Gang", gold=100)
    await table.rule("raid.battles_required", 0)


async def test_a_raid_by_slash_commands_with_real_dice(table):
    anna = table.anna
    await table.slash(anna, "warband create", name="Gunther's Gang", gold=100)
    await table.slash(anna, "warband recruit", name="Gunther", kind="hero")
    await table.slash(anna, "warband recruit", name="Lads", kind="henchmen", count=4)
    early = await table.slash(anna, "raid start")
    assert early.response.ephemeral and "0 of the 5 battles" in text(early)
    await table.slash(table.gm, "gm rule", name="raid.battles_required", value="0")

    await table.slash(anna, "raid start", dice="2 3 4 2 2 4", townsfolk=table.boris)
    found = await table.slash(anna, "raid search", building=2, dice="4,4")
    assert not found.response.ephemeral
    assert "Search D6 [4] (typed) +1 caught unready = 5" in text(found)
    assert "one Hero or two Henchmen" in text(found)
    assert "Haul 4 (20 gc)" in text(found) and "#7" in text(found)
    await table.slash(anna, "raid burn", building=2, dice="4")
    assert "falls short" in text(
        await table.slash(anna, "raid throw", building=1, distance=8, dice="3 4")
    )
    assert "1 of 2" in text(await table.slash(table.boris, "raid initiative", count=2, dice="2 3"))
    await table.slash(anna, "raid capture", townsmen=1, inhabitants=4)
    await table.slash(anna, "raid surrender", warrior="lads")
    await table.slash(anna, "raid turn")
    assert "traced: 2 in 6" in text(await table.slash(table.clara, "raid status"))
    ended = await table.slash(anna, "raid end", dice="2 2 1 5")

    assert "traced to their camp" in text(ended) and "kills 1" in text(ended)
    roster = text(await table.slash(anna, "warband show"))
    assert "120 gc" in roster and "slaves 2" in roster
    assert "**Lads** ×3" in roster and "misses 2 games" in roster


async def test_a_raid_by_buttons_in_a_thread_across_a_restart(table):
    await ready(table)
    anna, boris = table.anna, table.boris
    with table.env.time_context():
        opener = await anna.send(table.channel, "Tonight's raid")
        await opener.create_thread(name="Raid")
    [thread] = table.channel.threads

    async def press(label, member=anna):
        newest = [each for each in thread.history() if not each.flags.ephemeral][-1]
        return await member.click(newest, label=label)

    await anna.slash(thread, "raid start", dice="4 6 6 6 6 3 1")
    assert '10"' in text(await press("Set-up and profiles", boris))
    await press("Play the townsfolk", boris)
    table.fate.load(6, 2, 3)
    await press("Search next")
    await table.restart()
    table.fate.load(4)
    await pick(anna, (await press("More")).response, "Search", "Building 5")
    table.fate.load(5)
    await anna.click((await press("Burn")).response, label="Burn 1")
    throw = await anna.click((await press("Burn")).response, label="Throw a torch")
    table.fate.load(3, 3, 6)
    await anna.submit_modal(throw, {"building": ["5"], "distance": '5,5"'})
    await anna.submit_modal(await press("Capture"), {"townsmen": "1", "hero": ["Captain"]})
    await press("Next turn")
    for _ in range(2):
        assert "Initiative D6" in text(await press("Initiative test", boris))
    losses = await anna.click((await press("Leave")).response, label="Casualties")
    await pick(anna, losses.response, "Surrenders", "Lads 1", "Lads 2")
    leaving = await press("Leave")
    assert "traced: **none**" in text(leaving)
    ended = await anna.click(leaving.response, label="End the raid")

    assert not ended.response.ephemeral and "Roster" in labels(ended.response)
    gang = await table.warband("Gang")
    assert ((await table.purse("Gang")).gold, gang.slaves, gang.warriors[-1].present) == (130, 1, 2)


async def test_a_double_tap_searches_once_and_a_bystander_not_at_all(table):
    await ready(table)
    card = (await table.slash(table.anna, "raid start")).response
    assert "whose raid this is" in text(await table.clara.click(card, label="Search next"))
    await table.anna.click(card, label="Search next")
    again = await table.anna.click(card, label="Search next")
    assert again.response.ephemeral and "out of date" in text(again)
    assert "Searched 1 of" in text(await table.anna.click(again.response, label="Show the raid"))


async def test_a_form_answered_in_words_is_refused_with_the_cause(table):
    await ready(table)
    card = (await table.slash(table.anna, "raid start", dice="6")).response
    form = await table.anna.click(card, label="Capture")
    refused = await table.anna.submit_modal(form, {"townsmen": "lots"})
    assert refused.response.ephemeral and "townsmen. It takes a whole number" in text(refused)
