"""Rosters as groups really write them, read through the lists."""

import json

import pytest

from rules.catalogue import Maximums, published_lists
from rules.postbattle.advances import advances_between
from rules.postbattle.peoples import can_raise, earns_experience, maximums_of
from rules.postbattle.prices import upkeep_of
from rules.rosters import ConfirmImport, PreviewImport, read_roster
from rules.rosters.importing import ImportPreviewed
from rules.rosters.table import to_table
from rules.warband import EditWarrior, Recruit, Warband, rating
from rules.warband.rating import warrior_rating
from rules.warband.traits import ItemTrait, Race, Trait
from tests.support.files import export
from tests.support.game import ANNA, one
from tests.support.samples import HENCHMEN, HERO, as_json, as_xml, pick, roster

MOB = """\
warband: Bog Stompers (Orks)
heros:
  - hero: Snag (Ork leader) [20XP]
    stats: M4, WS6, BS4, S4, T4, W1, I3, A1, Ld8
    weapons: 2x Dagger, Halbard
    injuries: old battlewound
    notes: "Mount: a boar"
    rules: Leader, step aside, Juggling
    skilllists: combat, special
  - hero: Lug (Ogre) [2XP]
    hiredsword: true
henchmen:
  - group: Nippers (2 Squigs) [0XP]
  - group: Dobbin (1 Riding horse) [0XP]
  - group: Tusker (1 Bog hog) [0XP]
    attackanimal: true
  - group: Dullards (2 Ork boy) [1XP]
    slowwitted: true
"""
COMPANY = """\
name,kind,type,count,experience,large,equipment
Wick Company,warband,Mercenaries of Middenheim
Ute,hero,Captain,1,20,,"Sword x2, lt armour"
Gorm,hired sword,Troll Slayer,1,0,,
Ilse,hired sword,Elf Ranger (1a),1,3,,
Vito,hired sword,Tilean marksman,1,0,,
Lump,henchmen,Troll,1,0,,
"""


def load(game, data):
    sheet = read_roster(data.encode() if isinstance(data, str) else data)
    preview = one(game.do(ANNA, PreviewImport(sheet=sheet)), ImportPreviewed)
    game.do(ANNA, ConfirmImport(pending=preview.pending))
    return game.warband(preview.warband.name), preview


def test_a_toolheim_mob(game):
    mob, preview = load(game, MOB)
    snag, lug, *beasts, dullards = mob.warriors
    assert list(map(earns_experience, [snag, lug, dullards])) == [True] * 3
    assert list(map(earns_experience, beasts)) == [False] * 3
    assert not can_raise(mob, snag, "WS") and can_raise(mob, snag, "BS")
    assert (warrior_rating(lug), upkeep_of(lug), lug.large, lug.profile["W"]) == (27, 30, True, 3)
    assert snag.equipment == ["Dagger", "Dagger", "Halbard"]
    assert snag.skill_lists == ["Combat", "Orc"]
    assert Trait.OLD_BATTLE_WOUND in snag.traits
    assert [xp for xp in range(1, 30) if advances_between(dullards, xp - 1, xp)] == [4, 10, 18, 28]
    assert preview.not_recognised == [
        "“Halbard” is kept as written. Did you mean Halberd?",
        "Skills kept as written: “Juggling”.",
    ]
    assert preview.unlike_the_lists == ["Snag: WS 6 (list 4)."]
    assert "no profile for Lug, Nippers and Dullards" in preview.remarks[-1]
    assert load(game, MOB)[1].changes == []
    assert load(game, to_table(mob, 0))[1].changes == []


def test_hired_swords_and_large_creatures_are_rated_by_the_lists(game):
    company, preview = load(game, COMPANY)
    assert list(map(warrior_rating, company.warriors)) == [25, 12, 15, 16, 20]
    assert company.warriors[0].equipment == ["Sword", "Sword", "Light Armour"]
    [troll] = preview.unlike_the_lists
    assert "Troll is not on the list of Middenheim Mercenaries" in troll
    assert load(game, COMPANY)[1].changes == []
    ute = json.loads(export(game))["summary"]["warbands"][0]["warriors"][0]
    assert (ute["type"], ute["profile"]["S"], ute["skills"]) == ("Captain", 4, [])
    assert ute["equipment"] == ["Sword", "Sword", "Light Armour"]


def test_the_files_own_numbers_win(game):
    table = (
        "name,kind,type,large,base rating,T\nLump,henchmen,Troll,no,,2\nGorm,hired sword,Slayer,,9"
    )
    warband, preview = load(game, table)
    assert (rating(warband), warband.warriors[0].profile) == (5 + 9, {"T": 2})
    assert preview.unlike_the_lists == [
        "Lump: T 2 (list 4); not large, unlike the list's.",
        "Gorm: rated 9 (list 12).",
    ]
    assert load(game, to_table(warband, 0))[1].changes == []


def test_an_unknown_type_is_kept_with_what_was_assumed(game):
    warband, preview = load(game, COMPANY.replace("Troll Slayer", "Trol Slayr"))
    assert (warband.warriors[1].type, warrior_rating(warband.warriors[1])) == ("Trol Slayr", 5)
    [gorm] = preview.not_recognised
    assert "rated 5" in gorm and "Did you mean Dwarf Troll Slayer" in gorm


@pytest.mark.parametrize(
    ("written", "items"),
    [
        ("2 x daggers", ["Dagger"] * 2),
        ("Axe (x2)", ["Axe"] * 2),
        ("3×Gutripper", ["Gutripper"] * 3),
        ("two swords", ["Sword"] * 2),
        ("2 handed weapon", ["Two-handed Weapon"]),
        ("10 foot pole", ["10 foot pole"]),
        ("Pickax 2", ["Pickax 2"]),
        ("hammer", ["hammer"]),
    ],
)
def test_items_are_counted(game, written, items):
    warband, _ = load(game, f"name,kind,equipment\nUte,hero,{written}\n,stash,{written}")
    assert warband.warriors[0].equipment == warband.stash == items


def test_counted_items_keep_to_the_limit(game):
    sheet = read_roster(b"name,kind,equipment\nUte,hero,61x Dagger")
    assert "Ute: That is 61 entries" in game.refused(ANNA, PreviewImport(sheet=sheet))


@pytest.mark.parametrize("write", [as_xml, as_json])
@pytest.mark.parametrize("type", ["unit", "model", "upgrade"])
def test_new_recruit_keeps_a_packs_size_and_loose_skills_and_injuries(game, write, type):
    chosen = ["Step Aside", "Old Battle Wound", "Hand Injury", "Sword"]
    own = [*map(pick, chosen), pick("Juggler", group="Skills::Special")]
    captain = pick("Witch Hunter Captain", *own, type="model", category=HERO)
    pack = pick("War Hounds", pick("Warhound", number=3), type=type, category=HENCHMEN)
    warband, _ = load(game, write(roster(captain, pack)))
    captain, pack = warband.warriors
    assert (pack.count, pack.equipment, earns_experience(pack)) == (3, [], False)
    assert (captain.skills, captain.equipment) == (["Step Aside", "Juggler"], ["Sword"])
    assert captain.notes == ["Old Battle Wound", "Hand Injury"]


def test_a_stored_warband_gains_traits_and_ratings_but_keeps_its_numbers():
    warriors = [
        {"name": "Snag", "kind": "hero", "type": "Boss", "experience": 3, "profile": {"WS": 6}},
        {"name": "Lug", "kind": "hired_sword", "type": "Ogre", "large": False},
        {"name": "Lump", "kind": "henchmen", "type": "Troll", "experience": 2, "large": False},
        {"name": "Dobbin", "kind": "henchmen", "notes": ["Mount"]},
    ]
    stored = {"name": "Mob", "player": 1, "faction": "Orks"}
    stored["warriors"] = [{"id": id} | each for id, each in enumerate(warriors)]
    mob = Warband.model_validate_json(json.dumps(stored))
    assert list(map(warrior_rating, mob.warriors)) == [8, 25, 22, 5]
    assert list(map(earns_experience, mob.warriors)) == [True, True, False, False]
    assert [each.profile for each in mob.warriors] == [{"WS": 6}, {}, {}, {}]
    assert maximums_of(mob, mob.warriors[0])["T"] == 5
    assert Warband.model_validate_json(mob.model_dump_json()) == mob


def test_a_name_is_no_type_of_another_list_and_a_new_type_replaces_the_old(game):
    game.found(ANNA, "Gang", faction="Reikland")
    game.do(ANNA, Recruit(name="Trolls", kind="henchmen"))
    assert warrior_rating(game.warband("Gang").warriors[-1]) == 5
    game.do(ANNA, EditWarrior(warrior="Trolls", type="Troll"))
    assert warrior_rating(game.warband("Gang").warriors[-1]) == 20
    game.do(ANNA, EditWarrior(warrior="Trolls", type="Marksmen"))
    group = game.warband("Gang").warriors[-1]
    assert (warrior_rating(group), group.traits) == (5, [])


def test_every_race_of_the_lists_is_a_trait_and_their_weapons_are_arms():
    races = {race.label for race in Race if race is not Race.OTHER}
    assert races == {each.name for each in published_lists().all(Maximums)}
    gang = Warband(name="Gang", player=1)
    assert (gang.item_traits("Katar"), gang.item_traits("Sword-Gnoblar")) == ([ItemTrait.ARMS], [])
