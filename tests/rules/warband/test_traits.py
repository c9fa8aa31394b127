import json

import pytest

from rules.archive import Undo
from rules.catalogue import published_lists
from rules.combat import fighter_of
from rules.postbattle.peoples import earns_experience, faction_of, race_of
from rules.rosters import ConfirmImport, ExportRoster, PreviewImport, read_roster
from rules.rosters.exporting import RosterExported
from rules.rosters.importing import ImportPreviewed
from rules.rosters.table import to_table
from rules.warband import EditWarrior, Recruit, RenameWarband, ShowWarband, Warband, Warrior, rating
from rules.warband.traits import Faction, Hated, ItemTrait, Race, Trait, WarbandTrait
from rules.warband.views import Roster
from tests.support.files import export, import_
from tests.support.game import ANNA, BORIS, CLARA, GM, one

# A warband as release 1.1 stored it, with each sentence that its rules searched for.
STORED = {
    "id": 1,
    "name": "Gang",
    "player": 2,
    "faction": "Undead",
    "notes": [
        "Entrance to the Catacombs: re-roll one die of every exploration",
        "Straggler: one more die at the next exploration, then drop any one",
        'Catacombs: next battle up to 3 warriors come up after turn 1, 8" from any enemy',
        "Grave robbers: hated by the next Sisters of Sigmar or Witch Hunters they fight",
    ],
    "warriors": [
        {
            "id": 1,
            "name": "Vlad",
            "kind": "hero",
            "type": "Vampire",
            "notes": [
                "Old Battle Wound",
                "Blind in the left eye",
                "Arena manual: Combat skills and +1 to maximum WS",
                "Gains no experience",
                "Bitter Enmity: hates the leader of Rats",
            ],
        }
    ],
}


@pytest.fixture
def game(game):
    game.found(ANNA, "Gang", faction="Reiklanders")
    game.found(BORIS, "Rats", faction="Skaven")
    return game


def edit(game, warrior="Captain", **fields):
    game.do(ANNA, EditWarrior(warrior=warrior, **fields))
    return game.warband("Gang").warriors[0]


def shown(game):
    return one(game.do(ANNA, ShowWarband()), Roster).warband.warriors[0]


def table_of(game):
    exported = one(game.do(ANNA, ExportRoster()), RosterExported)
    return to_table(exported.warband, exported.gold)


def load(game, data, actor=ANNA, **options):
    preview = one(
        game.do(actor, PreviewImport(sheet=read_roster(data), **options)), ImportPreviewed
    )
    game.do(actor, ConfirmImport(pending=preview.pending))
    return preview


@pytest.mark.parametrize(
    ("words", "traits"),
    [
        ({"type": "Vampire"}, [Race.VAMPIRE]),
        ({"type": "Vampire", "race": "Lizardman"}, [Race.OTHER]),
        ({"type": "Necromancer"}, [Trait.NECROMANCER]),
        ({"kind": "henchmen", "name": "Zombies 2"}, [Trait.NO_EXPERIENCE, Trait.ZOMBIE]),
        ({"kind": "henchmen", "name": "Zombie Hunters"}, []),
        ({"kind": "hired_sword", "name": "warlock"}, [Race.HUMAN]),
        ({"skills": ["hard to kill (only a 6)", "Fear"]}, [Trait.HARD_TO_KILL, Trait.CAUSES_FEAR]),
        ({"notes": ["Hardened: immune to fear"]}, [Trait.IMMUNE_TO_FEAR]),
        ({"notes": ["Cured of his Old Battle Wound", "Fear of spiders"]}, []),
    ],
)
def test_traits_are_recognised_in_a_new_warriors_words(words, traits):
    assert Warrior(**{"id": 1, "name": "Otto", "kind": "hero"} | words).traits == traits


def test_a_warband_stored_without_traits_gains_them_once_and_keeps_its_words():
    warband = Warband.model_validate_json(json.dumps(STORED))
    [vlad] = warband.warriors
    assert warband.traits == [Faction.UNDEAD, *WarbandTrait]
    of_vampires = {Trait.CAUSES_FEAR, Trait.IMMUNE_TO_PSYCHOLOGY, Trait.IMMUNE_TO_POISON}
    assert set(vlad.traits[5:]) == {*of_vampires, Trait.NO_PAIN}
    assert vlad.traits[:5] == [
        Race.VAMPIRE,
        Trait.OLD_BATTLE_WOUND,
        Trait.BLIND_LEFT,
        Trait.ARENA_TRAINED,
        Trait.NO_EXPERIENCE,
    ]
    assert [each.words for each in vlad.hatreds] == ["the leader of Rats"]
    assert (warband.notes, vlad.notes) == (STORED["notes"], STORED["warriors"][0]["notes"])
    assert Warband.model_validate_json(warband.model_dump_json()) == warband

    warband.traits, vlad.traits, vlad.hatreds = [], [], []
    assert Warband.model_validate_json(warband.model_dump_json()) == warband


def test_rewording_a_note_or_a_name_stops_no_rule(game):
    edit(game, notes="Old Battle Wound")
    assert edit(game, notes="A bad knee").traits == [Trait.OLD_BATTLE_WOUND]
    game.do(ANNA, Recruit(name="Warhounds", kind="henchmen"))
    edit(game, "Warhounds", name="Fang and Claw")
    assert not earns_experience(game.warband("Gang").warriors[-1])


def test_a_new_type_or_faction_takes_the_old_ones_traits_with_it(game):
    edit(game, type="Ogre", add_trait="Hard Head")
    assert edit(game, type="Captain").traits == [Trait.HARD_HEAD]
    game.do(ANNA, RenameWarband(faction="Clan Eshin"))
    assert game.warband("Gang").traits == [Faction.SKAVEN, Race.SKAVEN]


def test_a_removed_trait_stays_removed_until_that_is_undone(game):
    edit(game, skills="Hard to Kill")
    assert edit(game, remove_trait="hard to kill").traits == []
    assert edit(game, skills="Hard to Kill, Dodge").traits == []
    for _ in range(2):
        game.do(GM, Undo())
    assert game.warband("Gang").warriors[0].traits == [Trait.HARD_TO_KILL]


def test_a_trait_of_the_whole_list_can_be_taken_from_one_warrior_and_given_back(game):
    def in_a_fight():
        gang = game.warband("Gang")
        return {rule.name for rule in fighter_of(gang.warriors[0], gang, published_lists()).rules}

    game.do(ANNA, RenameWarband(faction="Dwarf Treasure Hunters"))
    edit(game, type="Dwarf Noble")
    assert {"Hard to Kill", "Hard Head"} <= in_a_fight()

    edit(game, remove_trait="hard head")
    assert {"Hard to Kill", "Hard Head"} & in_a_fight() == {"Hard to Kill"}
    assert "Hard Head" in game.refused(
        ANNA, EditWarrior(warrior="Captain", remove_trait="Hard Head")
    )

    edit(game, add_trait="Hard Head")
    assert "Hard Head" in in_a_fight()


def test_a_warrior_has_one_race_and_a_hired_sword_can_be_named(game):
    edit(game, add_trait="Elf")
    assert edit(game, add_trait="Dwarf").traits == [Race.DWARF]
    game.do(ANNA, Recruit(name="Grog", kind="hired_sword"))
    before = rating(game.warband("Gang"))
    edit(game, "Grog", type="Ogre")
    assert rating(game.warband("Gang")) == before - 5 + 25


def test_the_warbands_own_traits_and_an_items_are_corrected(game):
    edit(game, "the warband", add_trait="Skaven warband")
    edit(game, equipment="Sword, Gutripper")
    captain = edit(
        game, add_trait="Gutripper: Weapon or armour", remove_trait="Sword: Weapon or armour"
    )
    gang = game.warband("Gang")
    assert (faction_of(gang), race_of(gang, captain)) == (Faction.SKAVEN, Race.SKAVEN)
    assert gang.carried(captain, ItemTrait.ARMS) == ["Gutripper"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"warrior": "Captain", "experience": 3, "add_trait": "Flying"}, "Flying"),
        ({"warrior": "Captain", "remove_trait": "Frenzy"}, "Frenzy"),
        ({"warrior": "the warband", "experience": 3}, "only add or remove a trait"),
    ],
)
def test_a_bad_correction_is_refused_whole(game, fields, cause):
    before = game.warband("Gang")
    assert cause in game.refused(ANNA, EditWarrior(**fields))
    assert game.warband("Gang") == before


def test_a_hatred_follows_a_rename_and_can_be_removed(game):
    [hatred] = edit(game, notes="Bitter Enmity: hates Hero 2 of Rats").hatreds
    assert (hatred.of, hatred.warband, hatred.warrior) == (Hated.WARRIOR, 2, 2)
    game.do(BORIS, RenameWarband(name="Vermin"))
    game.do(BORIS, EditWarrior(warrior="Hero 2", name="Snik"))
    assert (shown(game).trait_labels(), shown(game).notes) == (["Hates Snik of Vermin"], [])
    captain = edit(game, remove_trait="Hates Snik of Vermin")
    assert captain.hatreds == captain.notes == []


def test_a_hatred_stored_as_words_is_linked_before_its_warband_is_renamed(game):
    def as_stored(draft):
        draft.get(Warband, 1).warriors[0] = Warrior(**STORED["warriors"][0])

    game.arrange(as_stored)
    game.do(BORIS, RenameWarband(name="Vermin"))
    assert shown(game).trait_labels()[-1] == "Hates the leader of Vermin"


def test_corrections_survive_a_roster_file_and_a_campaign_export(game):
    edit(game, skills="Fear", equipment="Sword, Ruby", add_trait="Hates the leader of Rats")
    edit(game, remove_trait="Causes fear", add_trait="Ruby: +1 on rarity rolls")
    edit(game, remove_trait="Sword: Weapon or armour")
    edit(game, "Lads", add_trait="Frenzy")
    edit(game, "the warband", add_trait="Entrance to the Catacombs", remove_trait="Human")
    gang = game.warband("Gang")
    assert load(game, table_of(game)).changes == []

    load(game, table_of(game), CLARA, name="Twins")
    twins = game.warband("Twins")
    assert (twins.warriors, twins.traits, twins.items) == (gang.warriors, gang.traits, gang.items)

    import_(game, export(game))
    assert game.warband("Gang") == gang


def test_a_file_changes_traits_by_its_column_or_by_new_words(game):
    edit(game, add_trait="Frenzy")
    load(game, b"name,kind,skills\nCaptain,hero,No Pain")
    assert game.warband("Gang").warriors[0].traits == [Trait.FRENZY, Trait.NO_PAIN]
    preview = load(game, b"name;kind;Traits\nCaptain;hero;STUPIDITY, Flying")
    assert game.warband("Gang").warriors[0].removed == [Trait.FRENZY, Trait.NO_PAIN]
    assert game.warband("Gang").warriors[0].traits == [Trait.STUPIDITY]
    assert "Flying" in preview.remarks[0]
