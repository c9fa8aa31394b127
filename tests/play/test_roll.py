import re

from discord import AppCommandType

from tests.support.limits import command_length
from tests.support.table import text


async def test_a_roll_is_public_unless_asked_and_needs_no_campaign(bare_table):
    table = bare_table
    shown = await table.slash(
        table.anna, "roll", expression="8d6>=4 volley", dice="1 2 3 4 5 6 6 6"
    )
    hidden = await table.slash(table.anna, "roll", expression="d66", private=True)
    assert not shown.response.ephemeral and "volley\n8d6>=4 = **5 successes**" in text(shown)
    assert hidden.response.ephemeral and re.search(r"\*\*[1-6][1-6]\*\*", text(hidden))


async def test_a_roll_says_which_reading_it_took_and_keeps_several_apart(bare_table):
    table = bare_table
    test = text(await table.slash(table.anna, "roll", expression="2d6<=7", dice="3 4"))
    three = text(await table.slash(table.anna, "roll", expression="d2 2d4 d6", dice="2 3 4 5"))
    assert "**7, passed**" in test and "Leadership test" in test
    assert "**2** · **7** · **5**" in three


async def test_the_house_rule_against_typed_dice_holds_for_roll(table):
    await table.rule("dice.typed", "off")
    assert "dice.typed" in text(await table.slash(table.anna, "roll", expression="d6", dice="6"))


async def test_the_command_tree_fits_discords_limits(bare_table):
    tree = bare_table.bot.tree
    assert 0 < len(tree.get_commands()) <= 100
    for command in tree.get_commands(type=AppCommandType.chat_input):
        assert command_length(command.to_dict(tree)) <= 8000, command.name


async def test_a_players_public_roll_is_in_the_log_and_undo_steps_over_it(table):
    await table.found(table.anna, "Gang")
    await table.rule("campaign.currency", "crops")
    table.fate.load(6, 5)
    shown = await table.slash(table.anna, "roll", expression="2d6+1 climb")
    assert not shown.response.ephemeral and "climb\n2d6+1 = **12**" in text(shown)
    await table.slash(table.anna, "roll", expression="d6 quiet", private=True)
    await table.slash(table.boris, "roll", expression="d6 onlooker")
    log = text(await table.slash(table.gm, "campaign log"))
    assert "climb" in log and "quiet" not in log and "onlooker" not in log
    assert "crops" in text(await table.slash(table.gm, "gm undo"))
