"""An ordinary battle on the real bot, by buttons alone, from its start to the injuries."""

from rules.battle import Battle
from rules.fight import scene_of
from rules.postbattle import PostBattle
from rules.warband import EditWarrior
from tests.support.fights import choir, reavers
from tests.support.table import labels, text

MOST_ACTIONS = 50
SHOT_DOWN, SHOT_STUNNED, SHOT_OUT, MISS = (6, 5, 1), (6, 5, 3), (6, 5, 5), (1,)


async def begin(table):
    for member, commands in ((table.anna, reavers()), (table.boris, choir())):
        for command in commands:
            await table.do(member, command)
    await table.slash(table.anna, "battle start", opponent="Choir", scenario="Skirmish")


async def scene(table):
    return await table.read(lambda draft: scene_of(draft, "battle:1"))


async def test_an_ordinary_battle_needs_no_look_up_and_nothing_retyped(table):
    anna, boris = table.anna, table.boris
    await begin(table)
    first = await table.read(lambda draft: draft.number - 1)

    async def tap(member, label, *dice):
        table.fate.load(*dice)
        await table.press(member, label)

    async def aim(member, how, who, whom, way, *dice):
        """Four taps."""
        await table.press(member, how)
        await table.choose(member, "Pick a model", who)
        await table.choose(member, "Pick a model", whom)
        await tap(member, way, *dice)

    # Turn 1: the lines close.
    volley = (*MISS, *SHOT_STUNNED)
    await aim(anna, "Shoot", "All Marksmen (3)", "Brethren 1", "Long range", *volley)
    await tap(anna, "Next target")
    await table.choose(anna, "Pick a model", "Thralls 1")
    await tap(anna, "Long range", *MISS)
    await tap(anna, "End turn")
    await aim(boris, "Shoot", "Brethren 2", "Warriors 1", "Moved", *SHOT_DOWN)
    await aim(boris, "Shoot", "Brethren 3", "Hans", "Cover", *MISS)
    await tap(boris, "End turn")

    # Turn 2: the charges.
    await aim(anna, "Shoot", "Marksmen 1", "Brethren 2", "Clear shot", *SHOT_OUT)
    await aim(anna, "Shoot", "Marksmen 2", "Brethren 3", "Cover", *MISS)
    await aim(anna, "Attack", "Gunther", "Magister", "Charge, both fight", 1, 2, 2, 1)
    await aim(anna, "Attack", "Hans", "Pike", "Charge, both fight", 2, 5, 4, 2, 5, 2, 3)
    await aim(anna, "Attack", "Odo", "Ulf", "Charge", 1, 2)
    await tap(boris, "Strike back", 5, 1, 4, 1)
    assert "Ulf knocks Odo down" in text(table.card("End turn"))
    await tap(anna, "End turn")
    await aim(boris, "Attack", "Thralls 1", "Warriors 2", "Charge, both fight", 2, 1, 3)
    table.fate.load(4)
    await table.choose(boris, "Fight one combat", "Ulf v Odo")
    table.fate.load(6, 1, 1, 1, 2, 2)
    await table.choose(boris, "Fight one combat", "Gunther v Magister")
    await tap(boris, "End turn")

    # Turn 3: the Choir waver, and hold.
    await aim(anna, "Attack", "Hans", "Pike · knocked down", "Attack", 4, 1)
    await tap(anna, "Fight on (2)", *(5, 2, 2, 1, 1), *(6, 1, 6, 1, 4, 2))
    await tap(anna, "End turn")
    assert labels(table.last())[0] == "Rout test" and boris.mention in table.last().content
    await tap(boris, "Rout test", 3, 4)
    await aim(boris, "Shoot", "Brethren 1", "Marksmen 3", "Clear shot", *SHOT_OUT)
    await tap(boris, "End turn")

    # Turn 4: their leader is finished, and they run.
    await aim(anna, "Attack", "Gunther", "Magister · knocked down", "Attack", 4, 1)
    await tap(anna, "End turn")
    await tap(boris, "Rout test", 4, 4)
    await tap(anna, "Confirm")

    assert (await table.read(lambda draft: draft.get(Battle, 1))).winners == [1]
    won, lost = (each.aftermath for each in await table.read(lambda draft: draft.all(PostBattle)))
    assert (won.out_of_action, won.experience) == ({3: 1, 4: 1}, {1: 1, 2: 1})
    assert (lost.out_of_action, lost.experience) == ({1: 1, 3: 1, 4: 1}, {2: 1})
    assert "My casualties" not in labels(table.last())
    assert await table.read(lambda draft: draft.number) - first <= MOST_ACTIONS


async def test_by_slash_with_private_odds_and_a_take_back(table):
    anna, boris = table.anna, table.boris
    await begin(table)
    order = {"attacker": "hans", "target": "thralls 2", "weapon": "flail", "charging": True}

    odds = await table.slash(anna, "fight odds", **order)
    assert odds.response.ephemeral and "No harm **58.3%**" in text(odds)
    blow = await table.slash(anna, "fight attack", **order, dice="4 2 5")
    assert "Hans puts Thralls 2 out of action" in text(blow) and not blow.response.ephemeral
    await table.slash(anna, "fight mark", model="Odo", state="stunned")
    await table.slash(anna, "fight undo")
    await table.press(boris, "Agree")

    assert (await scene(table)).fight.states == {"2.5.2": "out_of_action"}
    assert "Out of action: Thralls 2" in text(await table.slash(boris, "fight status"))


async def test_a_spells_damage_by_buttons(table):
    anna = table.anna
    await begin(table)
    await table.do(anna, EditWarrior(warrior="Odo", skills="Fires of U'Zhul"))
    await table.slash(anna, "fight cast", model="Odo", dice="6 6")
    await table.press(anna, "Roll its damage")
    form = await table.choose(anna, "Who is hit?", "Ulf")
    table.fate.load(2, 3, 2, 5)  # two hits; S4 wounds on 3+
    await anna.submit_modal(form, {"strength": "4", "hits": "D3", "no_save": ["true"]})

    [felling] = (await scene(table)).fight.felled.values()
    assert (felling.victor, felling.victim) == ("Odo", "Ulf")
