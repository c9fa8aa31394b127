import pytest

from rules.mission import EndTurn, GiveOrder, PickOrder, PlaceUnit, SettleCombat, tables
from rules.mission.combat import CombatSettled
from rules.mission.placing import Placed
from tests.support.game import ANNA, BORIS, CLARA, GM, one
from tests.support.mission import Play


@pytest.fixture
def play(game):
    """Turn 1. Both sides have four actions and hold the right."""
    return Play(game).begin()


def test_ruling_3_slots_hold_two_and_the_middle_two_a_side(play):
    assert "full" in play.refused("move", "Rider Command", "left front")
    play.place("Orc 1", "left middle", "Orc 2", "left middle")
    play.order("move", "Rider 1", "left middle")
    play.order("move", "Rider 2", "left middle")
    play.order("move", "Rider Command", "left front")
    assert "full" in play.refused("move", "Rider Command", "left middle")


def test_ruling_3_contact_is_the_same_or_the_next_slot_of_an_area(play):
    play.place("Orc 1", "left middle", "Rider 2", "reserve")
    assert "in contact" in play.refused("move", "Rider 1", "centre front")
    assert "in contact" in play.refused("switch", "Rider 2", "Rider 1")
    assert "cannot charge" in play.refused("attack", "Rider 1", "Orc 2")
    assert "out of reach" in play.refused("attack", "Rider 3", "Orc 1")
    play.order("attack", "Rider 1", "Orc 1")
    assert play.unit("Rider 1").place == "left front"


def test_ruling_3_the_aggressor_acts_first(game, play):
    order = GiveOrder(verb="move", unit="Orc 1", to="left middle")
    assert "turn of the Free Riders" in game.refused(BORIS, order)
    play.hand_over()
    game.do(BORIS, order)
    assert play.mission.defender.actions == 3


def test_ruling_3_only_free_riders_attack_after_riding_into_a_held_area(play):
    assert "holds" in play.refused("attack", "Village Resistance", "Orc 5")
    assert "holds" in play.refused("move", "Village Resistance", "right middle")
    play.place("Village Resistance", "reserve", "Rider 1", "reserve")
    play.order("move", "Village Resistance", "right front")
    assert "Only cavalry" in play.refused("attack", "Village Resistance", "Orc 5")
    play.order("move", "Rider 1", "right front")
    play.order("attack", "Rider 1", "Orc 5")
    assert play.unit("Rider 1").place == "right middle"


def test_a_move_is_one_slot_and_one_a_turn(play):
    for unit, to in [("Rider 1", "right front"), ("Rider 1", "centre middle")]:
        assert "A move is one slot" in play.refused("move", unit, to)
    assert "A move is one slot" in play.refused("move", "Rider Command", "right middle")
    play.order("move", "Rider 3", "right front")
    play.order("move", "Rider 1", "centre front")
    assert "already moved" in play.refused("move", "Rider 1", "centre middle")
    assert play.mission.aggressor.actions == 2


def test_a_switch_swaps_reserve_and_front_for_one_action(play):
    play.order("switch", "Rider Command", "Rider 1")
    assert (play.unit("Rider Command").place, play.unit("Rider 1").place) == (
        "left front",
        "reserve",
    )
    assert play.mission.aggressor.actions == 3


def test_a_vacant_front_slot_is_entered_and_fought_from(game):
    play = Play(game, "Plunder").begin().place("Rider 1", "left middle", "Orc 2", "reserve")
    assert "not vacant" in play.refused("move", "Rider 1", "left enemy front")
    play.place("Orc 1", "eliminated")
    play.order("move", "Rider 1", "left enemy front")
    assert "out of reach" in play.refused("attack", "Rider 1", "Orc 5")
    play.fight("Rider 1", "Orc 3", "none")
    play.finish_turn(holds="left")
    assert "holds" in play.refused("attack", "Rider 1", "Orc 3")


def test_a_unit_is_attacked_once_a_turn(play):
    play.fight("Rider 1", "Orc 1", "none")
    assert "already been attacked" in play.refused("attack", "Rider 2", "Orc 1")
    assert "has already attacked" in play.refused("attack", "Rider 1", "Orc 2")
    play.finish_turn(actions=1)
    play.fight("Rider 2", "Orc 1", "none")
    assert "No actions are left" in play.refused("attack", "Rider 1", "Orc 2")


def test_the_command_unit_has_two_leader_actions(play):
    play.order("move", "Rider Command", "right front")
    play.order("wait")
    assert "2 leader actions" in play.refused("wait")
    play.place("Rider 1", "reserve")
    assert "2 leader actions" in play.refused("switch", "Rider 1", "Rider Command")


def test_a_commander_supports_or_rallies_but_not_both(play):
    play.place("Rider 1", "routed")
    play.order("support", "Rider Command", "Rider 2")
    assert "cannot rally" in play.refused("rally", None, "Rider 1")
    play.finish_turn(actions=4)
    play.order("rally", None, "Rider 1", dice="3")
    assert "cannot give support" in play.refused("support", "Rider Command", "Rider 2")


def test_ruling_2_a_routed_unit_waits_in_reserve_until_rallied_on_4(play):
    play.fight("Rider 1", "Orc 1", "attacker rout")
    play.order("rally", None, "Rider 1", dice="3")
    assert "routed" in play.refused("move", "Rider 1", "left front")
    play.order("rally", None, "Rider 1", dice="4")
    assert (play.unit("Rider 1").place, play.unit("Rider 1").routed) == ("reserve", False)


def test_reserve_and_flank_support_give_one_each(play):
    play.place("Rider 4", "reserve")
    play.order("support", "Rider Command", "Rider 1")
    assert "+1 is the most" in play.refused("support", "Rider 4", "Rider 1")
    assert "already supports" in play.refused("support", "Rider Command", "Rider 2")
    assert "stays in reserve" in play.refused("move", "Rider Command", "right front")
    play.order("attack", "Rider 1", "Orc 1")
    assert play.modifiers() == ({"reserve support": 1, "flank support": 1}, {})
    play.settle("none")
    play.order("attack", "Rider 2", "Orc 2")
    assert play.modifiers() == ({}, {})


def test_support_serves_in_defence_but_not_against_shooting(play):
    play.place("Rider 2", "reserve")
    play.order("support", "Rider Command", "Rider 1")
    play.order("support", "Rider 2", "Rider 3")
    play.hand_over()
    play.order("shoot", "Orc 1", "Rider 1")
    assert play.modifiers() == ({}, {})
    play.settle("none")
    play.order("attack", "Orc 3", "Rider 3")
    assert play.modifiers() == ({"flank support": 1}, {"reserve support": 1})


@pytest.mark.parametrize(
    ("weather", "shot", "melee"),
    [
        ("Fog", {"fog": -1}, {"fog": -1}),
        ("Rain and mud", {"rain": -1}, {}),
        ("Possible rain", {}, {}),
    ],
)
def test_weather_modifies_combat(game, weather, shot, melee):
    play = Play(game, weather=weather).begin(holds="centre")
    play.order("shoot", "Rider 1", "Orc 1")
    assert play.modifiers() == (shot, {})
    play.settle("none")
    play.order("attack", "Village Resistance", "Orc 5")
    assert play.modifiers() == (melee, {})


@pytest.mark.parametrize(("before", "after"), [("Fog", "Clear"), ("Possible rain", "Rain and mud")])
@pytest.mark.parametrize("who", ["actions", "their_actions"])
def test_ruling_7_a_one_on_the_d4_changes_the_weather(game, before, after, who):
    play = Play(game, weather=before).begin(actions=2, holds="centre")
    assert play.mission.weather == before
    play.order("move", "Rider 1", "left middle")
    play.finish_turn(**{who: 1})
    assert play.mission.weather == after


def test_ruling_2_the_house_table_by_margin():
    expected = ["none", "recoil", "recoil", "rout", *["eliminated"] * 5]
    assert [tables.house_harm(margin) for margin in range(9)] == expected


@pytest.mark.parametrize(
    ("dice", "rider", "orc"),
    [
        ("3 4", "left middle", "left front"),
        ("3 3", "left middle", "reserve"),
        ("4 1", "left middle", "eliminated"),
        ("1 4", "left front", "left front"),
        ("1 5", "reserve", "left front"),
        ("1 6", "eliminated", "left front"),
    ],
)
def test_ruling_2_the_house_table_adds_the_modifiers(play, dice, rider, orc):
    play.order("attack", "Rider 1", "Orc 1")  # at +1, for Rider 2 behind it
    play.settle(dice=dice)
    assert (play.unit("Rider 1").place, play.unit("Orc 1").place) == (rider, orc)
    assert play.unit("Rider 1").routed is (rider == "reserve") and not play.unit("Orc 1").routed


def test_ruling_2_either_player_enters_an_outcome(game, play):
    play.order("attack", "Rider 1", "Orc 1")
    assert "combat waits" in play.refused("wait")
    assert "combat waits" in game.refused(ANNA, EndTurn())
    assert "Only this mission's players" in game.refused(CLARA, SettleCombat(outcome="none"))
    settled = one(game.do(BORIS, SettleCombat(outcome="Target Rout")), CombatSettled)
    assert play.unit("Orc 1").routed and not settled.rolls
    assert "No combat" in game.refused(ANNA, SettleCombat())


def test_a_recoil_goes_on_past_a_full_slot(play):
    play.place("Rider 3", "left middle")
    play.fight("Rider 3", "Orc 1", "attacker recoil")
    assert play.unit("Rider 3").place == "reserve"


def test_a_shooter_risks_nothing_and_needs_a_clear_line(game, play):
    play.order("shoot", "Rider 1", "Orc 1")
    assert "no harm" in game.refused(ANNA, SettleCombat(outcome="attacker rout"))
    play.settle(dice="1 6")
    assert play.unit("Rider 1").place == "left front"
    play.order("move", "Rider 3", "centre middle")
    assert "in contact" in play.refused("shoot", "Rider 3", "Orc 3")
    assert "block the shot" in play.refused("shoot", "Rider 4", "Orc 3")
    assert "another area" in play.refused("shoot", "Rider 2", "Orc 3")


def test_the_monks_try_once_and_do_nothing_else(game):
    play = Play(game, district="Sharuun").begin()
    assert "stay in reserve" in play.refused("move", "Benaudi Monks", "right front")
    assert "stay in reserve" in game.refused(ANNA, PlaceUnit(unit="Benaudi Monks", to="routed"))
    play.order("assassinate", dice="4")
    assert play.result is None and "one attempt" in play.refused("assassinate")
    play.hand_over()
    assert "reserve" in play.refused("shoot", "Orc 1", "Benaudi Monks")


def test_ruling_11_actions_are_spent_while_they_can_be_leader_actions_aside(game):
    play = Play(game, "Plunder").begin(actions=3)
    assert "3 actions left, and must spend 1 more" in game.refused(ANNA, EndTurn())
    for number in range(1, 5):
        play.place(f"Rider {number}", "eliminated")
    assert {"move", "support", "wait"} <= play.verbs()
    assert "without dice" in game.refused(ANNA, EndTurn(dice="2 2"))
    game.do(ANNA, EndTurn())
    assert play.mover is BORIS


def test_placing_by_hand_is_free_announced_and_keeps_the_limits(game, play):
    placed = one(game.do(BORIS, PlaceUnit(unit="orc 1", to="Right Middle")), Placed)
    assert (placed.was, placed.now) == ("left front", "right middle")
    assert play.mission.aggressor.actions == play.mission.defender.actions == 4
    assert "Shadow Forces" in game.refused(ANNA, PlaceUnit(unit="Orc 2", to="eliminated"))
    assert "full" in game.refused(ANNA, PlaceUnit(unit="Rider 1", to="centre enemy front"))


def test_only_a_sides_player_or_a_gm_gives_its_orders(game, play):
    order = GiveOrder(verb="move", unit="Rider 1", to="left middle")
    for actor in (BORIS, CLARA):
        assert "player of the Free Riders" in game.refused(actor, order)
        assert "player of the Free Riders" in game.refused(actor, EndTurn())
    assert game.do(GM, order).letters[0].stand_in


def test_a_menu_acts_once_and_takes_only_what_it_offered(game, play):
    pick = PickOrder(mission=play.id, step=play.mission.step, order="wait:0:0:reserve")
    assert "not on offer" in game.refused(ANNA, pick.model_copy(update={"order": "move:99"}))
    game.do(ANNA, pick)
    assert "out of date" in game.refused(ANNA, pick)
    assert play.mission.aggressor.actions == 3
