"""The post-battle sequence of two seasoned warbands: its messages, its taps and its live card."""

from rules.postbattle import PostBattle
from rules.postbattle.clerk import Pending
from rules.warband import CreateWarband, EditWarrior, warrior_named
from rules.warband.hire import Hire
from tests.support.aftermath import setting
from tests.support.table import Thumb, labels, text

# Fourteen models after a few games: name, type, models, experience.
ROSTER = [
    ("Kurt", "Captain", 1, 22),
    ("Otto", "Champion", 1, 9),
    ("Max", "Champion", 1, 10),
    ("Jan", "Youngblood", 1, 1),
    ("Tim", "Youngblood", 1, 2),
    ("Lads", "Warrior", 4, 1),
    ("Bows", "Marksman", 3, 3),
    ("Blades", "Swordsman", 2, 4),
]


async def fought(table):
    """Anna has won, with three out of action to his four. Nine advances are due."""
    for member, warband in ((table.anna, "Gang"), (table.boris, "Band")):
        await table.do(member, CreateWarband(name=warband, faction="Reiklanders", gold=100))
        for name, type, count, experience in ROSTER:
            await table.do(member, Hire(type=type, name=name, count=count, cost=0))
            await table.arrange(setting(warband, name, experience=experience))
    await table.slash(table.anna, "battle start", opponent="Band", scenario="Skirmish")
    await table.slash(table.anna, "battle casualties", out="Tim, Lads, Lads")
    await table.slash(table.boris, "battle casualties", out="Otto, Jan, Lads, Bows")
    await table.slash(table.anna, "battle report", winner="Gang")
    await table.press(table.boris, "Confirm")


async def annas_advances(anna):
    await anna.press("Injuries: Gang", 4, 4, 1, 6)
    await anna.press("Experience", 1, 2, 3, 4, 5, 6, 1, 1, 3, 3)


async def test_two_seasoned_warbands_need_two_messages_each_and_thirty_taps_at_most(table):
    await fought(table)
    before = len(table.public())
    anna, boris = Thumb(table, table.anna), Thumb(table, table.boris)

    await annas_advances(anna)
    await boris.press("Injuries: Band", 2, 2, 4, 5, 2, 5)  # they play side by side
    await anna.fill("Kurt: new skill…", skill=["Step Aside"])
    await anna.press("Max: +1 WS")
    await anna.fill("Jan: new skill…", skill=["Dodge"])
    await anna.press("Blades: +1 WS")
    await anna.press("Explore", 1, 2, 3, 5, 5)
    await anna.press("Sell 3 for 55 gc")
    await anna.press("Finish")
    await boris.press("Experience", 5, 5, 3, 4, 2, 3, 3, 4)
    await boris.fill("Max: new skill…", skill=["Strike to Injure"])
    await boris.press("Jan: +1 BS")
    await boris.press("Blades: +1 BS")
    await boris.press("Explore", 1, 2, 4)
    await boris.press("Sell 2 for 40 gc")
    await boris.press("Finish")

    assert not await table.read(lambda draft: draft.all(PostBattle) + draft.all(Pending))
    assert warrior_named(await table.warband("Band"), "Max").skills == ["Strike to Injure"]
    assert len(table.public()) - before <= 2 * 2
    assert anna.taps + boris.taps <= 30


async def test_undoing_an_earlier_answer_brings_its_question_back_to_the_card(table):
    await fought(table)
    anna = Thumb(table, table.anna)
    await annas_advances(anna)
    await anna.fill("Kurt: new skill…", skill=["Step Aside"])
    number = int(text(table.card("Log")).rpartition("#")[2])
    await anna.press("Max: +1 WS")
    card = table.card("Explore")
    await table.slash(table.gm, "gm undo", action=number)
    [card] = [each for each in table.public() if each.id == card.id]
    assert "Kurt: new skill…" in labels(card) and "Max: +1 BS" not in labels(card)


async def unhurt(table):
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Band")
    await table.slash(table.anna, "battle start", opponent="Band", scenario="Skirmish")
    await table.boris.submit_modal(await table.press(table.boris, "My casualties"), {})
    await table.slash(table.anna, "battle report", winner="Gang")
    await table.press(table.boris, "Confirm")


async def test_experience_without_dice_takes_no_tap_when_nobody_was_hurt(table):
    await unhurt(table)
    assert "Experience: Band" not in labels(table.last())
    form = await table.press(table.boris, "Extra dice: Band…")
    await table.boris.submit_modal(form, {"extra": "1", "dice": "1 2 3"})
    band = await table.warband("Band")
    assert [each.experience for each in band.warriors] == [1, 1, 1] and band.wyrdstone == 2


async def test_a_question_from_before_the_game_is_answered_on_its_live_card(table):
    await unhurt(table)
    await table.do(table.anna, EditWarrior(warrior="Hero 2", experience=2))
    await table.slash(table.anna, "postbattle injuries")
    before = len(table.public())
    await table.press(table.anna, "Hero 2: roll the advance")
    assert len(table.public()) == before and "Hero 2: advance" in text(table.last())
