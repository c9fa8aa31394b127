"""Fighters from rosters, and what they take in hand."""

import pytest

from rules.catalogue import HiredSword, Item, Lists, Skill, WarriorType, published_lists
from rules.catalogue.own import OwnModifiers
from rules.combat import (
    MissingProfile,
    Rule,
    Situation,
    Slot,
    State,
    fighter_from,
    fighter_of,
    hates,
    in_hand,
    melee,
    missile_weapon,
    odds,
    rulebook,
    wielding,
)
from rules.combat.rulebook import rules_named
from rules.core import Refusal
from rules.warband.model import Warband, Warrior
from rules.warband.traits import Hatred
from tests.rules.combat.duels import HUMAN, man, needs, strikes


def mustered(type="", faction="", kind="hero", stash=(), **more):
    warrior = Warrior(id=1, name="Ulli", kind=kind, type=type, **{"profile": HUMAN} | more)
    warband = Warband(
        id=1, name="Band", player=1, faction=faction, warriors=[warrior], stash=list(stash)
    )
    return fighter_of(warrior, warband, published_lists())


def held(fighter, first_round=False):
    return ", ".join(each.label for each in in_hand(fighter, first_round))


@pytest.mark.parametrize(
    "dwarf",
    [
        {"type": "Dwarf Noble", "faction": "Dwarf Treasure Hunters"},
        {"type": "Troll Slayer", "kind": "hired_sword"},
        {"skills": ["hard to kill"]},
        {"skills": ["Hard to Kill: only out on a 6"]},
        {"notes": ["Hard to Kill"]},
    ],
)
def test_a_special_rule_counts_wherever_it_comes_from(dwarf):
    assert strikes(man("Sword"), mustered(**dwarf), 4, 4, 5).state is State.STUNNED


@pytest.mark.parametrize(
    ("type", "undead"), [("Vampire", True), ("Zombie", True), ("Ghoul", False), ("Dreg", False)]
)
def test_a_holy_weapon_tells_the_undead_from_their_servants(type, undead):
    target = mustered(type, "Undead", "hero" if type in ("Vampire", "Dreg") else "henchmen")
    assert needs(strikes(man("Sigmarite Warhammer"), target, 4, 1))[1][1] == (2 if undead else 3)


def test_beasts_fight_bare_and_men_with_their_fists():
    assert held(mustered("Warhound", "Witch Hunters", "henchmen")) == "Natural Weapons"
    assert held(mustered("Ghouls", "Undead", "henchmen")) == "Natural Weapons"
    assert held(mustered("Champion", "Reikland")) == "Fist"


def test_the_hired_pit_fighter_uses_both_his_weapons():
    assert held(mustered("Pit Fighter", kind="hired_sword")) == "Morning Star, Spiked Gauntlet"


def test_ruling_4_what_is_not_applied_is_named():
    hero = mustered(
        "Captain",
        "Reikland",
        equipment=["Rapier", "Helmet", "Granny's amulet"],
        skills=["Sprint", "Haggle", "Dodge", "Fires of U'Zhul"],
        notes=["Owes Otto a drink"],
    )
    working = strikes(hero, man(), 1).working
    assert working.not_applied == ("Rapier", "Granny's amulet", "Sprint")
    assert (working.weapons, hero.always.leader_range) == (("Rapier",), 12)


def test_ale_in_the_stash_serves_everyone():
    assert mustered(stash=["Bugman's Ale"]).always.immune_to_fear
    assert mustered(stash=["Helmet"]).rules == ()


def test_a_missing_profile_is_refused_with_the_listed_one_to_offer():
    captain = mustered("Captain", "Reikland", profile={"WS": 4}, changes={"A": 1})
    with pytest.raises(MissingProfile, match="Ulli's profile: it has no S and A") as refusal:
        melee(captain, man(), Situation())
    assert refusal.value.fighter.listed_profile["A"] == 2


@pytest.mark.parametrize(
    ("carried", "usual"),
    [
        ("Dagger, Sword", "Sword, Dagger"),
        ("Dagger, Sword, Shield", "Sword, Shield"),
        ("Dagger, Halberd, Shield", "Halberd"),
        ("Spear, Dagger", "Spear"),
        ("Sword, Spear, Buckler", "Sword, Buckler"),
        ("Morning Star, Buckler, Dagger", "Morning Star"),
        ("Lance, Sword", "Sword"),
        ("Bow, Shield", "Fist, Shield"),
        ("Sword, Dagger, Pistol", "Sword, Dagger"),
        ("Halberd, Axe, Dagger, One arm", "Axe"),
        ("Sword, Axe, Shield, Extra Arm", "Sword, Axe, Shield"),
    ],
)
def test_the_usual_choice(carried, usual):
    assert held(man(carried)) == usual


def test_the_usual_choice_of_pistols_and_bows():
    assert held(man("Sword, Dagger, Pistol"), first_round=True) == "Sword, Pistol"
    assert missile_weapon(man("Net, Bow, Crossbow")).name == "Crossbow"
    assert missile_weapon(man("Net, Bow, Crossbow"), moved=True).name == "Bow"


def test_named_weapons_are_his_own_where_he_has_them():
    assert held(man("Gromril Sword, Mace", hands="HAMMER, sword")) == "Mace, Gromril Sword"
    assert held(man("Sword", hands="Gromril Sword")) == "Gromril Sword"


def test_the_players_choice_stands_with_a_warning():
    notes = strikes(man("Spear", hands="Spear, Axe"), man(), 1, 1).working.notes
    assert "cannot hold Spear and Axe" in notes[0] and notes[1:] == ("Axe is not on the roster.",)


@pytest.mark.parametrize(
    ("hands", "cause"),
    [("Swrod", "Did you mean Sword"), ("Helmet", "not a weapon"), ("Axe," * 4, "limit is 3")],
)
def test_bad_choices_are_refused(hands, cause):
    with pytest.raises(Refusal, match=cause):
        man(hands=hands)


def test_a_home_made_weapon_is_a_row_of_cells():
    cells = {"name": "Sword", "slot": "melee", "strength": "2", "concussion": "yes"}
    item = Item(name=cells.pop("name"), category="melee")
    lists = Lists([item, OwnModifiers(name=item.name, values=cells)], over=published_lists())
    smith = wielding(fighter_from("Smith", HUMAN, ["Sword"], lists), ["sword"], lists)
    assert strikes(smith, man(), 4, 2, 2).state is State.STUNNED


def test_every_row_is_reached_by_its_names_and_weapons_by_the_lists_own():
    lists = published_lists()
    for rule in rulebook().all(Rule):
        for name in (rule.name, *rule.aliases):
            found = [each.name for each in rules_named(name, lists)]
            assert found == list(rule.includes or [rule.name]), name
    weapons = [r.name for r in rulebook().all(Rule) if r.slot in (Slot.MELEE, Slot.MISSILE)]
    assert [name for name in weapons if not lists.recognise(Item, name)] == [
        "Fist", "Natural Weapons", "Vomit", "Household Goods", "Farm Tools",
    ]  # fmt: skip
    for skill in lists.skills_on(["Combat", "Shooting", "Strength", "Speed"]):
        assert isinstance(skill, Skill) and rules_named(skill.name, lists), skill.name


def test_every_listed_warrior_can_fight():
    lists = published_lists()
    for entry in (*lists.all(WarriorType)[::5], *lists.all(HiredSword)):
        kind = getattr(entry, "kind", "hired_sword")
        fighter = mustered(entry.name, entry.owner, kind)
        assert odds(melee(fighter, fighter, Situation())).out_of_action > 0, entry.name


@pytest.mark.parametrize(
    ("of", "hated"), [("warrior", [2]), ("leader", [1]), ("warband", [1, 2]), ("culprit", [])]
)
def test_whom_a_hatred_means(of, hated):
    enemies = [Warrior(id=id, name=f"Rat {id}", kind="hero") for id in (1, 2)]
    rats = Warband(id=7, name="Rats", player=2, warriors=enemies, leader=1)
    hater = Warrior(id=1, name="Ulli", kind="hero")
    hater.hate(Hatred(words="them", of=of, warband=7, warrior=2))
    assert [each.id for each in enemies if hates(hater, each, rats)] == hated
