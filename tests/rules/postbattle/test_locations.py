from collections import Counter

import pytest

from rules.postbattle import Step, roll_armourer, roll_artefact, roll_hidden_treasure
from rules.postbattle.commands import Choose, Explore
from rules.postbattle.peoples import can_raise
from rules.warband import Kind, warband_named
from tests.support.aftermath import after_game, rehearse, setting
from tests.support.dice import every_roll, typed
from tests.support.game import ANNA, GM

NAMES = """Well, Shop, Corpse, Straggler, Overturned Cart, Ruined Hovels, Tavern, Smithy, Prisoners,
    Fletcher, Market Hall, Returning a Favour, Gunsmith, Shrine, Townhouse, Armourer, Graveyard,
    Catacombs, Moneylender's House, Alchemist's Laboratory, Jewelsmith, Merchant's House,
    Shattered Building, Entrance to the Catacombs, The Pit, Hidden Treasure, Dwarf Smithy,
    Slaughtered Warband, Fighting Arena, Noble's Villa"""
SETS = [str(face) * size for size in range(2, 7) for face in range(1, 7)]


def exploring(matching):
    return after_game(steps=(Step.EXPLORE,), loot_dice=len(matching), enemies=[])


def find(game, matching, *dice, faction="Reiklanders", profile=None):
    captain = setting(warrior="Captain", profile=profile or {})
    play = rehearse(game, setting(faction=faction), captain, exploring(matching))
    play.do(Explore(), *map(int, matching), *dice)
    return play


def test_all_thirty_locations_are_found_and_shown(game):
    for matching, name in zip(SETS, NAMES.split(","), strict=True):
        game.arrange(setting(traits=[]))  # or a straggler would add a die
        game.arrange(exploring(matching))
        outcome = game.do(ANNA, Explore(dice=" ".join(matching)))
        assert f"Location: {name.strip()}." in outcome.told[0].event.report.results


# For each face of the sub-roll: further dice, then gold or what reaches the stash.
def several(item):
    return [2], [item] * 2


SUB_TABLES = {
    "33": [([5], 5), ([5], 5), "Dagger", "Axe", "Sword", "Light armour"],
    "55": ["Mordheim Map"] * 2
    + [([3, 4], 7)] * 2
    + [([], ["Jewelled sword (double value)", "Jewelled dagger (double value)"])] * 2,
    "222": ["Sword", "Double-handed weapon", "Flail", several("Halberd"), "Lance", ([3, 4], 7)],
    "444": [
        *map(several, ["Short bow", "Short bow", "Bow", "Long bow"]),
        "Hunting arrows",
        several("Crossbow"),
    ],
    "1111": [
        *["Blunderbuss", "Brace of pistols", "Brace of duelling pistols"],
        *[several("Handgun"), several("Superior blackpowder"), "Hochland long rifle"],
    ],
    "4444": [
        *[([2], [])] * 2,
        *map(several, ["Helmet", "Light armour", "Heavy armour"]),
        "Ithilmar armour",
    ],
    "333333": [
        *[several("Double-handed axe"), several("Heavy armour"), "Gromril axe"],
        *["Gromril hammer", "Double-handed gromril axe", "Gromril armour"],
    ],
    "666666": [([4], 40)] * 2
    + [([5], ["Crimson Shade"] * 5)] * 2
    + [([4], ["Bow of Seeking"])] * 2,
}


def test_every_row_of_the_sub_tables(game):
    for matching, rows in SUB_TABLES.items():
        for face, row in zip(range(1, 7), rows, strict=True):
            dice, prize = ([], [row]) if isinstance(row, str) else row
            play = find(game, matching, face, *dice)
            expected = (prize, []) if isinstance(prize, int) else (0, prize)
            assert (play.earned, play.warband.stash) == expected, (matching, face)


def test_the_locations_that_give_gold(game):
    for matching, faction, dice, gold in [
        ("66", "", [4], 4), ("44", "Skaven", [4, 5], 9), ("555", "", [4, 5], 9),
        ("111", "Undead", [1, 2, 3, 4], 10), ("111", "Witch Hunters", [1, 2, 3, 4], 10),
        ("111", "Sisters of Sigmar", [1, 2, 3, 4], 10), ("333", "Skaven", [1, 2, 3], 6),
        ("333", "", [1, 2], 3), ("2222", "", [1, 2, 3], 6), ("3333", "", [1, 2, 3], 6),
        ("11111", "", [4], 40), ("22222", "", [1, 2, 3], 6),
    ]:  # fmt: skip
        assert find(game, matching, *dice, faction=faction).earned == gold, matching
    for die in range(1, 7):
        shop = find(game, "22", die)
        assert (shop.earned, shop.warband.stash) == (die, ["Lucky Charm"] * (die == 1))
    for first, second in every_roll(2):
        house = find(game, "44444", first, second)
        assert house.earned == (0 if first == second else 5 * (first + second))
        assert ("Haggle" in "".join(house.warband.stash)) == (first == second)


def test_what_only_matters_later_becomes_a_note(game):
    for matching, dice, faction, words in [
        ("44", [], "", "one more die"),
        ("6666", [], "", "up to 3 warriors"),
        ("66666", [], "", "re-roll one die"),
        ("2222", [1, 1, 1], "Witch Hunters", "blessed"),
    ]:
        [note] = find(game, matching, *dice, faction=faction).warband.notes
        assert words in note
    assert not find(game, "2222", 1, 1, 1).warband.notes


def test_the_next_battle_uses_up_the_catacombs_but_a_raid_does_not(game):
    play = find(game, "6666")
    after_game(enemies=[])(play.draft)
    assert play.warband.notes
    after_game()(play.draft)
    assert not play.warband.notes


def test_the_undead_raise_zombies_and_the_possessed_gain_experience(game):
    assert find(game, "44", faction="Undead")["Zombies"].count == 1
    assert find(game, "333", 3, faction="Undead")["Zombies"].count == 3
    assert find(game, "44", faction="Possessed")["Captain"].experience == 1
    for matching, faction in [("333", "Possessed"), ("5555", "Sisters of Sigmar")]:
        play = find(game, matching, 3, faction=faction)
        for name in ("Captain", "Hero 2", "Hero 2"):
            play.choose(f"{name}: +1 XP")
        assert play["Captain"].experience == 1 and play.choices == ["Hero 2: roll the advance"]


def test_zombies_stop_at_the_size_limit(game):
    full = setting(warrior="Lads", count=57)
    play = rehearse(game, setting(faction="Undead"), full, exploring("333"))
    play.do(Explore(), 3, 3, 3, 3)
    assert play.warband.models == 60


def test_the_well_tests_toughness_and_a_six_always_fails(game):
    for toughness in (3, 6):
        for die in range(1, 7):
            play = find(game, "11", profile={"T": toughness})
            play.choose("Captain tries the well", die)
            passed = die <= toughness and die < 6
            assert (play.warband.wyrdstone, play["Captain"].present) == (1 + passed, passed)


def test_every_leadership_test(game):
    for dice in every_roll(2):
        passed = sum(dice) <= 8
        tavern = find(game, "111", *dice, *[2] * (4 if passed else 1), profile={"Ld": 8})
        assert tavern.earned == (8 if passed else 2)
        ruin = find(game, "55555", 2, *dice, profile={"Ld": 8})
        assert (ruin.warband.wyrdstone, ruin.warband.stash) == (5 + 2, ["Wardog"] * passed)


def test_a_test_without_a_profile_asks_the_player(game):
    play = find(game, "111", 4, 4)
    assert play.choices == ["Captain: Ld 8 or more", "Captain: Ld under 8"]
    play.choose("Captain: Ld under 8", 5)
    assert play.earned == 5 and not play["Captain"].profile


def test_the_pit(game):
    for die in range(1, 7):
        play = find(game, "111111")
        play.choose("Hero 2 goes into the Pit", die, *[4] * (die > 1))
        assert (play.warband.models, play.warband.wyrdstone) == ((5, 2) if die == 1 else (6, 7))
    assert "moves on" in find(game, "111111").choose("Stay out of the Pit")


def test_every_jewel_is_sold_or_worn(game):
    jewels = [("quartz", [3], 15)] * 2 + [("amethyst", [], 20)] * 2
    for face, (name, dice, worth) in enumerate(
        [*jewels, ("necklace", [], 50), ("ruby", [3], 45)], 1
    ):
        play = find(game, "33333", face, *dice)
        play.choose(f"Sell the {name} for {worth} gc")
        assert play.earned == worth
    play = find(game, "33333", 5)
    play.choose("Captain wears the jewel")
    assert (play.earned, play["Captain"].equipment) == (
        0,
        ["Necklace worth 50 (+1 on rarity rolls)"],
    )


def test_the_manual_and_the_notebook(game):
    play = find(game, "555555")
    play.choose("Sell the manual for 100 gc")
    assert play.earned == 100
    play = find(game, "555555", profile={"WS": 6})
    assert not can_raise(play.warband, play["Captain"], "WS")
    play.choose("Captain studies the manual")
    assert can_raise(play.warband, play["Captain"], "WS")
    play = find(game, "22222", 1, 1, 1)
    play.choose("Hero 2 reads the notes")
    assert play["Hero 2"].notes == ["May take Academic skills"]


def test_grave_robbers_are_hated_until_they_meet_the_faithful(game):
    play = find(game, "5555")
    play.choose("Rob the graves", 4)
    after_game()(play.draft)
    assert play.earned == 40 and "hated" in play.warband.notes[0]
    setting("Rats", faction="Witch Hunters")(play.draft)
    after_game()(play.draft)
    assert not play.warband.notes


def test_a_freed_prisoner_joins_humans_for_the_price_of_his_gear(game):
    play = find(game, "333", 6, 6)
    play["Lads"].equipment = ["Sword"]
    play.choose("The prisoner joins Lads", detail="10")
    assert (play["Lads"].count, play.earned) == (5, 2)
    assert find(game, "333", 6, 6, faction="Orcs").choices == []  # he can only go home


def test_a_favour_brings_a_hired_sword_for_nothing(game):
    play = find(game, "666")
    play.choose("Hire the Ogre Bodyguard")
    assert (play["Ogre Bodyguard"].kind, play.earned) == (Kind.HIRED_SWORD, 0)


def test_every_line_of_the_slaughtered_warband(game):
    lines = [
        ("Light armour", 4, 3), ("Heavy armour", 5, 1), ("Mordheim Map", 4, 1), ("Halberd", 5, 3),
        ("Sword", 3, 3), ("Shield", 2, 3), ("Bow", 4, 3), ("Helmet", 2, 3),
    ]  # fmt: skip
    for die in range(1, 7):
        dice = [d for _, needs, most in lines for d in [die, *[3] * (die >= needs and most > 1)]]
        play = find(game, "444444", 1, 2, 3, 4, *dice)
        found = {item: most for item, needs, most in lines if die >= needs}
        assert (play.earned, Counter(play.warband.stash)) == (30, {"Dagger": 4} | found)


@pytest.mark.parametrize("die", range(1, 7))
def test_every_line_of_hidden_treasure(game, die):
    play, four, five = rehearse(game), die >= 4, die >= 5
    play.draft.dice = typed(
        1, 2, 3, 4, 5, die, *[2] * four, die, *[3] * four, *[die] * 5, *[5] * five
    )
    report = roll_hidden_treasure(play.draft, play.warband)
    play.draft.dice.require_all_used()
    items = ["Holy relic", "Heavy armour", "Elven cloak", "Holy tome", "Executioner's Hood"]
    assert (play.earned, play.warband.wyrdstone) == (75 + 30 * four, 2 * four)
    assert play.warband.stash == items * five and report.rolls == play.draft.dice.rolls


def test_the_armourers_shields_may_be_bucklers(game):
    play = rehearse(game)
    play.draft.dice = typed(1, 2)
    assert len(roll_armourer(play.draft, play.warband).questions) == 1
    play.choose("Take 2 bucklers")
    assert play.warband.stash == ["Buckler", "Buckler"]


def test_ruling_each_artefact_is_found_once_and_then_the_gm_chooses(game):
    def found_by(name, *dice):
        game.fate.load(*dice)
        game.arrange(lambda draft: roll_artefact(draft, warband_named(draft, name)))

    found_by("Rats", 1)
    game.arrange(setting("Rats", stash=[]))
    for die in range(2, 7):
        found_by("Gang", die - 1, die)
    found_by("Gang")
    assert "Only a GM" in game.refused(ANNA, Choose(question=1, key="name", typed="Crown"))
    game.do(GM, Choose(label="Name the prize of Gang", typed="Crown"))
    assert game.warband("Gang").stash == [
        "The Count of Ventimiglia's Misericordia", "Att'la's Plate Mail", "Bow of Seeking",
        "Executioner's Hood", "All-seeing Eye of Numas", "Crown",
    ]  # fmt: skip
