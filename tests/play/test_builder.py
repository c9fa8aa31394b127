"""Building a warband through the real bot, on a phone's budget of taps."""

from tests.support.table import text

OPEN_AND_PICK = 2


async def test_six_equipped_entries_take_at_most_40_taps_and_one_typed_name(table):
    anna, taps = table.anna, 0

    async def press(*labels):
        nonlocal taps
        for label in labels:
            taps += 1
            await table.press(anna, label)

    async def choose(menu, choice):
        nonlocal taps
        taps += OPEN_AND_PICK
        return await table.choose(anna, menu, choice)

    before = len(table.public())
    await table.slash(anna, "warband build")
    form = await choose("… Witch Hunters", "Reikland Mercenaries")
    await anna.submit_modal(form, {"name": "Gang", "faction": "Reikland Mercenaries"})
    taps += 2  # sending the command, and the form
    await press("Build it")
    await press("Mercenary Captain 60", "Sword 10", "Light Armour 20")
    await choose("All equipment", "Pistol")
    await press("Hire")
    await press("Champion 35", "Sword 10", "Shield 5", "Hire")
    await press("Champion 35", "Axe 5", "Shield 5", "Hire")
    await press("Youngblood 15", "Club 3", "Hire")
    await press("Warrior 25", "Club 3", "Shield 5", "One more", "One more", "Hire")
    await press("Marksman 25", "Bow 10", "One more", "Hire")

    assert taps <= 40
    warband = await table.warband("Gang")
    left = 500 - 105 - 50 - 45 - 18 - 3 * 33 - 2 * 35
    assert (len(warband.warriors), warband.models) == (6, 9)
    assert (await table.purse("Gang")).gold == left
    [page] = [each for each in table.channel.history(viewer=anna) if each.flags.ephemeral]
    assert f"{left} gc" in text(page) and "Nothing breaks the list" in text(page)
    _founded, roster = table.public()[before:]
    assert "9 models" in text(roster) and f"{left} gc" not in text(roster)
    assert "Nothing breaks the list" in text(await table.slash(anna, "warband check"))


async def test_equipment_is_completed_item_by_item_from_his_own_list_first(table):
    await table.found(table.anna, "Gang", faction="Reikland")
    found = await table.anna.autocomplete(
        table.channel, "warband hire", "equipment", "dagger,bow", type="Marksman"
    )
    names = [each["value"] for each in found]
    assert names[0] == "dagger, Bow" and "dagger, Long Bow" in names
