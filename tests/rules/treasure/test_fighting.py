"""A hunt fought through the bot."""

import pytest

from rules.archive import Undo
from rules.battle import Confirm, Status
from rules.fight import AnswerTakeBack, AskTakeBack, MakeAttack, Mark, PassTurn, Rout
from rules.fight.attacking import Fought
from rules.treasure import Deploy, Falter, Hunt, JoinHunt, Split, StartHunt, TurnCounter
from tests.support.battles import battle
from tests.support.fights import choir, reavers
from tests.support.game import ANNA, BORIS, CLARA, GM, one
from tests.support.lineups import attackers, muster, put_out, scene, states

FIRST_GROUP = ["Gunther", "Warriors 1", "Warriors 2"]


@pytest.fixture
def game(game):
    """The Reavers, the Choir and two Orcs play in that order, each with a group on the table."""
    muster(game, (ANNA, reavers()), (BORIS, choir()))
    game.found(CLARA, "Orcs", heroes=1, henchmen=1)
    game.do(ANNA, StartHunt(opponent="Choir", counters=True))
    game.do(CLARA, JoinHunt())
    game.do(ANNA, Split(split="Gunther, Warriors x2; Hans, Warriors, Marksmen; Odo, Marksmen x2"))
    game.do(BORIS, Split(split="Magister, Thralls x2; Ulf, Brethren x2; Pike, Brethren"))
    game.fate.load(1, 1)
    game.do(ANNA, Deploy(dice="6 5 4 1 2 3 6 5 4"))
    return game


def hunt(game):
    return game.read(lambda draft: draft.get(Hunt, 1))


def test_reserves_neither_fight_nor_are_hit_until_they_come_on(game):
    assert attackers(game, ANNA) == FIRST_GROUP
    for attacker, target in (("Hans", "Magister"), ("Gunther", "Ulf")):
        assert "has not arrived" in game.refused(ANNA, MakeAttack(attacker=attacker, target=target))
    game.do(ANNA, Mark(model="Gunther", state="stunned"))
    assert "turn of Reavers" in game.refused(BORIS, PassTurn())
    game.do(ANNA, PassTurn())
    game.do(BORIS, PassTurn())
    game.fate.load(1)
    game.do(CLARA, PassTurn(dice="4 7"))
    assert attackers(game, ANNA) == ["Hans", "Marksmen 1", "Warriors 1", "Warriors 2", "Warriors 3"]
    assert states(game) == {"Gunther": "knocked_down"}
    assert hunt(game).turn == scene(game).fight.turn == 2


def test_a_monster_charges_with_its_own_profile_and_recovers_once_a_round(game):
    game.fate.load(10, 7)  # a Dire Wolf, then a Chaos Beast
    game.do(ANNA, TurnCounter())
    game.do(ANNA, TurnCounter())

    def needs(attacker, target, dice, weapon=""):
        command = MakeAttack(attacker=attacker, target=target, weapon=weapon, dice=dice)
        [blow] = one(game.do(BORIS if target != "Dire Wolf" else ANNA, command), Fought).blows
        assert not blow.working.not_applied
        return [die.need for die in blow.working.dice if die.need]

    assert needs("Dire Wolf", "Warriors 1", "4 1 2") == [4, 4, 3]  # two attacks, at S4
    assert needs("Dire Wolf", "Warriors 1", "1") == [4]
    assert needs("Chaos Beast", "Warriors 2", "3 2") == [3, 3]  # WS4
    assert needs("Gunther", "Dire Wolf", "3 4 4", "Mace") == [3, 4]
    assert states(game) == {"Dire Wolf": "knocked_down"}  # it feels no pain
    game.do(ANNA, PassTurn())
    game.do(BORIS, PassTurn())
    assert states(game) == {"Dire Wolf": "knocked_down"}
    game.do(CLARA, PassTurn(dice="1"))
    assert states(game) == {}


def test_the_last_model_on_the_table_brings_the_choice_and_no_rout_test(game):
    put_out(game, "Magister", "Thralls 1", "Thralls 2")
    assert hunt(game).hunter(2).must_choose
    assert "must first send a group or rout" in game.refused(ANNA, PassTurn())
    game.do(BORIS, Mark(model="Magister", state="standing"))
    assert not hunt(game).hunter(2).must_choose
    put_out(game, "Magister")
    game.do(BORIS, Falter(how="send"))
    game.fate.load(1)
    game.do(ANNA, PassTurn(dice="3"))
    assert attackers(game, BORIS) == ["Ulf", "Brethren 1", "Brethren 2"]
    assert scene(game).fight.rout_due is None and "no rout tests" in game.refused(BORIS, Rout())


def test_the_last_warband_standing_wins_with_the_forms_filled_in(game):
    game.do(ANNA, MakeAttack(attacker="Gunther", target="Thralls 1", weapon="Mace", dice="3 4 5"))
    wiped = put_out(game, "Captain", "Lads").entry.number
    assert hunt(game).hunter(3).out
    game.do(GM, Undo(action=wiped))
    assert not hunt(game).hunter(3).out
    put_out(game, "Lads")
    assert "in its own turn" in game.refused(BORIS, Rout(voluntary=True))
    game.do(ANNA, PassTurn())
    game.do(BORIS, Rout(voluntary=True))
    game.do(BORIS, AskTakeBack())
    game.do(ANNA, AnswerTakeBack())
    assert not hunt(game).hunter(2).out
    game.do(BORIS, Rout(voluntary=True))
    ended = battle(game)
    assert (ended.status, ended.winners) == (Status.REPORTED, [1])
    assert [side.account.out_of_action for side in ended.sides] == [{}, {5: 1}, {1: 1, 2: 1}]
    assert [(each.hero, each.victim) for each in ended.sides[0].account.takedowns] == [(1, 5)]
    game.do(ANNA, Confirm())
    assert hunt(game).over


def test_a_rout_passes_the_turn_and_those_wiped_out_by_hand_stay_out(game):
    game.do(BORIS, Falter(how="wiped"))
    game.do(BORIS, Falter(how="send"))
    game.fate.load(1)
    game.do(ANNA, Rout(voluntary=True, dice="3"))
    assert (hunt(game).current.name, battle(game).status) == ("Choir", Status.PLAYING)
    assert attackers(game, BORIS) == ["Ulf", "Brethren 1", "Brethren 2"]
    assert "has left the game" in game.refused(BORIS, MakeAttack(attacker="Ulf", target="Gunther"))
