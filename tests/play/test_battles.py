from rules.battle import Battle
from rules.postbattle.sequence import GRAVE_ROBBERS, TUNNELS
from rules.warband import Kind, Recruit
from tests.support.aftermath import setting
from tests.support.table import labels, pick, text


async def two_warbands(table):
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Rats")


async def test_a_report_and_a_confirmation_are_enough_for_a_battle_to_count(table):
    await two_warbands(table)
    await table.arrange(setting(notes=[TUNNELS, GRAVE_ROBBERS]))
    started = await table.slash(table.anna, "battle start", opponent="rats", dice="3 4")
    assert "Catacombs" in text(started) and "Grave robbers" not in text(started)
    assert not started.response.ephemeral
    assert "They play **Skirmish**" in text(started) and "2D6 [3] [4] (typed)" in text(started)
    assert [thread.name for thread in table.channel.threads] == ["Skirmish: Gang v Rats"]

    await table.slash(table.anna, "battle report", winner="GANG")
    report = table.last()
    assert "Gang beat Rats" in text(report)
    own = await table.anna.click(report, label="Confirm")
    assert own.response.ephemeral and "own side's report" in text(own)
    assert (await table.warband("Gang")).battles_since_raid == 0

    await table.restart()
    assert "Confirmed by Rats" in text(await table.boris.click(report, label="Confirm"))
    assert "is over" in text(await table.boris.click(report, label="Confirm"))
    assert (await table.warband("Gang")).battles_since_raid == 1
    assert "No battle is under way" in text(await table.slash(table.anna, "battle status"))


async def test_a_game_by_buttons_with_a_late_form(table):
    await two_warbands(table)
    anna, boris = table.anna, table.boris
    started = await table.slash(anna, "battle start", opponent="Rats", dice="6 6 5 2")
    table.fate.load(5, 2)
    await pick(anna, started.response, "Pick the scenario", "Breakthrough")
    assert table.last().embeds[0].description.startswith("Gang pick Breakthrough")
    assert "Gang choose to attack" in text(await anna.click(table.last(), label="Attack"))
    await boris.click(table.last(), label="Gang won")
    await anna.click(table.last(), label="Dispute")
    assert "Only a GM" in text(await anna.click(table.last(), label="GM: Draw"))
    await table.gm.click(table.last(), label="GM: Rats won")
    result = table.last()
    assert "Rats beat Gang" in text(result) and "No casualties entered" in text(result)

    form = await boris.click(result, label="My casualties")
    answers = {"fallen.0": ["3.2", "3.4"], "took_out": "Captain: Hero 2\nHero 2:", "wyrdstone": "1"}
    told = text(await boris.submit_modal(form, answers))
    assert "Lads ×2" in told and "Captain put out: Hero 2" in told
    table.fate.load(1, 5)
    await boris.click(table.last(), label="Injuries: Rats")
    rats = await table.warband("Rats")
    assert (rats.models, rats.wyrdstone) == (5, 1)


async def test_the_form_takes_sixty_models(table):
    await table.found(table.anna, "Horde", heroes=6, henchmen=0)
    for number in range(54):
        await table.do(table.anna, Recruit(name=f"Goblin {number}", kind=Kind.HENCHMEN))
    await table.found(table.boris, "Rats", henchmen=58)
    await table.slash(table.anna, "battle start", opponent="Rats", scenario="Skirmish")

    for member, fallen in (
        (table.anna, ["1.1", "30.1", "60.1"]),
        (table.boris, ["1.1", "3.30", "3.58"]),
    ):
        form = await table.slash(member, "battle casualties")
        answers = {
            f"fallen.{start}": [model] for start, model in zip((0, 25, 50), fallen, strict=True)
        }
        told = text(
            await member.submit_modal(form, answers | {"experience": "Hero 2 +1, wyrdstone 3"})
        )
        assert "Hero 2 +1" in told and "3 shards" in told
    horde, rats = await table.read(lambda draft: draft.get(Battle, 1).sides)
    assert horde.account.out_of_action == {1: 1, 30: 1, 60: 1}
    assert rats.account.out_of_action == {1: 1, 3: 2}


async def test_three_warbands_and_a_second_game_in_one_channel(table):
    await two_warbands(table)
    await table.found(table.clara, "Orcs")
    await table.found(table.gm, "Dwarfs")
    brawl = await table.slash(table.anna, "battle start", opponent="Rats", third="Orcs", dice="3 4")
    await table.slash(table.gm, "battle start", opponent="Orcs", scenario="Our Own Idea")
    await pick(table.anna, brawl.response, "Who won?", "Gang", "Orcs")
    await table.slash(table.boris, "battle dispute", reason="No alliance")

    listing = await table.slash(table.clara, "battle status")
    assert "Disputed: Gang and Orcs beat Rats" in text(listing)
    shown = await pick(table.clara, listing.response, "Show a battle", "2: Our Own Idea")
    assert "Dwarfs won" in labels(shown.response)
    [choice] = await table.gm.autocomplete(table.channel, "battle settle", "battle", "brawl")
    settled = await table.slash(table.gm, "battle settle", winner="draw", battle=choice["value"])
    assert "Gang, Rats and Orcs drew" in text(settled)
    assert "by forfeit" in text(await table.slash(table.gm, "battle forfeit", winner="Orcs"))


async def test_a_scenario_that_a_family_runs_is_handed_to_it(table):
    await two_warbands(table)
    await table.slash(table.anna, "battle start", opponent="Rats", scenario="discovered treasure")
    battle = await table.read(lambda draft: draft.get(Battle, 1))
    assert (battle.family, battle.status) == ("treasure", "playing")


async def test_kills_are_picked_from_menus_and_the_status_asks_for_the_form(table):
    await two_warbands(table)
    anna = table.anna
    await table.slash(anna, "battle start", opponent="Rats", scenario="Skirmish")
    await table.slash(table.gm, "battle settle", winner="Rats")
    status = (await table.slash(anna, "campaign status")).response
    assert labels(status)[:2] == ["Casualties, battle 1", "Experience"]
    await anna.submit_modal(await anna.click(status, label="Casualties, battle 1"), {})
    form = await pick(anna, table.last(), "Pick a hero", "Hero 2")
    told = await anna.submit_modal(form, {"victims.0": ["2/1.1", "2/3.1", "2/3.2"]})
    assert "Hero 2 put out: Captain, Lads ×2" in text(told)
    await anna.click(table.last(), label="Experience: Gang")
    assert [each.experience for each in (await table.warband("Gang")).warriors] == [1, 4, 1]
