import pytest

from rules.battle import (
    Confirm,
    Dispute,
    Forfeit,
    GiveAccount,
    GiveTakedowns,
    Report,
    Settle,
    ShowBattle,
    StartBattle,
)
from rules.battle.starting import ChooseRole, ChooseScenario
from rules.postbattle.sequence import GRAVE_ROBBERS, TUNNELS
from tests.support.aftermath import setting
from tests.support.battles import start
from tests.support.game import ANNA, BORIS, CLARA, GM


@pytest.fixture(autouse=True)
def warbands(game):
    for actor, name in [(ANNA, "Gang"), (BORIS, "Rats"), (CLARA, "Orcs")]:
        game.found(actor, name)


def test_the_start_shows_the_scenarios_roll_and_only_the_notes_that_bear_on_a_battle(game):
    game.arrange(setting(notes=[TUNNELS, GRAVE_ROBBERS]))
    said = game.shown(ANNA, StartBattle(opponents=["Rats"], dice="3 4"))
    assert "They play **Skirmish**" in said and "2D6 [3] [4] (typed)" in said
    assert "Catacombs" in said and "Grave robbers" not in said


def test_choices_name_who_made_them(game):
    game.do(ANNA, StartBattle(opponents=["Rats"], dice="6 6 5 2"))
    game.fate.load(5, 2)
    assert "Gang pick Breakthrough" in game.shown(ANNA, ChooseScenario(name="Breakthrough"))
    assert "Gang choose to attack" in game.shown(ANNA, ChooseRole(role="attacker"))


def test_a_report_and_its_confirmation(game):
    start(game, ANNA, "Rats")
    assert "Gang beat Rats" in game.shown(ANNA, Report(names=["Gang"]))
    said = game.shown(BORIS, Confirm())
    assert "Confirmed by Rats" in said and "No casualties entered" in said
    assert "No battle is under way" in game.shown(ANNA, ShowBattle())


def test_a_dispute_a_draw_and_a_forfeit(game):
    start(game, ANNA, "Rats", "Orcs")
    game.do(ANNA, Report(names=["Gang", "Orcs"]))
    game.do(BORIS, Dispute(reason="No alliance"))
    game.found(GM, "Dwarfs")
    start(game, GM, "Orcs")
    assert "Disputed: Gang and Orcs beat Rats" in game.shown(CLARA, ShowBattle())
    assert "Gang, Rats and Orcs drew" in game.shown(GM, Settle(battle=1, names=["draw"]))
    assert "by forfeit" in game.shown(GM, Forfeit(names=["Orcs"]))


def test_an_account_is_read_back(game):
    start(game, ANNA, "Rats")
    account = GiveAccount(
        out="Lads 2", took_out="Captain: Hero 2", experience="Hero 2 +1", wyrdstone=3
    )
    said = game.shown(BORIS, account)
    assert "Lads ×2" in said and "Captain put out: Hero 2" in said
    assert "Hero 2 +1" in said and "3 shards" in said
    kills = GiveTakedowns(battle=1, warband=1, hero=2, victims=["2/1.1", "2/3.1", "2/3.2"])
    assert "Hero 2 put out: Captain, Lads ×2" in game.shown(ANNA, kills)


def test_a_scenario_that_ends_in_a_mark_gets_no_full_stop(game):
    said = game.shown(ANNA, StartBattle(opponents=["Rats"], scenario="Ambush!"))
    assert "They play **Ambush!**" in said and "!**." not in said
