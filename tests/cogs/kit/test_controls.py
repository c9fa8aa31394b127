import gc

from discord import ui


def views():
    gc.collect()
    return sum(type(each) in (ui.View, ui.Modal) for each in gc.get_objects())


async def test_nothing_is_kept_for_buttons_and_forms_once_they_are_sent(table):
    await table.found(table.anna, "Gang", gold=100)
    await table.rule("raid.battles_required", 0)
    before = views()

    raid = await table.slash(table.anna, "raid start")
    form = await table.slash(table.boris, "warband paste")

    assert raid.response.components and form.modal
    assert views() <= before
