from rules.postbattle import AFTER_BRAWL, PostBattle, Step, open_loot
from rules.postbattle.clerk import Pending
from rules.postbattle.steps import Played
from rules.warband import warband_named
from tests.support.aftermath import HERO_2, LADS, after_game, setting
from tests.support.table import labels, text


async def unfinished(table):
    return await table.read(lambda draft: draft.all(PostBattle) + draft.all(Pending))


async def test_the_whole_sequence_is_played_by_buttons_across_a_restart(table):
    await table.found(table.anna, "Gang", gold=731, faction="Reiklanders")
    await table.slash(table.anna, "warband recruit", name="Warlock", kind="hired_sword")
    await table.arrange(after_game(won=True, out_of_action={HERO_2: 1, LADS: 2}))
    anna = table.anna
    await table.slash(anna, "postbattle status")

    table.fate.load(2, 2, 1, 6)
    await table.press(anna, "Roll injuries")
    gang = await table.warband("Gang")
    assert (gang.warrior(HERO_2).changes, gang.warrior(LADS).count) == ({"M": -1}, 3)
    await table.restart()
    injuries = table.card("Experience")
    assert "Only the player" in await table.refused(table.boris.click(injuries, label="Experience"))

    table.fate.load(1, 1)
    await anna.click(injuries, label="Experience")
    assert "already done" in await table.refused(table.slash(anna, "postbattle experience"))
    table.fate.load(5, 5, 3, 6, 6)
    await table.press(anna, "Explore")
    sale = ["Sell 2 for 55 gc", "Sell 1 for 40 gc", "Keep the wyrdstone"]
    assert labels(table.card("Keep the wyrdstone")) == ["Captain: new skill…", *sale, "Log"]
    await table.press(anna, "Sell 2 for 55 gc")
    await table.press(anna, "Pay upkeep, 15 gc")

    await table.press(anna, "Rare items")
    form = await table.press(anna, "Another item, or a modifier…")
    table.fate.load(6, 6)
    await anna.submit_modal(form, {"item": "Elf bow", "rarity": "12", "price": "40"})
    await table.press(anna, "Finish")
    assert (await table.event(Played)).final_rating is None  # a skill still waits
    await anna.submit_modal(await table.press(anna, "Captain: new skill…"), {"typed": "Step Aside"})
    assert (await table.event(Played)).final_rating == 48

    gang = await table.warband("Gang")
    assert (gang.warriors[0].skills, gang.stash) == (["Step Aside"], ["Elf bow"])
    assert (await table.purse("Gang")).gold == 731 + 12 + 55 - 15 - 40
    assert not await unfinished(table)
    public = "\n".join(map(text, table.public()))
    assert not any(balance in public for balance in ("731", "743 gc", "798 gc", "783 gc"))


async def test_the_whole_sequence_is_played_by_slash_commands_with_real_dice(table):
    await table.found(table.anna, "Gang")
    await table.arrange(after_game(out_of_action={LADS: 1}, experience={HERO_2: 1}))
    early = await table.slash(table.anna, "postbattle explore")
    assert early.response.ephemeral and labels(early.response) == ["Roll injuries"]
    await table.slash(table.anna, "postbattle injuries", dice="2")
    assert [roll.typed for roll in (await table.event(Played)).report.rolls] == [1]
    await table.slash(table.gm, "postbattle experience", dice="3 4", player=table.anna)
    await table.slash(table.anna, "postbattle explore", dice="6,5")
    await table.slash(table.anna, "postbattle sell", shards=2)
    await table.slash(table.anna, "postbattle veterans", dice="1 1")
    await table.slash(table.anna, "postbattle rare", item="Map", rarity=9, price=30, dice="6 3")
    await table.slash(table.anna, "postbattle finish")
    found = await table.anna.autocomplete(table.channel, "postbattle choose", "choice", "bs")
    await table.slash(table.anna, "postbattle choose", choice=found[0]["value"])

    gang = await table.warband("Gang")
    assert (gang.models, gang.warrior(HERO_2).changes, gang.stash) == (5, {"BS": 1}, ["Map"])
    assert (await table.purse("Gang")).gold == 525


async def test_slaves_are_spent_through_a_form_and_many_answers_make_a_menu(table):
    await table.found(table.anna, "Gang")
    await table.arrange(setting(slaves=2))
    await table.arrange(after_game(steps=(Step.EXPLORE,)))
    status = await table.slash(table.anna, "postbattle status")
    form = await table.anna.click(status.response, label="With slaves or extra dice…")
    await table.anna.submit_modal(form, {"slaves": "1", "dice": "6 6 6"})
    await table.choose(table.anna, "hired sword", "Hire the Warlock")
    gang = await table.warband("Gang")
    assert (gang.slaves, gang.wyrdstone, gang.warriors[-1].name) == (1, 4, "Warlock")


async def test_with_two_games_unfinished_the_buttons_lead_from_one_to_the_other(table):
    await table.found(table.anna, "Gang")
    await table.arrange(after_game(title="Brawl", steps=AFTER_BRAWL))
    await table.arrange(lambda draft: open_loot(draft, warband_named(draft, "Gang"), "Looting", 2))
    status = (await table.slash(table.anna, "postbattle status")).response
    assert labels(status) == ["Experience", "Go to Looting"]
    loot = (await table.anna.click(status, label="Go to Looting")).response
    assert labels(loot) == ["Explore", "With extra dice…", "Go to Brawl"]
    await table.anna.click(status, label="Experience")
    assert labels(table.card("Explore")) == ["Explore", "With extra dice…", "Log"]


async def test_a_captor_is_pinged_and_the_ransom_shows_no_balance(table):
    await table.found(table.anna, "Gang", gold=731)
    await table.found(table.boris, "Rats")
    await table.arrange(after_game(out_of_action={HERO_2: 1}))
    captured = (await table.slash(table.anna, "postbattle injuries", dice="6 1")).response
    assert captured.content.splitlines()[0] == table.boris.mention
    assert (await table.warband("Gang")).warrior(HERO_2).captor == "Rats"
    form = await table.boris.click(captured, label="Ransom Hero 2…")
    await table.boris.submit_modal(form, {"typed": "31"})
    receipt = await table.press(table.anna, "Pay 31 gc for Hero 2")
    assert receipt.response.ephemeral and "700 gc" in text(receipt)
    assert not (await table.warband("Gang")).warrior(HERO_2).captor
    assert not any("700 gc" in text(message) for message in table.public())


async def test_a_confirmed_battle_leads_into_the_sequence_and_a_step_can_be_undone(table):
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Rats")
    await table.slash(table.anna, "battle start", opponent="Rats", scenario="Skirmish")
    reported = await table.slash(table.anna, "battle report", winner="Gang")
    await table.boris.click(reported.response, label="Confirm")
    await table.slash(table.anna, "postbattle injuries")
    await table.slash(table.anna, "postbattle experience", dice="3 4")
    assert [each.experience for each in (await table.warband("Gang")).warriors] == [2, 1, 1]
    assert [
        each.question.warrior for each in await table.read(lambda draft: draft.all(Pending))
    ] == [1]

    await table.slash(table.gm, "gm undo")
    status = await table.slash(table.anna, "postbattle status")
    assert labels(status.response) == ["Experience"]
    assert [each.experience for each in (await table.warband("Gang")).warriors] == [0, 0, 0]


async def test_the_fixed_commands_serve_six_heroes_a_hired_sword_and_slaves(table):
    anna = table.anna
    await table.found(anna, "Gang", heroes=6)
    await table.found(table.boris, "Rats", heroes=6)
    await table.slash(anna, "warband recruit", name="Warlock", kind="hired_sword")
    await table.arrange(setting(slaves=2))
    for _ in range(2):
        await table.slash(anna, "battle start", opponent="Rats", scenario="Skirmish")
        await table.slash(anna, "battle report", winner="Gang")
        await table.press(table.boris, "Confirm")
        await table.slash(anna, "postbattle injuries")
        await table.slash(anna, "postbattle experience")
        await table.slash(anna, "postbattle explore", dice="1 1 2 3 4 5 6")
        await table.slash(anna, "postbattle sell", shards=3)
    gang = await table.warband("Gang")
    assert (gang.wyrdstone, gang.slaves, gang.warriors[-1].experience) == (2, 2, 2)
    assert (await table.purse("Gang")).gold == 500 + 2 * 60 - 15
