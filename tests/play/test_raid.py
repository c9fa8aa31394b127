from rules.raid import Raid
from rules.raid.ending import RaidEnded
from rules.raid.plunder import Searched, Torched
from rules.raid.townsfolk import InitiativeRolled
from tests.support.table import labels, pick, text


async def ready(table):
    await table.found(table.anna, "Gang", gold=100)
    await table.rule("raid.battles_required", 0)


async def test_a_raid_by_slash_commands_with_real_dice(table):
    anna = table.anna
    await table.slash(anna, "warband create", name="Gunther's Gang", gold=100)
    await table.slash(anna, "warband recruit", name="Gunther", kind="hero")
    await table.slash(anna, "warband recruit", name="Lads", kind="henchmen", count=4)
    assert "0 of the 5 battles" in await table.refused(table.slash(anna, "raid start"))
    await table.slash(table.gm, "gm rule", name="raid.battles_required", value="0")

    await table.slash(anna, "raid start", dice="2 3 4 2 2 4", townsfolk=table.boris)
    found = await table.slash(anna, "raid search", building=2, dice="4,4")
    assert not found.response.ephemeral and "#7" in text(found)
    searched = await table.event(Searched)
    assert (searched.building, searched.roll.typed, searched.pieces) == (2, 1, 4)
    await table.slash(anna, "raid burn", building=2, dice="4")
    await table.slash(anna, "raid throw", building=1, distance=8, dice="3 4")
    thrown = await table.event(Torched)
    assert (thrown.distance, thrown.throw.total, thrown.fire) == (8, 7, None)
    await table.slash(table.boris, "raid initiative", count=2, dice="2 3")
    assert (await table.event(InitiativeRolled)).passed == 1
    await table.slash(anna, "raid capture", townsmen=1, inhabitants=4)
    await table.slash(anna, "raid surrender", warrior="lads")
    await table.slash(anna, "raid turn")
    assert "Search next" in labels((await table.slash(table.clara, "raid status")).response)
    await table.slash(anna, "raid end", dice="2 2 1 5")

    ended, gang = await table.event(RaidEnded), await table.warband("Gunther's Gang")
    assert ended.raid.traced_up_to == 2 and [each.dead for each in ended.hurt] == [True, False]
    assert ((await table.purse(gang.name)).gold, gang.slaves) == (120, 2)
    assert (gang.warriors[-1].count, gang.warriors[-1].absences[0].games) == (3, 2)


async def test_a_raid_by_buttons_in_a_thread_across_a_restart(table):
    await ready(table)
    anna, boris = table.anna, table.boris
    with table.env.time_context():
        opener = await anna.send(table.channel, "Tonight's raid")
        await opener.create_thread(name="Raid")
    [thread] = table.channel.threads

    async def press(label, member=anna):
        return await table.press(member, label, thread)

    await anna.slash(thread, "raid start", dice="4 6 6 6 6 3 1")
    assert (await press("Set-up and profiles", boris)).response.ephemeral
    await press("Play the townsfolk", boris)
    table.fate.load(6, 2, 3)
    await press("Search next")
    await table.restart()
    table.fate.load(4)
    await pick(anna, (await press("More")).response, "Search", "Building 5")
    table.fate.load(5)
    await press("Burn")
    await press("Burn 1")
    await press("Burn")
    throw = await press("Throw a torch")
    table.fate.load(3, 3, 6)
    await anna.submit_modal(throw, {"building": ["5"], "distance": '5,5"'})
    await anna.submit_modal(await press("Capture"), {"townsmen": "1", "hero": ["Captain"]})
    await press("Next turn")
    for _ in range(2):
        await press("Initiative test", boris)
    assert len(await table.events(InitiativeRolled)) == 2
    await press("Leave")
    await press("Casualties")
    await table.choose(anna, "Surrenders", "Lads 1", "Lads 2", channel=thread)
    await press("Leave")
    await press("End the raid")

    assert table.card("Roster", channel=thread)
    assert (await table.event(RaidEnded)).raid.traced_up_to == 0
    gang = await table.warband("Gang")
    assert ((await table.purse("Gang")).gold, gang.slaves, gang.warriors[-1].present) == (130, 1, 2)


async def test_an_outdated_card_searches_nothing_and_nor_does_a_bystander(table):
    await ready(table)
    card = (await table.slash(table.anna, "raid start")).response
    assert "whose raid" in await table.refused(table.clara.click(card, label="Search next"))
    await table.slash(table.anna, "raid search")
    assert "out of date" in await table.refused(table.anna.click(card, label="Search next"))
    assert "Search next" in labels((await table.press(table.anna, "Show the raid")).response)
    assert (await table.read(lambda draft: draft.get(Raid, 1))).searched == [1]


async def test_a_form_answered_in_words_is_refused_with_the_cause(table):
    await ready(table)
    await table.slash(table.anna, "raid start", dice="6")
    form = await table.press(table.anna, "Capture")
    refusal = await table.refused(table.anna.submit_modal(form, {"townsmen": "lots"}))
    assert "townsmen" in refusal and "whole number" in refusal
