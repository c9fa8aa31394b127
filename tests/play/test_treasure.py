from tests.support.table import labels, text


async def gather(table):
    for member, name in [(table.anna, "Gang"), (table.boris, "Rats"), (table.clara, "Choir")]:
        await table.found(member, name, gold=0)
    return (await table.slash(table.anna, "treasure start", opponent="rats")).response


async def test_three_warbands_play_for_hidden_treasure_with_buttons(table):
    anna, boris, clara = table.anna, table.boris, table.clara
    await clara.click(await gather(table), label="Join")
    mine = await clara.click(table.last(), label="My groups")
    form = await clara.click(mine.response, label="Change")
    refused = await clara.submit_modal(form, {"split": "Captain + Hero 2\nLads x2\nLads x2"})
    assert "more than one Hero" in text(refused)
    form = await clara.click(mine.response, label="Change")
    await clara.submit_modal(form, {"split": "Captain + Lads\nHero 2 + Lads\nLads x2"})

    table.fate.load(6, 5, 4, 1, 1, 1, 3, 1, 6, 6, 5, 4)
    deployed = await anna.click(table.last(), label="Deploy")
    assert "Zone 6 (south): Captain + Lads" in text(deployed)
    assert (await deployed.response.attachments[0].read()).startswith(b"\x89PNG")
    [thread] = table.channel.threads
    copy = thread.history()[-1]
    assert "End turn" in labels(copy) and "Zone 6 (south)" in text(copy) and copy.attachments
    out_of_turn = await boris.click(table.last(), label="Wiped out or routing")
    assert labels(out_of_turn.response) == ["Nothing left on the table"]
    assert "turn of Gang" in text(await boris.click(table.last(), label="End turn"))
    await anna.click(table.last(), label="End turn")
    await table.restart()
    await clara.click(
        (await clara.click(table.last(), label="Wiped out or routing")).response,
        label="Nothing left on the table",
    )
    assert labels(table.last()) == ["Send a group", "Rout"]
    assert "Only the player of Choir" in text(await anna.click(table.last(), label="Rout"))
    await clara.click(table.last(), label="Send a group")
    await boris.click(
        (await boris.click(table.last(), label="Wiped out or routing")).response, label="Rout"
    )
    assert "A group comes on" in text(table.last())
    await clara.click(
        (await clara.click(table.last(), label="Wiped out or routing")).response, label="Rout"
    )

    table.fate.load(2, 2, 2, 2, 2, 4, 3, 1, 1, 1, 1, 1, 1)
    assert "Gang take the treasure" in text(await anna.click(table.last(), label="Confirm"))
    assert ((await table.purse("Gang")).gold, (await table.warband("Gang")).wyrdstone) == (50, 3)
    titles = [embed.title for embed in table.last().embeds]
    assert titles[1:] == ["Gang take the treasure", "On to the post-battle steps"]
    assert labels(table.last())[:2] == ["My casualties", "Experience: Gang"]
    assert text(table.last()).count("No casualties entered") == 1


async def test_two_warbands_play_for_counters(table):
    anna, boris = table.anna, table.boris
    assert "with counters" in text(await anna.click(await gather(table), label="Use counters"))
    table.fate.load(1, 1)
    await table.slash(boris, "treasure deploy", dice="6 1 1 5 6 1")
    table.fate.load(3, 4)
    form = await anna.click(table.last(), label="Turn a counter")
    gems = await anna.submit_modal(form, {"number": ["4"], "hero": ["Captain"]})
    assert "Gems worth 20 gc" in text(gems) and "Captain gains 1 XP" in text(gems)
    await table.slash(anna, "treasure turn")
    assert "has been turned" in text(await table.slash(boris, "treasure counter", number=4))
    table.fate.load(9)
    wolf = text(await table.slash(boris, "treasure counter", number=5))
    assert "Dire Wolf" in wolf and f"{table.gm.mention} controls it" in wolf
    assert "Counter 4: Gems" in text(await table.slash(table.clara, "treasure status"))
    losing = await table.gm.click(table.last(), label="Wiped out or routing")
    assert "going badly for Rats" in text(losing)
    assert "only reward is the counters" in text(await table.slash(boris, "treasure rout"))
    await anna.click(table.last(), label="Confirm")

    assert (await table.purse("Gang")).gold == 20
    await table.slash(anna, "postbattle experience")
    # Surviving, leading the winners, and the counter.
    assert (await table.warband("Gang")).warriors[0].experience == 3


async def test_a_forfeit_in_mid_game_pays_and_does_not_deny_the_game(table):
    await gather(table)
    await table.slash(table.anna, "treasure deploy")
    ended = text(await table.slash(table.gm, "battle forfeit", winner="Gang"))
    assert "Gang take the treasure" in ended and "exploration follow a forfeit" in ended
    assert "No game was played" not in ended
