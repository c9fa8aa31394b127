"""What holds across a round or a turn. Every number is worked out from the rulebook's charts."""

import pytest

from rules.archive import Undo
from rules.battle import Battle, Report
from rules.battle.starting import AddSide
from rules.combat import State
from rules.core import Refusal
from rules.fight import (
    BreakAway,
    FightOn,
    MakeAttack,
    Mark,
    PassTurn,
    Repeat,
    Rout,
    Shoot,
    ShowFight,
    ShowOdds,
    TakeTest,
    Trial,
)
from rules.fight.attacking import Fought
from rules.fight.turns import RoutTested
from rules.fight.weighing import OddsShown
from tests.rules.fight.moves import (
    DOWN,
    OUT,
    STUNNED,
    attack,
    end_turn,
    give,
    hurt,
    lose,
    needs,
    strikers,
)
from tests.support.game import ANNA, BORIS, CLARA, GM, one
from tests.support.lineups import scene
from tests.support.thumb import controls_of


def no_harm(game, attacker, target, **options):
    asked = ShowOdds(attacker=attacker, target=target, **options)
    return one(game.do(ANNA, asked), OddsShown).chances["no harm"]


def test_a_defenders_spines_come_before_the_attack_once_a_round(game):
    give(game, BORIS, "Thralls", skills="Spines")
    # S1 fells him one time in six. His dagger harms 47 times in 216, as it allows a save of 6.
    assert no_harm(game, "Marksmen 1", "Thralls 1") == f"{1 - 5 / 6 * 47 / 216:.1%}"

    assert strikers(attack(game, "Odo", "Thralls 1", "6 1", charging=True)) == ["Thralls 1"]
    assert hurt(game) == {"Odo": DOWN}
    assert needs(attack(game, "Hans", "Thralls 1", "5 1")) == ["wound 6", "hit 4"]
    assert needs(game.do(BORIS, Repeat(back=True, dice="1"))) == ["hit 4"]


def test_a_crossbow_pistol_opens_a_fight_and_does_not_let_its_owner_finish_the_target(game):
    give(game, ANNA, "Odo", equipment="Club, Crossbow Pistol")
    # The shot harms one time in nine, and the club one in four.
    assert no_harm(game, "Odo", "Thralls 1", charging=True) == f"{8 / 9 * 3 / 4:.1%}"
    assert no_harm(game, "Odo", "Thralls 1") == "75.0%"

    outcome = attack(game, "Odo", "Thralls 1", "6 3 3 1", charging=True)
    assert needs(outcome) == ["hit 6", "wound 3", "hit 4"]
    assert hurt(game) == {"Thralls 1": STUNNED}
    assert needs(attack(game, "Thralls 2", "Odo", "1", BORIS, charging=True)) == ["hit 4"]


def test_simultaneous_combat_lets_the_felled_strike_unless_he_was_slower(game):
    game.rule("combat.simultaneous", "on")
    attack(game, "Warriors 1", "Thralls 1", "4 4 5 4 4 3", weapon="Axe", both=True)
    attack(game, "Warriors 2", "Thralls 2", "4 4 5", weapon="Axe")
    game.do(BORIS, Repeat(back=True, dice="4 4 1"))
    assert hurt(game) == {
        "Thralls 1": OUT,
        "Warriors 1": STUNNED,
        "Thralls 2": OUT,
        "Warriors 2": DOWN,
    }
    charge = attack(game, "Warriors 3", "Brethren 1", "4 4 1", weapon="Axe", charging=True)
    assert not one(charge, Fought).back


def test_hatred_and_a_flail_count_in_the_first_round_only(game):
    give(game, ANNA, "Hans", equipment="Flail", notes="Hates Choir")
    first = attack(game, "Hans", "Thralls 1", "3 4 1", charging=True)
    assert needs(first) == ["hit 4", "re-roll 4", "wound 2"]
    end_turn(game)
    assert needs(game.do(BORIS, FightOn(dice="6 1 1 4 3"))) == ["hit 4", "hit 4", "wound 4"]


def test_fighting_on_strikes_in_one_order_for_a_whole_combat(game):
    first = attack(game, "Thralls 1", "Gunther", "1 1 1", BORIS, charging=True, both=True)
    second = attack(game, "Magister", "Gunther", "1 1", BORIS, charging=True, both=True)
    assert (strikers(first), strikers(second)) == (["Thralls 1", "Gunther"], ["Magister"])
    attack(game, "Thralls 2", "Odo", "1 1 1", BORIS, charging=True, both=True)
    assert "no such combat" in game.refused(ANNA, FightOn())

    assert len(end_turn(game, BORIS).combats) == 2
    # The two at I4 roll off. Odo wins his roll-off, and stuns the Thrall before his time.
    outcome = game.do(ANNA, FightOn(dice="2 5  1 1  1 1  1    6 1  4 1 4 3"))
    assert strikers(outcome) == ["Magister", "Gunther", "Thralls 1", "Odo"]
    assert hurt(game) == {"Thralls 2": STUNNED} and not one(outcome, Fought).board.combats


def test_who_stood_up_strikes_last_and_the_fallen_wait_for_the_standing(game):
    attack(game, "Gunther", "Thralls 1", "3 1 4 1")
    attack(game, "Thralls 2", "Gunther", "1", BORIS)
    game.do(ANNA, PassTurn(side="Reavers"))
    [blow, _] = one(game.do(ANNA, FightOn(dice="1 1 1")), Fought).blows
    assert (blow.by, blow.target) == ("Gunther", "Thralls 2")

    game.do(ANNA, Mark(model="Gunther", state=DOWN))
    game.do(ANNA, PassTurn(side="Reavers"))
    assert strikers(game.do(ANNA, FightOn(dice="1 1 1"))) == ["Thralls 2", "Gunther"]


def test_a_combat_waits_through_a_third_sides_turn(game):
    game.found(CLARA, "Orcs")
    game.do(ANNA, AddSide(warband="Orcs"))
    attack(game, "Gunther", "Thralls 1", "1 1 1", both=True)
    game.do(ANNA, PassTurn(side="Orcs"))
    assert "no such combat" in game.refused(ANNA, FightOn())
    assert list(end_turn(game).combats.values()) == ["Gunther v Thralls 1"]


def test_a_group_shoots_until_its_target_falls(game):
    volley = Shoot(attacker="Marksmen", target="Thralls 1", group=True, cover=True, dice="4 5 3 1")
    outcome = game.do(ANNA, volley)
    assert needs(outcome) == ["hit 5", "hit 5", "wound 3"] and hurt(game) == {"Thralls 1": DOWN}
    last = game.do(ANNA, Shoot(attacker="Marksmen", target="Ulf", group=True, dice="1"))
    assert strikers(last) == ["Marksmen 3"]


def test_the_rout_test_comes_before_a_stunned_leader_recovers(game):
    lose(game, BORIS, "Thralls 1", "Thralls 2")
    game.do(BORIS, Mark(model="Magister", state=STUNNED))
    end_turn(game)
    assert one(game.do(BORIS, Rout(dice="3 4")), RoutTested).check.need == 7
    end_turn(game), end_turn(game)
    assert one(game.do(BORIS, Rout(dice="4 4")), RoutTested).check.need == 8


def test_routing_too_early_is_a_warning_with_a_way_on(game):
    with pytest.raises(Refusal, match="routing begins at 2") as warning:
        game.do(BORIS, Rout(voluntary=True))
    game.do(BORIS, warning.value.offers[0].command)
    assert scene(game).fight.routed == [2]
    assert game.read(lambda draft: draft.get(Battle, 1)).has_report


def test_stupidity_and_herbs_stay_on_the_card_until_they_are_dealt_with(game):
    give(game, BORIS, "Ulf", skills="Stupidity")
    give(game, BORIS, "Pike", profile="W2", equipment="Spear, Healing Herbs")
    game.do(BORIS, Mark(model="Pike", wounds=1))
    game.do(BORIS, Mark(model="Magister", state=DOWN))
    assert [each.duty for each in end_turn(game).due] == ["stupidity", "herbs"]

    # The leader was still down when the test was due, so 8 fails. The last die is what Ulf does.
    game.do(BORIS, TakeTest(model="Ulf", test=Trial.STUPIDITY, leader=True, dice="4 4 5"))
    assert "stupidity" in game.refused(BORIS, MakeAttack(attacker="Ulf", target="Odo"))
    herbs, after = controls_of(game.do(BORIS, ShowFight()))[:2]
    assert (herbs.label, after.label) == ("Herbs: Pike", "Attack")
    game.do(BORIS, herbs.command)
    assert not scene(game).fight.lost and not scene(game).fight.duties


def test_one_who_is_all_alone_takes_a_hit_from_each_enemy_flees_and_rallies(game):
    attack(game, "Gunther", "Thralls 1", "1 1")
    attack(game, "Odo", "Thralls 1", "1 1")
    game.do(BORIS, TakeTest(model="Thralls 1", test=Trial.ALL_ALONE, dice="4 4"))
    outcome = game.do(BORIS, BreakAway(model="2.5.1", dice="3 3 2 5"))
    assert needs(outcome) == ["wound 4", "wound 4"] and 'flees 7"' in game.words(outcome)
    assert hurt(game) == {"Thralls 1": State.FLEEING}

    board = end_turn(game)
    assert [each.duty for each in board.due] == ["rally"] and not board.combats
    game.do(BORIS, TakeTest(model="Thralls", test=Trial.RALLY, leader=True, dice="4 4"))
    assert hurt(game) == {}


def test_frenzy_doubles_attacks_until_he_is_marked_down(game):
    give(game, ANNA, "Odo", skills="Frenzy")
    assert len(needs(attack(game, "Odo", "Thralls 1", "1 1 1"))) == 3
    for state in (DOWN, State.STANDING):
        game.do(ANNA, Mark(model="Odo", state=state))
    assert len(needs(attack(game, "Odo", "Thralls 1", "1 1"))) == 2


def test_the_monster_keeps_its_feet_and_its_wounds_and_death_are_on_the_form(game):
    def hunt(draft):
        battle = draft.get(Battle, 1)
        battle.scenario, battle.monster = "Monster Hunt", "Griffon"

    game.arrange(hunt)
    attack(game, "Warriors 1", "Griffon", "4 6 1", weapon="Axe", strength=1)  # a critical
    attack(game, "Gunther", "Griffon", "4 6 1 4", weapon="Mace", strength=1)  # its last two Wounds
    assert hurt(game) == {}
    attack(game, "Hans", "Griffon", "4 3 5", weapon="Flail", charging=True)
    game.do(ANNA, Report(names=["Reavers"]))
    claims = game.read(lambda draft: draft.get(Battle, 1)).side(1).claims
    assert [(each.warrior, each.times, each.award) for each in claims] == [
        (1, 2, "xp +1"),
        (5, 2, "xp +1"),
        (2, 1, "xp +2"),
    ]


@pytest.mark.parametrize(
    ("attacker", "target", "reminder"),
    [
        ("Gunther", "Ulf", None),
        ("Odo", "Ulf", "They roll off to strike."),
        ("Odo", "Odo strikes twice", "Odo strikes twice strikes first."),
    ],
)
def test_only_an_attacker_who_may_be_out_of_order_is_reminded(game, attacker, target, reminder):
    give(game, BORIS, "Magister", name="Odo strikes twice")
    outcome = attack(game, attacker, target, "1", weapon="Dagger")
    assert one(outcome, Fought).notes == ([f"Strike order: {reminder}"] if reminder else [])


@pytest.mark.parametrize(
    "source",
    [{"skills": "Hard to Kill"}, {"notes": "hard to kill"}, {"type": "Gaoler"}],
)
def test_a_trait_that_was_removed_by_hand_is_not_applied_until_it_is_added_again(game, source):
    def wounded(**correction):
        give(game, BORIS, "Ulf", **correction)
        attack(game, "Odo", "Ulf", "6 5 1 5", weapon="Sword")
        state = hurt(game)["Ulf"]
        game.do(GM, Undo())
        return state

    assert wounded(**source) is STUNNED
    assert wounded(remove_trait="Hard to Kill") is OUT
    assert wounded(add_trait="Hard to Kill") is STUNNED
