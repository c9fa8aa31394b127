"""Hiring from the lists. Expected prices and profiles are the rulebook's."""

import pytest

from cogs.kit.layout import messages_of
from rules.archive import Undo
from rules.warband import (
    CreateWarband,
    EditWarrior,
    Kind,
    Recruit,
    RenameWarband,
    ShowWarband,
    Warband,
)
from rules.warband.approval import Answer
from rules.warband.hire import Hire
from rules.warband.legality import Checked, CheckWarband
from rules.warband.mustered import Mustered
from rules.warband.trading import Buy, Sell
from rules.warband.traits import Trait
from rules.warband.treasury import Paid
from tests.support.game import ANNA, BORIS, CLARA, GM, one


@pytest.fixture
def gang(game):
    game.do(ANNA, CreateWarband(name="Gang", faction="reiklanders"))
    return game


def test_the_list_sets_the_starting_gold_unless_an_amount_is_typed(game):
    game.do(ANNA, CreateWarband(name="Rich", faction="Marienburg"))
    game.do(BORIS, CreateWarband(name="Poor", faction="Marienburg", gold=500))
    assert "Marienburg" in game.shown(CLARA, CreateWarband(name="Late", faction="Marinburg"))
    assert [game.purse(name).gold for name in ("Rich", "Poor", "Late")] == [600, 500, 500]

    game.do(CLARA, RenameWarband(faction="Marienburg"))
    assert game.purse("Late").gold == 600
    game.do(GM, Undo())
    game.do(CLARA, RenameWarband(faction="Marienburgers"))
    assert game.purse("Late").gold == 600


def test_a_type_fills_in_the_warrior_and_prices_his_equipment(gang):
    gang.do(ANNA, Hire(type="champion", equipment="Club, Mace or Hammer, shield"))
    hired = gang.do(ANNA, Hire(type="captain", name="Otto", equipment="2x dagger, lt armour"))

    warband = gang.warband("Gang")
    champion, otto = warband.warriors
    assert one(hired, Paid).balance == 500 - (35 + 3 + 5) - (60 + 0 + 2 + 20)
    assert champion.equipment == ["Club", "Shield"]
    assert otto.equipment == ["Dagger", "Dagger", "Light Armour"]
    assert (otto.type, otto.experience, warband.leader) == ("Mercenary Captain", 20, otto.id)
    assert list(otto.profile.values()) == [4, 4, 4, 3, 3, 1, 4, 1, 8]
    assert len(otto.skill_lists) == 5 and not otto.changes and not otto.skills


def test_a_group_pays_for_each_model_and_recruits_are_equipped_like_it(gang):
    gang.do(ANNA, Hire(type="Marksman", count=2, equipment="dagger, bow"))
    gang.do(ANNA, Hire(type="marksmen", name="MARKSMEN"))

    [group] = gang.warband("Gang").warriors
    assert (group.name, group.count, gang.purse("Gang").gold) == ("Marksmen", 3, 500 - 3 * 35)
    assert "share its type" in gang.refused(ANNA, Hire(type="Warrior", name="Marksmen"))


def test_a_hired_sword_brings_his_terms_and_a_wizard_is_offered_his_spells(gang):
    [roll] = one(gang.do(ANNA, Hire(type="warlock")), Mustered).offers
    gang.do(ANNA, roll.command.model_copy(update={"dice": "1"}))
    gang.do(ANNA, roll.command.model_copy(update={"dice": "1 2"}))

    [warlock] = gang.warband("Gang").warriors
    assert (warlock.kind, warlock.terms.upkeep) == (Kind.HIRED_SWORD, 15)
    assert gang.purse("Gang").gold == 470 and len(set(warlock.skills)) == 2
    assert "no starting spell" in gang.refused(ANNA, roll.command)


@pytest.mark.parametrize(
    ("faction", "type", "equipment", "price"),
    [
        ("Dwarf Treasure Hunters", "Noble", "Gromril Axe, Gromril Armour", 85 + 15 + 75),
        ("Possessed", "Mutant", "Tentacle, Daemon Soul", 25 + 35 + 2 * 20),
        ("Maneaters", "Bull", "dagger", 140 + 2),
    ],
)
def test_the_prices_that_have_rules_of_their_own(game, faction, type, equipment, price):
    game.do(ANNA, CreateWarband(name="Gang", faction=faction))
    game.do(ANNA, Hire(type=type, equipment=equipment))
    assert game.purse("Gang").gold == 500 - price


def test_what_is_unknown_is_said_and_never_guessed(gang):
    assert "Champion" in gang.refused(ANNA, Hire(type="Champoin"))
    [_, note] = one(gang.do(ANNA, Hire(type="Youngblood", equipment="Swrod")), Mustered).notes
    assert "unknown" in note and "Sword" in note
    assert gang.warband("Gang").warriors[0].equipment == ["Swrod"]
    assert "unknown" in gang.shown(ANNA, Recruit(name="Bo", kind=Kind.HERO, type="Piper", cost=7))
    assert gang.purse("Gang").gold == 500 - 15 - 7


def test_every_breach_is_a_warning_and_none_a_wall(game):
    def warnings():
        return one(game.do(BORIS, CheckWarband(warband="gang")), Checked).warnings

    game.do(ANNA, CreateWarband(name="Gang", faction="Witch Hunters", gold=5000))
    assert warnings() == [
        "Witch Hunter Captain: 0, and the list wants 1.",
        "0 models, and the list wants 3.",
    ]
    game.do(ANNA, Hire(type="Captain", name="Otto", equipment="dagger, sword, axe, hammer, sling"))
    for _ in range(6):
        game.do(ANNA, Hire(type="Witch Hunter"))
    game.do(ANNA, Hire(type="Zealot", count=6, equipment="Lucky Charm"))
    game.do(ANNA, Hire(type="Warlock"))

    assert warnings() == [
        "13 models, and the list allows 12.",
        "7 heroes, and the list allows 6.",
        "Witch Hunter: 6, and the list allows 3.",
        "Witch Hunters may not hire the Warlock.",
        "Otto may not use Sling.",
        "Otto: 3 close combat weapons, and the rules allow 2 and a dagger.",
        "Zealots may not use Lucky Charm.",
    ]
    game.do(ANNA, Hire(type="Halfling Scout"))
    game.do(ANNA, EditWarrior(warrior="Otto", skills="Weapons Expert"))
    assert len(warnings()) == 5


def test_hires_wait_for_approval_under_names_of_their_own(gang):
    gang.rule("warband.approval", "on")
    gang.do(ANNA, Hire(type="Champion"))
    gang.do(ANNA, Hire(type="Champion"))
    assert not gang.warband("Gang").warriors

    for proposal in (1, 2):
        gang.do(GM, Answer(proposal=proposal, approve=True))
    assert len(gang.warband("Gang").warriors) == 2 and gang.purse("Gang").gold == 430


def test_the_dice_of_an_item_off_the_list_are_rolled_once_and_charged(gang):
    hire = Hire(type="Champion", equipment="elf bow")  # 35 + 3D6
    assert "may cost 528 gc" in gang.refused(ANNA, hire.model_copy(update={"count": 6}))
    assert "Price of Elf Bow" in gang.shown(ANNA, hire.model_copy(update={"dice": "1 2 4"}))
    assert gang.purse("Gang").gold == (left := 500 - 35 - (35 + 7))
    gang.rule("warband.approval", "on")
    gang.do(ANNA, hire.model_copy(update={"dice": "6 6 6"}))
    gang.do(GM, Answer(proposal=1, approve=True))
    assert gang.purse("Gang").gold == left - 35 - (35 + 18)


def test_every_command_counts_typed_equipment_alike(gang):
    typed = "2x Dagger, 2 handed weapon, Club, Mace or Hammer, 10 foot pole"
    gang.do(ANNA, Hire(type="Champion", equipment=typed))
    gang.do(ANNA, Recruit(name="Odo", kind=Kind.HERO, equipment=typed))
    gang.do(ANNA, Recruit(name="Udo", kind=Kind.HERO))
    gang.do(ANNA, EditWarrior(warrior="Udo", equipment=typed))
    assert [len(each.equipment) for each in gang.warband("Gang").warriors] == [5, 5, 5]
    assert gang.purse("Gang").gold == 500 - 35 - (0 + 2 + 15 + 3)


def test_a_warband_stored_by_an_earlier_release_has_its_items_counted_out():
    odo = {"id": 1, "name": "Odo", "kind": "hero", "equipment": ["2x Dagger", "lt armour"]}
    stored = {"id": 1, "name": "Old", "player": 1, "warriors": [odo], "stash": ["500x Arrow"]}
    warband = Warband.model_validate(stored)
    assert warband.warriors[0].equipment == ["Dagger", "Dagger", "lt armour"]
    assert warband.stash == ["500x Arrow"]


def test_a_gnoblar_is_no_animal(gang):
    for type in ("Gnoblar Fighter", "Wardog"):
        gang.do(ANNA, Recruit(name=type, kind=Kind.HENCHMEN, type=type))
    assert [Trait.ANIMAL in each.traits for each in gang.warband("Gang").warriors] == [False, True]


def test_buying_warns_of_what_he_may_not_use_and_selling_knows_other_spellings(gang):
    gang.do(ANNA, Hire(type="Marksman", name="Eyes", equipment="Light Armour"))
    assert "Eyes may not use Halberd" in gang.shown(ANNA, Buy(item="halberd", warrior="Eyes"))
    gang.do(ANNA, Sell(item="lt armor"))
    assert gang.warband("Gang").warriors[0].equipment == ["Halberd"]


def test_a_long_roster_is_divided_between_warriors_and_names_a_skill_once(gang):
    for type in ("Captain", "Champion", "Champion", "Youngblood", "Warrior", "Marksman", "Warlock"):
        gang.do(ANNA, Hire(type=type, equipment="Dagger, Sword"))
    gang.do(ANNA, EditWarrior(warrior="Warriors", skills="Streetwise"))
    messages = gang.wait(messages_of(gang.do(ANNA, ShowWarband()).letters[0], {}))
    pages = [embed.description for each in messages for embed in each.embeds]
    assert len(pages) > 1 and "".join(pages).count("Streetwise") == 1
    assert all(page.startswith("**") for page in pages[1:])
    assert all(page.splitlines()[-1].startswith("\u2003") for page in pages)
