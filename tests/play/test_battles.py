from rules.battle import Battle
from rules.warband import Kind, Recruit
from tests.support.table import labels, pick, text


async def two_warbands(table):
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Rats")


async def battle(table, id=1):
    return await table.read(lambda draft: draft.get(Battle, id))


async def result(table, id=1):
    found = await battle(table, id)
    return found.status, found.winners


async def test_a_report_and_a_confirmation_are_enough_for_a_battle_to_count(table):
    await two_warbands(table)
    started = await table.slash(table.anna, "battle start", opponent="rats", dice="3 4")
    assert not started.response.ephemeral and (await battle(table)).scenario == "Skirmish"
    assert [thread.name for thread in table.channel.threads] == ["Skirmish: Gang v Rats"]

    await table.slash(table.anna, "battle report", winner="GANG")
    report = table.card("Confirm")
    assert await result(table) == ("reported", [1])
    assert "own side's report" in await table.refused(table.press(table.anna, "Confirm"))

    await table.restart()
    await table.boris.click(report, label="Confirm")
    assert await result(table) == ("confirmed", [1])
    assert "is over" in await table.refused(table.boris.click(report, label="Confirm"))
    assert (await table.warband("Gang")).battles_since_raid == 1
    assert "No battle" in text(await table.slash(table.anna, "battle status"))


async def test_a_game_by_buttons_with_a_late_form(table):
    await two_warbands(table)
    anna, boris = table.anna, table.boris
    await table.slash(anna, "battle start", opponent="Rats", dice="6 6 5 2")
    table.fate.load(5, 2)
    await table.choose(anna, "Pick the scenario", "Breakthrough")
    await table.press(anna, "Attack")
    begun = await battle(table)
    assert (begun.scenario, begun.side(1).role) == ("Breakthrough", "attacker")
    await table.press(boris, "Gang won")
    await table.press(anna, "Dispute")
    assert "Only a GM" in await table.refused(table.press(anna, "GM: Draw"))
    await table.press(table.gm, "GM: Rats won")
    assert await result(table) == ("confirmed", [2])

    form = await table.press(boris, "My casualties")
    answers = {"fallen.0": ["3.2", "3.4"], "took_out": "Captain: Hero 2\nHero 2:"}
    await boris.submit_modal(form, answers | {"objectives": "Captain"})
    account = (await battle(table)).side(2).account
    assert account.out_of_action == {3: 2}
    assert [(each.hero, each.victim) for each in account.takedowns] == [(1, 2)]
    assert [(each.objective, each.warrior) for each in account.claims] == [("Got through", 1)]
    table.fate.load(1, 5)
    await table.press(boris, "Injuries: Rats")
    rats = await table.warband("Rats")
    assert rats.models == 5


async def test_the_form_takes_sixty_models(table):
    await table.found(table.anna, "Horde", heroes=6, henchmen=0)
    for number in range(54):
        await table.do(table.anna, Recruit(name=f"Goblin {number}", kind=Kind.HENCHMEN))
    await table.found(table.boris, "Rats", henchmen=58)
    await table.slash(table.anna, "battle start", opponent="Rats", scenario="Our own idea")

    for member, fallen in (
        (table.anna, ["1.1", "30.1", "60.1"]),
        (table.boris, ["1.1", "3.30", "3.58"]),
    ):
        form = await table.slash(member, "battle casualties")
        answers = {
            f"fallen.{start}": [model] for start, model in zip((0, 25, 50), fallen, strict=True)
        }
        await member.submit_modal(form, answers | {"experience": "Hero 2 +1, wyrdstone 3"})
    horde, rats = (await battle(table)).sides
    for side in (horde, rats):
        assert (side.account.experience, side.account.wyrdstone) == ({2: 1}, 3)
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
    assert await result(table) == ("disputed", [1, 3])
    shown = await pick(table.clara, listing.response, "Show a battle", "2: Our Own Idea")
    assert "Dwarfs won" in labels(shown.response)
    [choice] = await table.gm.autocomplete(table.channel, "battle settle", "battle", "brawl")
    await table.slash(table.gm, "battle settle", winner="draw", battle=choice["value"])
    assert await result(table) == ("confirmed", [])
    await table.slash(table.gm, "battle forfeit", winner="Orcs")
    assert await result(table, 2) == ("confirmed", [3]) and (await battle(table, 2)).forfeited


async def test_a_scenario_that_a_family_runs_is_handed_to_it(table):
    await two_warbands(table)
    await table.slash(table.anna, "battle start", opponent="Rats", scenario="discovered treasure")
    hunt = await battle(table)
    assert (hunt.family, hunt.status) == ("treasure", "playing")


async def test_kills_are_picked_from_menus_and_the_status_asks_for_the_form(table):
    await two_warbands(table)
    anna = table.anna
    await table.slash(anna, "battle start", opponent="Rats", scenario="Skirmish")
    await table.slash(table.gm, "battle settle", winner="Rats")
    status = (await table.slash(anna, "campaign status")).response
    assert labels(status)[:2] == ["Casualties, battle 1", "Experience"]
    await anna.submit_modal(await anna.click(status, label="Casualties, battle 1"), {})
    form = await table.choose(anna, "Pick a hero", "Hero 2")
    await anna.submit_modal(form, {"victims.0": ["2/1.1", "2/3.1", "2/3.2"]})
    takedowns = (await battle(table)).side(1).account.takedowns
    assert [(each.hero, each.victim) for each in takedowns] == [(2, 1), (2, 3), (2, 3)]
    await table.press(anna, "Experience: Gang")
    assert [each.experience for each in (await table.warband("Gang")).warriors] == [1, 4, 1]
