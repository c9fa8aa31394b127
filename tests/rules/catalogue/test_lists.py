"""The shipped lists hang together, and names are recognised as people type them."""

import pytest

from rules.catalogue import (
    HiredSword,
    Item,
    Lists,
    Maximums,
    Skill,
    Spell,
    WarbandList,
    WarriorType,
    published_lists,
)
from rules.core import Refusal

LISTS = published_lists()


def faction(name):
    return LISTS.require(WarbandList, name) if name else None


def test_every_row_is_loaded():
    kinds = (WarbandList, WarriorType, Item, HiredSword, Spell, Maximums)
    assert [len(LISTS.all(kind)) for kind in kinds] == [49, 321, 297, 70, 188, 30]
    assert sum(len(skill.lists) for skill in LISTS.all(Skill)) == 200
    assert all(entry.sources for entry in LISTS.entries)


def test_entries_refer_only_to_what_is_there():
    items = {item.name for item in LISTS.all(Item)}
    races = {"", *(race.name for race in LISTS.all(Maximums))}
    for each in (*LISTS.all(WarriorType), *LISTS.all(HiredSword)):
        assert each.race in races
        assert all(LISTS.skills_on([name]) for name in each.skill_lists)
        assert all(map(LISTS.spells_of, each.magic))
    for warband in LISTS.all(WarbandList):
        assert {listing.item for listing in warband.equipment} <= items
        for each in LISTS.own(WarriorType, warband):
            assert set(each.equipment_lists) <= {listing.list for listing in warband.equipment}
    assert {item for sword in LISTS.all(HiredSword) for item in sword.equipment} <= items


def test_every_entry_answers_to_its_names():
    for entry in LISTS.entries:
        assert LISTS.recognise(type(entry), entry.full_name.upper()) is entry
        warband = faction(entry.warband) if isinstance(entry, WarriorType) else None
        for name in entry.aliases:
            assert LISTS.recognise(type(entry), name, warband) is entry, name


def test_numbers_have_their_types():
    squig = LISTS.require(WarriorType, "Cave Squig", faction("Orcs"))
    assert (squig.rolled, squig.profile["WS"], squig.gains_experience) == ({"M": "2D6"}, 4, False)
    cloak, gromril = LISTS.require(Item, "Elven Cloak"), LISTS.require(Item, "Gromril Weapon")
    assert (cloak.price, cloak.price_dice, cloak.rarity) == (100, "D6x10", 12)
    assert (gromril.price, gromril.multiplier) == (None, 4)
    assert faction("Marienburg").starting_gold == 600
    assert LISTS.require(HiredSword, "Warlock").magic == ("Lesser Magic",)
    marksman = LISTS.require(WarriorType, "Marksman", faction("Reikland"))
    prices = {each.item: each.price for each in LISTS.equipment_for(marksman)}
    assert prices["Long Bow"] == 15
    assert "Halberd" not in prices


@pytest.mark.parametrize(
    ("kind", "typed", "warband", "meant"),
    [
        (WarbandList, "Orks", "", "Orc Mob"),
        (WarbandList, "Mercenaries of Middenheim", "", "Middenheim Mercenaries"),
        (WarbandList, "Reiklanders (1a)", "", "Reikland Mercenaries"),
        (WarbandList, "sistersofsigmar", "", "Sisters of Sigmar"),
        (Item, "hammer", "", "Club, Mace or Hammer"),
        (Item, " LT. armor", "", "Light Armour"),
        (Item, "throwing knife", "", "Throwing Knives/Stars"),
        (Item, "Axes", "", "Axe"),
        (Item, "torches", "", "Torch"),
        (Item, "rabbit’s foot", "", "Rabbit's Foot"),
        (Item, "warhammer", "Sisters", "Sigmarite Warhammer"),
        (Item, "Bow", "Night Goblins", "Bow"),
        (Item, "Sunstaff", "", "Sunstaff"),
        (Item, "Sunstaff", "Lustrian Amazons", "Sunstaff (Lustria)"),
        (HiredSword, "Ogre", "", "Ogre Bodyguard"),
        (HiredSword, "trollslayer", "", "Dwarf Troll Slayer"),
        (WarriorType, "Captain", "Reikland", "Mercenary Captain (Reikland Mercenaries)"),
        (WarriorType, "Captain", "Averland", "Captain (Averlanders)"),
        (WarriorType, "Reikland marksmen", "Reikland", "Marksman (Reikland Mercenaries)"),
        (WarriorType, "Ork leader", "Orcs", "Orc Boss (Orc Mob)"),
        (WarriorType, "Ork Boyz", "Orcs", "Orc Boy (Orc Mob)"),
        (WarriorType, "dire wolves", "", "Dire Wolf (Undead)"),
        (WarriorType, "War hounds", "Witch Hunters", "Warhound (Witch Hunters)"),
        (WarriorType, "Zombies", "Restless Dead", "Zombie (Restless Dead)"),
        (WarriorType, "Troll", "Middenheim", "Troll (Orc Mob)"),
        (Skill, "knife fighter", "", "Knife-Fighter"),
    ],
)
def test_a_name_is_recognised(kind, typed, warband, meant):
    assert LISTS.recognise(kind, typed, faction(warband)).full_name == meant


@pytest.mark.parametrize(
    ("kind", "typed", "warband"),
    [
        (Item, "Swrod", ""),
        (Item, "", ""),
        (Item, "?!", "Reikland"),
        (WarbandList, "Mercenaries", ""),
        (WarbandList, "Chaos Dwarfs", ""),
        (WarriorType, "Captain", ""),
        (WarriorType, "Zombie Hunters", "Undead"),
    ],
)
def test_a_doubtful_name_is_not_guessed(kind, typed, warband):
    assert LISTS.recognise(kind, typed, faction(warband)) is None


def test_a_near_miss_is_refused_with_suggestions():
    with pytest.raises(Refusal, match="Did you mean Halberd"):
        LISTS.require(Item, "halbard")
    with pytest.raises(Refusal, match="Black Dwarfs or Sons of Hashut"):
        LISTS.require(WarbandList, "chaos dwarves")


def test_autocomplete_puts_the_warbands_own_first():
    skaven = faction("Skaven")
    found = LISTS.names(LISTS.search("rat", WarriorType, warband=skaven), skaven)
    assert set(found[:2]) == {"Rat Ogre", "Giant Rat"}
    assert "Rat Ogre (Skaven of Clan Pestilens)" in found
    assert len(LISTS.search("", Item)) == 25


def test_a_weapon_of_a_material_is_two_items():
    assert [each.name for each in LISTS.material_and_weapon("gromril axe")] == [
        "Gromril Weapon",
        "Axe",
    ]
    assert LISTS.material_and_weapon("Gromril Shield") is None


def test_lists_laid_over_others_add_change_and_ban():
    sword, halberd = LISTS.require(Item, "Sword"), LISTS.require(Item, "Halberd")
    added = Item(name="Eel Spear", category="melee", price=12)
    book = Lists([sword.model_copy(update={"price": 7}), added], over=LISTS, banned=[halberd])
    assert book.require(Item, "swords").price == 7
    assert book.require(Item, "eel spears") is added
    assert book.require(Item, "Axe") is LISTS.require(Item, "Axe")
    assert book.is_banned(book.require(Item, "halberd"))
    assert halberd not in [*book.all(Item), *book.search("halberd", Item)]
    captain = book.require(WarriorType, "Captain", faction("Reikland"))
    assert "Halberd" not in [each.item for each in book.equipment_for(captain)]
    assert (LISTS.require(Item, "Sword").price, LISTS.recognise(Item, "Eel Spear")) == (10, None)
