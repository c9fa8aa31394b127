from cogs.lookup.cards import answer
from rules.catalogue import Item, Lists, Maximums, published_lists
from tests.support.table import pick, text


async def test_lookup_needs_no_campaign_and_works_by_dm(bare_table):
    table, anna = bare_table, bare_table.anna
    [first, *_] = await anna.autocomplete(table.channel, "lookup", "name", "halbard")
    assert (first["name"], first["value"]) == ("Halberd · item", "Halberd")
    cloak = await table.slash(anna, "lookup", name="elven cloaks")
    assert cloak.response.ephemeral and "**100 gc + D6x10** · rare 12" in text(cloak)
    ogre = text(await anna.user.slash("lookup", name="ogre bodyguard"))
    assert "Hire **80 gc** · upkeep **30 gc** · rating **25**" in ogre
    assert "not Skaven" in ogre and "BSData/mordheim" in ogre

    missed = await table.slash(anna, "lookup", name="Marienbrg")
    assert "Did you mean Marienburg Mercenaries" in text(missed)
    warband = await pick(anna, missed.response, "Look up", "Marienburg Mercenaries")
    assert "**600 gc**" in text(warband)
    champion = await pick(anna, warband.response, "Look up", "Champion (Marienburg Mercenaries)")
    assert "**35 gc** · hero · starts with 8 XP" in text(champion)
    assert "not in the lists" in text(await table.slash(anna, "lookup", name="zzzz"))


async def test_your_own_list_comes_first(table):
    await table.found(table.anna, "Gang", faction="Reikland")
    mine = await table.slash(table.anna, "lookup", name="captain", public=True)
    assert "Reikland Mercenaries may have 1" in text(mine) and not mine.response.ephemeral
    assert "Which one" in text(await table.slash(table.boris, "lookup", name="champion"))


async def test_every_entry_has_a_card_under_its_full_name():
    lists = published_lists()
    for entry in lists.entries:
        if not isinstance(entry, Maximums):
            assert entry.name in [card.title for card in answer(lists, None, entry.full_name)]
    sword = lists.require(Item, "Sword")
    [card] = answer(Lists([], over=lists, banned=[sword]), None, "swords")
    assert "Banned" in card.lines[0]
