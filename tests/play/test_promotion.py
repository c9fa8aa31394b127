from rules.postbattle.clerk import Pending
from rules.warband import CreateWarband, Kind
from rules.warband.hire import Hire
from tests.support.aftermath import after_game, setting


async def test_a_promotion_is_one_form_with_the_name_filled_in(table):
    anna = table.anna
    await table.do(anna, CreateWarband(name="Gang", faction="Reiklanders", gold=500))
    await table.do(anna, Hire(type="Captain", name="Kurt"))
    await table.do(anna, Hire(type="Warrior", name="Men", count=1))
    await table.arrange(setting("Gang", "Men", experience=1))
    await table.arrange(after_game())
    await table.slash(anna, "postbattle experience", dice="6 6")

    form = await table.press(anna, "Men: promote one…")
    name, lists = (each["component"] for each in form.modal["components"])
    answers = {name["custom_id"]: name["value"], lists["custom_id"]: ["Speed"]}
    assert "It takes 2" in await table.refused(anna.submit_modal(form, answers))
    form = await table.press(anna, "Men: promote one…")
    table.fate.load(3, 3, 1)  # +1 S
    await anna.submit_modal(form, answers | {lists["custom_id"]: ["Speed", "Strength"]})

    hero = (await table.warband("Gang")).warriors[-1]
    assert (hero.name, hero.kind) == (name["value"], Kind.HERO)
    assert set(hero.skill_lists) == {"Speed", "Strength"}
    assert await table.read(lambda draft: draft.all(Pending)) == []
