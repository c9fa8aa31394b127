from rules.battle import Battle
from rules.treasure import Hunt
from rules.treasure.rewards import CounterTurned, Rewarded
from rules.treasure.tables import Face
from rules.treasure.turns import Faltered
from tests.support.table import labels, text


async def gather(table):
    for member, name in [(table.anna, "Gang"), (table.boris, "Rats"), (table.clara, "Choir")]:
        await table.found(member, name, gold=0)
    await table.slash(table.anna, "treasure start", opponent="rats")


async def hunt(table):
    return await table.read(lambda draft: draft.get(Hunt, 1))


async def falter(table, member, how):
    await table.press(member, "Wiped out or routing")
    asked = await table.press(member, how)
    go_ahead, cancel = labels(asked.response)
    assert cancel == "Cancel"
    await table.press(member, go_ahead)


async def test_three_warbands_play_for_hidden_treasure_with_buttons(table):
    anna, boris, clara = table.anna, table.boris, table.clara
    await gather(table)
    await table.press(clara, "Join")
    await table.press(clara, "My groups")
    form = await table.press(clara, "Change")
    illegal = clara.submit_modal(form, {"split": "Captain + Hero 2\nLads x2\nLads x2"})
    assert "more than one Hero" in await table.refused(illegal)
    form = await table.press(clara, "Change")
    await clara.submit_modal(form, {"split": "Captain + Lads\nHero 2 + Lads\nLads x2"})

    table.fate.load(6, 5, 4, 1, 1, 1, 3, 1, 6, 6, 5, 4)
    await table.press(anna, "Deploy")
    choir = (await hunt(table)).hunter(3)
    assert [(each.members, each.zone) for each in choir.groups if each.zone] == [([1, 3], 6)]
    deployed = table.card("End turn")
    assert (await deployed.attachments[0].read()).startswith(b"\x89PNG")
    [thread] = table.channel.threads
    assert table.card("End turn", channel=thread).attachments
    set_up, _ = thread.history()
    assert set_up.embeds[0].title == "The first groups arrive"
    out_of_turn = await table.press(boris, "Wiped out or routing")
    assert labels(out_of_turn.response) == ["Nothing left on the table"]
    assert "turn of Gang" in await table.refused(table.press(boris, "End turn"))
    await table.press(anna, "End turn")
    await table.restart()
    await falter(table, clara, "Nothing left on the table")
    choice = table.card("Send a group")
    assert labels(choice) == ["Send a group", "Rout", "Log"]
    assert "player of Choir" in await table.refused(anna.click(choice, label="Rout"))
    await table.press(clara, "Send a group")
    await falter(table, boris, "Rout")
    assert len((await hunt(table)).hunter(3).reserves) == len(choir.reserves) - 1
    await falter(table, clara, "Rout")

    table.fate.load(2, 2, 2, 2, 2, 4, 3, 1, 1, 1, 1, 1, 1)
    await table.press(anna, "Confirm")
    assert (await table.event(Rewarded)).name == "Gang"
    assert ((await table.purse("Gang")).gold, (await table.warband("Gang")).wyrdstone) == (50, 3)
    assert labels(table.card("My casualties"))[:2] == ["My casualties", "Experience: Gang"]


async def test_two_warbands_play_for_counters(table):
    anna, boris = table.anna, table.boris
    await gather(table)
    await table.press(anna, "Use counters")
    assert (await hunt(table)).with_counters
    table.fate.load(1, 1)
    await table.slash(boris, "treasure deploy", dice="6 1 1 5 6 1")
    table.fate.load(3, 4)
    form = await table.press(anna, "Turn a counter")
    await anna.submit_modal(form, {"number": ["4"], "hero": ["Captain"]})
    gems = await table.event(CounterTurned)
    assert (gems.counter.number, gems.counter.face, gems.hero) == (4, Face.GEMS, "Captain")
    await table.slash(anna, "treasure turn")
    assert "been turned" in await table.refused(table.slash(boris, "treasure counter", number=4))
    table.fate.load(9)
    wolf = await table.slash(boris, "treasure counter", number=5)
    assert (await table.event(CounterTurned)).counter.face is Face.DIRE_WOLF
    assert "gm controls it" in text(wolf)
    await table.slash(table.clara, "treasure status")
    assert "End turn" in labels(table.last(table.clara)) and table.last(table.clara).flags.ephemeral
    assert "Rats" in text(await table.press(table.gm, "Wiped out or routing"))
    await table.slash(boris, "treasure rout")
    assert not (await table.event(Faltered)).goes_on
    await table.press(anna, "Confirm")

    assert (await table.purse("Gang")).gold == 20
    await table.slash(anna, "postbattle experience")
    # Surviving, leading the winners, and the counter.
    assert (await table.warband("Gang")).warriors[0].experience == 3


async def test_a_forfeit_in_mid_game_pays(table):
    await gather(table)
    await table.slash(table.anna, "treasure deploy")
    await table.slash(table.gm, "battle forfeit", winner="Gang")
    assert (await table.read(lambda draft: draft.get(Battle, 1))).forfeited
    assert (await table.event(Rewarded)).name == "Gang" and (await table.purse("Gang")).gold
