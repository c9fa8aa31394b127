from dataclasses import replace

import pytest

from cogs.kit import cards_of, person
from rules.archive import Download
from rules.archive.records import Records
from rules.chapter import Close, Reveal
from rules.chapter.closing import ChapterClosed
from rules.core import Unconfirmed, waiting
from rules.core.chronicle import ChronicleLine
from rules.mission import (
    FAMILY,
    Abandon,
    Concede,
    Conclude,
    EndTurn,
    GiveOrder,
    ShowBoard,
    ShowMore,
    ShowTally,
    StartMission,
)
from rules.mission.combat import CombatSettled
from rules.mission.ending import Tally
from rules.mission.turns import HourReported
from rules.mission.views import BoardShown
from tests.support.game import ANNA, BORIS, CLARA, GM, every, one
from tests.support.mission import Play

RIDERS, SHADOW = "Free Riders", "Shadow Forces"
STANDARD = ["Kill the Leader", "Scout", "Disruption"]
ALL = [*STANDARD, "Plunder", "Terror"]


@pytest.mark.parametrize("objective", STANDARD)
@pytest.mark.parametrize(
    ("gone", "result"),
    [
        (["Orc 5"], (RIDERS, "vacant_slot")),
        (["Village Resistance"], (SHADOW, "vacant_slot")),
        (["Orc 5", "Village Resistance"], (SHADOW, "both_vacant")),
    ],
)
def test_ruling_4_a_vacant_front_loses_at_the_end_of_the_turn(game, objective, gone, result):
    play = Play(game, objective).begin()
    for unit in gone:
        play.place(unit, "eliminated")
    play.hand_over()
    assert play.result is None
    play.hand_over()
    assert play.result == result


def test_ruling_4_a_unit_anywhere_in_the_area_keeps_the_slot(game):
    play = Play(game).begin().place("Village Resistance", "right middle")
    play.finish_turn()
    assert play.result is None


@pytest.mark.parametrize("objective", ["Plunder", "Terror"])
def test_ruling_5_plunder_and_terror_go_on_past_a_vacant_slot(game, objective):
    play = Play(game, objective).begin().place("Orc 5", "eliminated")
    play.finish_turn()
    play.place("Village Resistance", "eliminated", "Rider 1", "left middle").finish_turn()
    assert play.result is None


@pytest.mark.parametrize("objective", ["Plunder", "Terror"])
def test_an_aggressor_without_units_has_lost(game, objective):
    play = Play(game, objective).begin()
    for unit in play.mission.units_of(play.mission.acting):
        play.place(unit.name, "eliminated")
    play.finish_turn()
    assert play.result == (SHADOW, "wiped_out")


def test_ruling_6_eight_turns_with_a_report_every_third(game):
    play = Play(game).begin().place("Rider 1", "left middle")
    reported = []
    for _ in range(8):
        assert play.result is None
        reported += [each.mission.turn for each in every(play.finish_turn(), HourReported)]
    assert play.result == (SHADOW, "time_limit") and reported == [3, 6]


@pytest.mark.parametrize("objective", ALL)
def test_the_defender_wins_at_the_time_limit(game, objective):
    game.rule("mission.turns", 1)
    play = Play(game, objective).begin()
    play.finish_turn()
    assert play.result == (SHADOW, "time_limit")


@pytest.mark.parametrize("objective", ALL)
def test_ruling_9_two_turns_with_nobody_in_the_middle_are_a_draw(game, objective):
    play = Play(game, objective).begin()
    play.finish_turn()
    play.finish_turn()
    assert play.result == (None, "draw")


def test_ruling_9_a_charge_that_is_thrown_back_starts_the_count_again(game):
    play = Play(game).begin()
    play.finish_turn(actions=4)
    play.fight("Rider 1", "Orc 1", "attacker recoil")
    play.finish_turn()
    play.finish_turn()
    assert play.result is None
    play.finish_turn()
    assert play.result == (None, "draw")


def test_the_hunted_leader_must_fill_a_vacant_slot_and_dies_there(game):
    play = Play(game, "Kill the Leader").begin(holds="left")
    play.fight("Village Resistance", "Orc 5", "target eliminated")
    play.hand_over()
    assert play.verbs() == {"move"}
    assert "must first move" in play.refused("move", "Orc 3", "right front")
    assert "must first move" in game.refused(BORIS, EndTurn())
    play.order("move", "Orc Command", "right front")
    play.finish_turn(holds="left")
    play.fight("Village Resistance", "Orc Command", "target eliminated")
    play.place("Village Resistance", "eliminated").finish_turn()
    assert play.result == (RIDERS, "leader_killed")


def test_in_other_missions_a_dead_leader_ends_nothing(game):
    play = Play(game).begin().place("Orc Command", "eliminated")
    play.finish_turn()
    assert play.result is None


def plundering(game):
    game.rule("mission.turns", 2)
    play = Play(game, "Plunder").begin()
    for number in range(1, 5):
        play.place(f"Orc {number}", "reserve")
    play.place("Rider 1", "left enemy front", "Rider 3", "centre enemy front").finish_turn(
        actions=1
    )
    assert play.result is None
    return play


def test_plunder_is_won_by_holding_both_villages_at_the_end(game):
    play = plundering(game)
    play.hand_over()
    play.order("move", "Orc 1", "left front")
    play.finish_turn()
    assert play.result == (RIDERS, "plundered")


def test_plunder_is_lost_if_a_village_is_retaken(game):
    play = plundering(game)
    play.hand_over()
    play.order("move", "Orc 1", "left front")
    play.fight("Orc 1", "Rider 1", "target recoil")
    play.finish_turn()
    assert play.result == (SHADOW, "time_limit")


def scouting(game, turns=2):
    """Turn 2: Rider 1 and Rider 3 have each picked a marker up, though in contact."""
    game.rule("mission.turns", turns)
    play = Play(game, "Scout").begin()
    play.order("move", "Rider 1", "left middle")
    play.order("move", "Rider 3", "centre middle")
    play.hand_over()
    assert len(play.mission.lying_markers) == 2
    play.finish_turn(actions=4)
    assert [marker.carrier for marker in play.mission.markers] == [1, 3]
    return play


def test_scout_is_won_with_both_markers_at_the_end(game):
    play = scouting(game)
    play.finish_turn()
    assert play.result == (RIDERS, "scouted")


def test_a_marker_is_lost_with_its_carrier(game):
    play = scouting(game)
    play.fight("Rider 1", "Orc 1", "attacker eliminated")
    play.order("move", "Rider 2", "left middle")
    play.finish_turn()
    assert play.result == (SHADOW, "time_limit")


def test_a_marker_is_passed_for_free_at_any_time_to_a_friend_in_contact(game):
    play = scouting(game)
    assert "same slot" in play.refused("pass", "Rider 1", "Rider 3")
    assert "same slot" in play.refused("pass", "Rider 1", "Orc 1")
    play.hand_over()
    play.order("attack", "Orc 1", "Rider 1")
    game.do(ANNA, GiveOrder(verb="pass", unit="Rider 1", target="Rider 2"))
    assert play.mission.defender.actions == 3
    play.settle("target eliminated")
    play.finish_turn()
    assert play.result == (RIDERS, "scouted")


def test_markers_on_the_board_do_not_save_a_broken_line(game):
    play = scouting(game).place("Village Resistance", "eliminated")
    play.finish_turn()
    assert play.result == (SHADOW, "vacant_slot")


def test_ruling_11_markers_carried_off_the_edge_are_safe(game):
    play = scouting(game, turns=8).place("Rider 1", "reserve", "Rider 3", "reserve")
    assert "has a marker" in play.refused("move", "Rider Command", "off the board")
    play.order("move", "Rider 1", "off the board")
    play.order("move", "Rider 3", "off the board")
    play.place("Village Resistance", "eliminated").finish_turn()
    assert play.result == (RIDERS, "scouted")


@pytest.mark.parametrize("outcome", ["target rout", "target recoil"])
def test_the_manors_defender_cannot_be_driven_off(game, outcome):
    play = Play(game, "Terror").begin()
    assert one(play.fight("Rider 1", "Orc 1", outcome), CombatSettled).stood_firm
    play.fight("Rider 2", "Orc 2", outcome)
    assert (play.unit("Orc 1").place, play.unit("Orc 2").place) == ("left front", "reserve")


def test_the_other_unit_in_the_slot_takes_the_manor_over(game):
    play = Play(game, "Terror").begin()
    settled = one(play.fight("Rider 1", "Orc 1", "target eliminated"), CombatSettled)
    assert settled.new_garrison == play.unit("Orc 2").id
    assert one(play.fight("Rider 2", "Orc 2", "target rout"), CombatSettled).stood_firm


def test_the_manor_burns_after_two_turns_running(game):
    play = Play(game, "Terror").begin().place("Orc 1", "eliminated", "Orc 2", "eliminated")
    play.place("Rider 1", "left enemy front").finish_turn(actions=4)
    play.fight("Rider 1", "Orc 3", "attacker recoil")
    play.order("move", "Rider 1", "left enemy front")
    play.finish_turn()
    assert play.result is None
    play.finish_turn()
    assert play.result == (RIDERS, "burnt")


@pytest.mark.parametrize("objective", ALL)
def test_an_assassination_wins_at_once_even_for_the_defender(game, objective):
    play = Play(game, objective, district="Sharuun", aggressor=SHADOW).begin()
    play.hand_over()
    play.order("assassinate", dice="5")
    assert play.result == (RIDERS, "assassination")


def test_results_reach_the_chronicle_the_tally_and_the_summary(game):
    Play(game, "Scout", district="Alvedar").begin()
    game.do(BORIS, Concede())
    drawn = Play(game).begin()
    drawn.finish_turn()
    drawn.finish_turn()
    Play(game)
    game.do(BORIS, Abandon())
    Play(game, "Terror")
    game.restart()

    scores = one(game.do(CLARA, ShowTally()), Tally).scores
    assert [(each.district, each.riders, each.shadow, each.draws) for each in scores] == [
        ("Alvedar", 1, 0, 0),
        ("Cambrail", 0, 0, 0),
        ("Sharuun", 0, 0, 0),
        ("Zorgotch", 0, 0, 1),
    ]
    won, draw = (line.text for line in game.read(lambda draft: draft.history(ChronicleLine)))
    assert "Free Riders win Scout in Alvedar" in won and "draw" in draw
    games = game.read(lambda draft: list(FAMILY.games(draft)))
    assert [(each.status, each.winner) for each in games] == [
        ("finished", RIDERS),
        ("finished", None),
        ("cancelled", None),
        ("playing", None),
    ]
    [wait] = [each for each in game.read(waiting) if "Terror" in each.text]
    assert not wait.blocks_close


def test_once_begun_only_a_gm_calls_a_game_off(game):
    play = Play(game).begin()
    assert "only a GM" in game.refused(ANNA, Abandon())
    for command in (Abandon(), Concede()):
        assert "Only this mission's players" in game.refused(CLARA, command)
    game.do(GM, Abandon())
    assert play.result == (None, "abandoned")
    assert "is over" in game.refused(ANNA, EndTurn(mission=play.id))


def test_several_missions_run_at_once_and_none_is_guessed(game):
    first, second = Play(game), Play(game, "Scout")
    assert "battle option" in game.refused(ANNA, EndTurn())
    game.do(ANNA, EndTurn(battle="mission 2: scout in zorgotch"))
    assert (first.mission.turn, second.mission.turn) == (0, 1)
    assert one(game.do(CLARA, ShowBoard(battle="1")), BoardShown).mission.id == first.id


def test_ruling_9_a_quiet_end_is_won_by_an_aggressor_with_both_markers(game):
    play = scouting(game, turns=8).place("Rider 1", "left front", "Rider 3", "centre front")
    for _ in range(3):  # turn 2 began with units in the middle
        assert play.result is None
        play.finish_turn()
    assert play.result == (RIDERS, "scouted")


@pytest.mark.parametrize(
    ("actions", "command_unit", "ends"),
    [(1, "reserve", True), (2, "reserve", True), (3, "reserve", False), (1, "eliminated", False)],
)
def test_ruling_11_ending_the_turn_gives_the_commander_up_to_two(game, actions, command_unit, ends):
    play = Play(game).begin(actions=actions)
    if command_unit != "reserve":
        play.place("Rider Command", command_unit)
    (game.do if ends else game.refused)(ANNA, EndTurn())
    assert play.mission.acting == (SHADOW if ends else RIDERS)


def test_ruling_11_a_decided_mission_ends_at_once_for_either_player(game):
    play = Play(game, "Kill the Leader").begin()
    assert "can still change" in game.refused(ANNA, Conclude())
    play.place("Orc Command", "eliminated")
    game.do(ANNA, EndTurn())  # with all four actions left
    assert "Only this mission's players" in game.refused(CLARA, Conclude())
    game.do(ANNA, Conclude())
    assert play.result == (RIDERS, "leader_killed")


def test_ruling_11_a_gap_decides_only_once_it_cannot_be_filled(game):
    play = Play(game).begin().place("Village Resistance", "eliminated")
    game.refused(BORIS, Conclude())
    play.hand_over()
    game.do(BORIS, Conclude())
    assert play.result == (SHADOW, "vacant_slot")


def test_ruling_11_monks_who_may_yet_strike_keep_a_mission_open(game):
    play = Play(game, "Kill the Leader", district="Sharuun", aggressor=SHADOW).begin()
    play.place("Rider Command", "eliminated").hand_over()
    game.refused(ANNA, Conclude())
    play.order("assassinate", dice="4")
    game.do(ANNA, Conclude())
    assert play.result == (SHADOW, "leader_killed")


def test_a_solo_mission_conceded_before_turn_1_has_no_result(game):
    game.do(ANNA, StartMission())
    game.do(ANNA, Concede())
    scores = one(game.do(ANNA, ShowTally()), Tally).scores
    assert {(each.riders, each.shadow, each.draws) for each in scores} == {(0, 0, 0)}
    assert game.read(lambda draft: [each.status for each in FAMILY.games(draft)]) == ["cancelled"]


@pytest.mark.parametrize(
    ("command", "result"), [(Concede, (SHADOW, "conceded")), (Abandon, (None, "abandoned"))]
)
def test_a_button_that_gives_a_mission_up_asks_first(game, command, result):
    play, finger = Play(game), replace(ANNA, pressed=True)
    with pytest.raises(Unconfirmed) as asked:
        game.do(finger, command(mission=play.id, step=play.mission.step))
    assert play.result is None
    game.do(finger, asked.value.offers[0].command)
    assert play.result == result


def test_the_marker_menu_is_only_ever_the_aggressors(game):
    def menus(actor, command):
        *_, card = cards_of([told.event for told in game.do(actor, command).told])
        return [each for each in card.controls if "Pass a marker" in repr(each)]

    play = scouting(game)
    assert menus(ANNA, ShowBoard())
    play.hand_over()
    assert not menus(BORIS, ShowBoard()) and not menus(BORIS, ShowMore())
    assert menus(ANNA, ShowMore())


def test_the_chronicle_says_who_played(game):
    game.found(ANNA, "Gang")
    play = Play(game).begin()
    game.do(BORIS, Concede())
    sides = {RIDERS: play.mission.aggressor.player, SHADOW: play.mission.defender.player}
    [line] = one(game.do(ANNA, Download()), Records).chapters[0].sections["Missions"]
    assert line.endswith("Free Riders: the player of Gang.")
    game.do(GM, Reveal())
    closed = one(game.do(GM, Close()), ChapterClosed)
    assert closed.chronicle.players["Missions"] == [sides]
    assert any(person(sides[SHADOW]) in line for card in cards_of([closed]) for line in card.lines)
