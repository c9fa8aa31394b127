import pytest

from rules.battle import Confirm, GiveAccount, GiveTakedowns, OpenForm, OpenTakedowns, Report
from rules.battle.accounts import FormOpened
from rules.battle.ending import BattleFinished
from rules.battle.takedowns import TakedownsOpened
from rules.postbattle import Foe, PostBattle
from rules.postbattle.commands import GainExperience, RollInjuries
from rules.warband import Kind, Recruit, RenameWarband, enlist, warband_named
from tests.support.battles import agree, battle, start
from tests.support.game import ANNA, BORIS, CLARA, GM, one

GANG = GiveAccount(
    out="lads 2", took_out="Captain: 1, Hero 2; Hero 2: Lads x2", experience="Lads", wyrdstone=2
)


def sequence(game, id):
    return game.read(lambda draft: draft.get(PostBattle, id))


@pytest.mark.parametrize("when", ["before the report", "before confirming", "after confirming"])
def test_a_form_reaches_the_post_battle_steps_whenever_it_comes(game, when):
    start(game, ANNA, "Rats")
    game.do(BORIS, GiveAccount(out="Hero 2, Lads 2"))
    actions = [(ANNA, Report(names=["Gang"])), (BORIS, Confirm())]
    position = ["before the report", "before confirming", "after confirming"].index(when)
    actions.insert(position, (ANNA, GANG))
    for actor, command in actions:
        assert game.warband("Gang").wyrdstone == 0
        game.do(actor, command)

    assert game.warband("Gang").wyrdstone == 2
    assert sequence(game, 1).unrolled == {3: 2}
    assert sequence(game, 2).aftermath.taken_out_by[2] == Foe(warband=1, warrior=1)
    game.do(ANNA, RollInjuries(dice="1 6"))
    game.do(ANNA, GainExperience())
    # Surviving, leading the winners and two enemies; surviving and two; surviving and the extra.
    gang = game.warband("Gang")
    assert [(each.count, each.experience) for each in gang.warriors] == [(1, 4), (1, 3), (3, 2)]


def test_a_form_does_not_put_the_confirm_button_out_of_date(game):
    start(game, ANNA, "Rats")
    game.do(ANNA, Report(names=["Gang"]))
    button = Confirm(battle=1, step=battle(game).step)
    game.do(ANNA, GANG)
    assert one(game.do(BORIS, button), BattleFinished).offers[0].label == "Injuries: Gang"


def test_a_form_can_be_corrected_until_the_first_step_is_rolled(game):
    start(game, ANNA, "Rats")
    game.do(ANNA, GANG)
    button = one(agree(game, ANNA, BORIS, "Gang"), BattleFinished).offers[0].command
    game.do(ANNA, GiveAccount(wyrdstone=1, out="Lads"))
    assert game.warband("Gang").wyrdstone == 1
    assert sequence(game, 1).aftermath.experience == {1: 2, 2: 2, 3: 1}
    game.do(ANNA, button)
    assert "is closed" in game.refused(ANNA, GiveAccount(battle=1, out="-"))
    game.do(BORIS, GiveAccount(out="-"))
    game.do(BORIS, GainExperience())
    assert "is closed" in game.refused(BORIS, GiveAccount(out="Lads"))
    assert "no form to fill in" in game.refused(CLARA, OpenForm())


def test_a_form_opens_with_those_whom_the_enemy_has_named(game):
    start(game, ANNA, "Rats")
    game.do(ANNA, GiveAccount(took_out="Captain: Hero 2, Lads 2"))
    fighters = one(game.do(BORIS, OpenForm()), FormOpened).account.fighters
    assert [each.out_of_action for each in fighters] == [0, 1, 2]


def test_a_form_sent_back_as_it_opened_changes_nothing(game):
    game.do(ANNA, Recruit(name="Otto, the 3rd: Bold", kind=Kind.HERO))
    start(game, ANNA, "Rats", "Orcs")
    kills = "otto, the 3rd: bold: 2, Lads (Orcs) 3, Captain (Rats)"
    game.do(ANNA, GiveAccount(out="-", took_out=kills))
    words = one(game.do(ANNA, OpenForm()), FormOpened).account.takedowns
    text = "\n".join(f"{hero}: {victims}" for hero, victims in words.items())
    assert len(battle(game).sides[0].account.takedowns) == 6
    assert "says that already" in game.refused(ANNA, GiveAccount(warband=1, took_out=text))


@pytest.mark.parametrize(
    "typed",
    [
        "Captain: 2; Hans: 1",
        "captain 2, hans",
        "Hero 2:\nCaptain: 2 Lads\nHans: Captain",
        "Hans x1, Captain: Lads, Hero 2",
    ],
)
def test_takedowns_are_read_as_people_type_them(game, typed):
    game.do(ANNA, Recruit(name="Hans", kind=Kind.HERO))
    start(game, ANNA, "Rats")
    game.do(ANNA, GiveAccount(took_out=typed, out="3 lads, Hans"))
    account = battle(game).sides[0].account
    assert sorted(each.hero for each in account.takedowns) == [1, 1, 4]
    assert account.out_of_action == {3: 3, 4: 1}


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"out": "Lads 5"}, "Lads had 4 models"),
        ({"out": "Captain, Captain"}, "Captain had 1 model"),
        ({"out": "Captian"}, "Did you mean Captain"),
        ({"out": "Lads some"}, "not a number"),
        ({"took_out": "Lads: 1"}, "no hero who fought"),
        ({"took_out": "Captain: 7"}, "The enemy had 6 models"),
        ({"took_out": "Captain: Captain; Hero 2: Captain"}, "you have named 2"),
        ({"experience": "Captain 101"}, "the limit is 100"),
        ({"experience": "Captain -1"}, "not a number"),
    ],
)
def test_an_impossible_form_is_refused(game, form, cause):
    start(game, ANNA, "Rats")
    assert cause in game.refused(ANNA, GiveAccount(**form))


def test_only_its_player_or_a_gm_fills_in_a_form(game):
    start(game, ANNA, "Rats")
    form = GiveAccount(battle=1, warband=1, fallen=["3.1", "3.4"])
    assert "Only the player of Gang" in game.refused(BORIS, form)
    assert "is for the players" in game.refused(CLARA, OpenForm(battle=1))
    game.do(GM, form)
    assert battle(game).sides[0].account.out_of_action == {3: 2}


def test_one_heros_menus_replace_his_takedowns_and_no_others(game):
    start(game, ANNA, "Rats")
    game.do(ANNA, GiveAccount(took_out="Captain: 1, Lads; Hero 2: Captain"))
    captain = {"battle": 1, "warband": 1, "hero": 1}
    enemies = one(game.do(ANNA, OpenTakedowns(**captain)), TakedownsOpened).enemies
    picked = {each.name: each.out_of_action for each in enemies}
    assert picked == {"Captain": 0, "Hero 2": 0, "Lads": 1, "Somebody else": 1}
    their_captain, their_hero, _, unlisted = (f"{each.id}.1" for each in enemies)

    twice = GiveTakedowns(**captain, victims=[their_captain])
    assert "you have named 2" in game.refused(ANNA, twice)
    assert "Only the player of Gang" in game.refused(BORIS, GiveTakedowns(**captain))
    game.do(ANNA, GiveTakedowns(**captain, victims=[their_hero, unlisted]))
    takedowns = [(each.hero, each.victim) for each in battle(game).sides[0].account.takedowns]
    assert takedowns == [(2, 1), (1, None), (1, 2)]


def test_the_menus_of_victims_hold_two_full_warbands_of_single_models(game):
    def swell(draft):
        for name in ("Rats", "Orcs"):
            for number in range(54):
                enlist(draft, warband_named(draft, name), f"{number:x>60}", Kind.HENCHMEN)

    game.arrange(swell)
    start(game, ANNA, "Rats", "Orcs")
    opened = one(game.do(ANNA, OpenTakedowns(battle=1, warband=1, hero=1)), TakedownsOpened)
    assert sum(each.models for each in opened.enemies) == 120 + 2


def test_forms_and_their_refusals_go_by_a_warbands_new_name(game):
    start(game, ANNA, "Rats", "Orcs")
    game.do(BORIS, RenameWarband(name="Mice"))
    assert one(game.do(BORIS, OpenForm()), FormOpened).name == "Mice"
    menu = one(game.do(ANNA, OpenTakedowns(battle=1, warband=1, hero=1)), TakedownsOpened)
    assert menu.enemies[0].name == "Captain (Mice)"
    game.do(ANNA, GiveAccount(took_out="Captain: Lads (Mice)"))
    agree(game, ANNA, BORIS, "Gang")
    game.do(BORIS, RollInjuries(dice="6"))
    game.do(BORIS, RenameWarband(name="Voles"))
    assert "form of Voles is closed" in game.refused(BORIS, OpenForm(battle=1))
    assert "Gang beat Voles" in game.refused(BORIS, Confirm(battle=1))
