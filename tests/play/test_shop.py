"""The post-battle sequence and the shop, by taps alone."""

from rules.postbattle import PostBattle
from rules.warband import CreateWarband, EditWarrior, warrior_named
from rules.warband.hire import Hire
from tests.support.table import Thumb, text

HEROES = {"Kurt": "Captain", "Otto": "Champion", "Jan": "Youngblood"}


async def reiklanders(table, member, name):
    await table.do(member, CreateWarband(name=name, faction="Reiklanders", gold=731))
    for hero, type in HEROES.items():
        await table.do(member, Hire(type=type, name=hero, equipment="Sword", cost=0))
    await table.do(member, Hire(type="Warrior", name="Lads", count=3, equipment="Axe", cost=0))


async def fought(table):
    """Anna has won. Her Youngblood and his Lads are each one point from an advance."""
    await reiklanders(table, table.anna, "Gang")
    await reiklanders(table, table.boris, "Band")
    await table.do(table.anna, EditWarrior(warrior="Jan", experience=1))
    await table.do(table.boris, EditWarrior(warrior="Lads", experience=1))
    await table.slash(table.anna, "battle start", opponent="Band", scenario="Skirmish")
    await table.slash(table.anna, "battle casualties", out="Lads")
    await table.slash(table.boris, "battle casualties", out="Otto, Lads")
    await table.slash(table.anna, "battle report", winner="Gang")
    await table.press(table.boris, "Confirm")


async def up_to_the_shop(anna):
    await anna.press("Injuries: Gang", 6)
    await anna.press("Experience", 1, 1)
    await anna.fill("Jan: new skill…", skill=["Step Aside"])
    await anna.press("Explore", 1, 2, 3, 4)
    await anna.press("Sell 2 for 55 gc")


async def test_a_whole_sequence_with_all_the_shopping_takes_no_slash_command(table):
    await fought(table)
    before, anna = len(table.public()), Thumb(table, table.anna)
    await up_to_the_shop(anna)

    await anna.press("Shop")
    await anna.press("Roll for veterans", 1, 2)
    await anna.choose("Add one to a group", "Lads")
    await anna.press("Buy")
    await anna.choose("For whom", "Otto")
    await anna.choose("Buy an item", "Helmet")
    await anna.press("Back")
    await anna.press("Rare items")
    await anna.choose("Kind", "Missile weapons")
    await anna.choose("Seek an item", "Elf Bow", 6, 6, 1, 2, 3)
    await anna.press("Buy Elf Bow for 41 gc")
    await anna.press("Hand out")
    await anna.choose("Hand to Kurt", "Elf Bow")
    await anna.choose("Put in the stash", "Sword")
    await anna.press("Back")
    await anna.press("Sell")
    await anna.choose("Sell an item", "Sword")
    await anna.press("Sell it")
    await anna.press("Back")
    await anna.press("Hire")
    await anna.press("Champion 35")
    await anna.press("Hire")
    await anna.press("Shop")
    await anna.press("Finish")

    gang = await table.warband("Gang")
    assert [each.equipment for each in gang.warriors[:2]] == [["Elf Bow"], ["Sword", "Helmet"]]
    assert (warrior_named(gang, "Lads").count, gang.stash) == (4, [])
    assert gang.warriors[-1].type == "Champion"
    gold = 731 + 55 - (25 + 5 + 2) - 10 - (35 + 6) + 5 - 35
    assert (await table.purse("Gang")).gold == gold
    assert len(await table.read(lambda draft: draft.all(PostBattle))) == 1  # the other warband's
    assert len(table.public()) - before == 3  # the sequence, the shopping, the end
    assert not any(str(gold) in text(each) or "786" in text(each) for each in table.public())
