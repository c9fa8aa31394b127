"""Each Mordheim game's fight, by the buttons on its live card."""

from rules.ambush import BuyPoints, PlaceBid
from rules.ambush.model import Ambuscade
from rules.chapter import Reveal
from rules.fight import Fight
from rules.fight.attacking import Fought
from rules.raid import Raid
from rules.treasure import Deploy, StartHunt
from rules.turf import Move, Place, Regroup, Reinforce, SetUp, read_map
from tests.support.fights import choir, reavers
from tests.support.table import labels, menu, text
from tests.support.war import GRID


async def muster(table):
    for member, commands in ((table.anna, reavers()), (table.boris, choir())):
        for command in commands:
            await table.do(member, command)


async def attack(table, member, attacker, target, *dice):
    await member.click(table.last(), label="Attack")
    for name in (attacker, target):
        await table.choose(member, "Pick a model", name)
    table.fate.load(*dice)
    await table.press(member, "Charge")
    assert not table.fate.loaded


async def test_a_raid(table):
    anna, boris = table.anna, table.boris
    await muster(table)
    await table.rule("raid.battles_required", 0)
    await table.slash(anna, "raid start", dice="2 3 4 2 2 1", townsfolk=boris)
    posted = len(table.public())
    await attack(table, anna, "Gunther", "Townsman 2", 3, 1, 4, 5)
    assert len(table.public()) == posted and "Captives make 1 slave" in text(table.last())
    await table.press(anna, "End raiders' turn")
    await table.slash(boris, "fight attack", attacker="townsman", target="Hans", dice="4 4 6")
    await table.press(boris, "End turn")
    await table.press(anna, "Search, burn or leave")
    await table.press(anna, "Search next")
    raid = await table.read(lambda draft: draft.get(Raid, 1))
    assert (raid.turn, raid.captures_by, raid.out_of_action) == (2, {1: 1}, {2: 1})
    assert raid.searched == [1] and "Shoot" in labels(table.last())


async def test_a_hunt(table):
    anna, boris = table.anna, table.boris
    await muster(table)
    await table.do(anna, StartHunt(opponent="Choir", counters=True))
    table.fate.load(1, 1)
    await table.do(anna, Deploy(dice="6 5 1 2 6 5"))
    table.fate.load(10)
    await table.slash(anna, "treasure counter")
    await table.press(boris, "Whom does it charge?")
    await table.choose(boris, "Pick a model", "Gunther")
    table.fate.load(1, 1)
    await table.press(boris, "Attack")
    [blow] = (await table.event(Fought)).blows
    assert (blow.by, len(blow.working.dice)) == ("Dire Wolf", 2)
    await table.press(anna, "End turn")
    assert "Turn 1: Choir" in text(table.last())
    await boris.click(table.last(), label="Attack")
    offered = menu(table.card("Pick a model", boris), "Pick a model")["options"]
    assert len(offered) == 3 + 1  # a group, and the wolf


async def test_a_brawl(table):
    anna, boris, gm = table.anna, table.boris, table.gm
    await muster(table)
    await table.do(gm, SetUp(file=read_map(GRID)))
    for name, street in (("Reavers", "Bridge"), ("Choir", "Hill")):
        await table.do(gm, Place(warband=name, street=street))
    await table.do(anna, Regroup(warriors=["Hans", "Warriors"]))
    await table.do(anna, Move(to="Elm", party="Hans"))
    await table.do(boris, Move(to="Elm"))
    table.fate.load(1)
    await table.do(gm, Reveal())
    await table.do(anna, Reinforce())
    await table.slash(anna, "battle start", opponent="Choir")
    await table.slash(anna, "fight status")
    await table.slash(anna, "fight mark", model="Warriors 1", state="out_of_action")
    assert "1 of 4 out · rout tests from 1" in text(table.last())
    table.fate.load(4)
    await table.press(anna, "Turn 2 arrivals: Reavers")
    await attack(table, anna, "Gunther", "Thralls 1", 1, 1)
    assert "1 of 9 out · rout tests from 3" in text(table.last())


async def test_an_ambuscade(table):
    anna, boris = table.anna, table.boris
    await muster(table)
    await table.do(anna, BuyPoints())
    await table.do(anna, PlaceBid(target="Choir"))
    await table.do(table.gm, Reveal())
    await table.slash(anna, "battle start", opponent="Choir")
    await attack(table, anna, "Gunther", "Thralls 1", 3, 1, 4, 5)
    assert "only once half the cache is gone" in text(table.last())
    await table.press(anna, "Half the cache is gone")
    await table.slash(boris, "fight mark", model="Thralls 2", state="out_of_action")
    await table.press(anna, "End turn")
    assert "Rout test" in labels(table.last())
    await table.slash(boris, "ambush cache", half_gone=False)
    assert not (await table.read(lambda draft: draft.get(Ambuscade, 1))).half_gone
    assert len((await table.read(lambda draft: draft.all(Fight)))[0].felled) == 2
