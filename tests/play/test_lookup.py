from cogs.kit.height import SCREEN
from cogs.kit.layout import lay_out
from cogs.kit.text import Voice
from cogs.lookup.cards import answer
from rules.catalogue import Item, Lists, Maximums, WarbandList, WarriorType, published_lists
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


async def test_a_menu_stays_in_the_campaign_that_was_named(table):
    await table.rule("campaign.currency", "ducats")
    other = table.guild.create_text_channel("other")
    await table.gm.slash(other, "campaign create", name="Other")
    shown = await table.anna.slash(other, "lookup", name="Reikland", campaign="Cometfall")
    picked = await pick(table.anna, shown.response, "Look up", "Champion (Reikland Mercenaries)")
    assert "35 ducats" in text(picked)


def test_a_short_form_is_offered_beside_its_namesake_and_a_material_is_read():
    [ogre] = answer(published_lists(), None, "ogre")
    assert "Ogre Bodyguard" in [each.label for each in ogre.controls[0].choices]
    cards = answer(published_lists(), None, "gromril sword")
    assert [card.title for card in cards] == ["Gromril Weapon", "Sword"]


async def test_the_longest_cards_come_a_screenful_at_a_time():
    lists = published_lists()
    names = [each.full_name for kind in (WarbandList, WarriorType) for each in lists.all(kind)]
    answers = [answer(lists, None, name) for name in [*names, "Light Armour", "Dagger"]]
    for cards in sorted(answers, key=lambda cards: len(str(cards)))[-20:]:
        messages = await lay_out(cards, Voice({}))
        assert max(each.height for each in messages) <= SCREEN, cards[0].title
