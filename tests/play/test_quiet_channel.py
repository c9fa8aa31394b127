"""How many messages and taps whole games take. A pick from a menu is two taps: open and choose."""

import discord

from rules.battle import Battle
from rules.chapter.closing import ChapterOpened
from rules.mission import Mission
from rules.mission.combat import CombatSettled
from rules.postbattle import PostBattle
from tests.support.mission import HOLD, set_up
from tests.support.table import controls, labels

ACTIONS = [(3, 2), (2, 3), (4, 1), (1, 4), (3, 2), (2, 3), (3, 2)]  # an average D4
HOLDS = ["right", "left", "centre"] * 3


def without_threads(table):
    """As on the local table, everything is then in the one channel."""
    denied = discord.PermissionOverwrite(create_public_threads=False)
    table.channel = table.guild.create_text_channel(
        "games", overwrites={table.guild.default_role: denied}
    )


async def give_an_order(table, player):
    """Send a scout to a marker; otherwise shoot, or else support or move."""
    card = table.card("In words")
    orders = [(menu, option) for menu in controls(card) for option in menu.get("options", ())]
    menu, option = next(
        (menu, option)
        for wish in ("Rider 1 → left middle", "shoots", "Rider 2 → left", "supports", "Command →")
        for menu, option in orders
        if wish in option["label"]
    )
    await player.select(card, [option["value"]], custom_id=menu["custom_id"])


async def test_a_scout_mission_of_seven_turns(bare_table):
    table = bare_table
    without_threads(table)
    await table.create_campaign()
    await table.rule("mission.turns", 7)
    anna, boris, before = table.anna, table.boris, len(table.public())
    await table.slash(anna, "mission start", mission="Scout", opponent=boris, **set_up("Scout"))
    taps = 1

    async def press(player, label):
        nonlocal taps
        taps += 1
        await table.press(player, label)

    ender, label = anna, "Begin the battle"
    for actions, holds in zip(ACTIONS, HOLDS, strict=False):
        table.fate.load(actions[0], HOLD[holds], actions[1], HOLD[holds])
        for player, count in zip((anna, boris), actions, strict=True):
            await press(ender, label)
            for _ in range(max(count - 1, 1)):  # the commander is left one
                table.fate.load(1, 6)  # a shot misses, so that the game goes its full length
                await give_an_order(table, player)
                taps += 2
                if "Always roll" in labels(table.last()):
                    await press(player, "Always roll")
                table.fate.loaded.clear()
            ender, label = player, "End turn"
    await press(ender, label)

    mission = await table.read(lambda draft: draft.get(Mission, 1))
    assert mission.is_over() and mission.turn == 7 and len(await table.events(CombatSettled)) >= 8
    assert len(table.public()) - before <= 18 and taps <= 70


async def test_a_chapter_of_four_warbands_and_two_battles(bare_table):
    table = bare_table
    without_threads(table)
    await table.create_campaign()
    players = {"Gang": table.anna, "Rats": table.boris, "Choir": table.clara}
    players["Orcs"] = table.join("dora")
    for name, player in players.items():
        await table.found(player, name, heroes=4)
    before = len(table.public())

    await table.slash(table.gm, "chapter offer", scenarios="Skirmish")
    for player in players.values():
        await table.press(player, "My orders")
        await table.press(player, "Ready")
    await table.slash(table.gm, "chapter reveal")
    for battle in await table.read(lambda draft: draft.all(Battle)):
        winner, loser = (side.name for side in battle.sides)
        await table.press(players[winner], f"Start battle {battle.id}")
        await table.press(players[winner], f"{winner} won")
        for name in (winner, loser):
            form = await table.press(players[name], "My casualties")
            await players[name].submit_modal(form, {"fallen.0": ["5.1"]})
        await table.press(players[loser], "Confirm")
        for name in (winner, loser):
            await play_the_steps(table, players[name], name)
    assert not await table.read(lambda draft: draft.all(PostBattle))
    await table.slash(table.gm, "chapter close")

    assert (await table.event(ChapterOpened)).agenda.chapter == 2
    assert len(table.public()) - before <= 40


async def play_the_steps(table, player, name):
    """Press the main button of the warband's card until its sequence is over."""
    await table.press(player, f"Injuries: {name}")
    id = (await table.warband(name)).id
    for _ in range(20):
        sequences = await table.read(lambda draft: draft.all(PostBattle))
        if id not in [each.warband for each in sequences]:
            return
        card = table.last()
        main = [each["label"] for each in controls(card) if each.get("style") == 1]
        await player.click(card, label="Finish" if "Finish" in labels(card) else main[0])
