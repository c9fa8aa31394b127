"""The deployment is drawn in tests/support/mission.py."""

from functools import partial
from io import BytesIO

import pytest
from PIL import Image

from cogs.kit.layout import messages_of
from cogs.mission.picture import draw_board
from rules.campaign import ShowLog
from rules.mission import (
    Deploy,
    EndTurn,
    Garrison,
    GiveOrder,
    PlaceUnit,
    SettleCombat,
    ShowBoard,
    StartMission,
    legal_orders,
)
from rules.mission.combat import CombatSettled, StopRolling
from rules.mission.deploying import Appoint
from tests.support.game import ANNA, BORIS, CLARA, one
from tests.support.mission import Play, set_up, turn_dice


def start(game, objective, **choices):
    return game.shown(ANNA, StartMission(objective=objective, **set_up(objective, **choices)))


def board(game):
    return game.shown(CLARA, ShowBoard(mission=1))


def test_the_first_card_has_the_rolls_and_leaves_the_board_to_the_picture(game):
    said = start(game, "Disruption", opponent=BORIS.user)
    assert "Deployment [5] [5] [3] [3] [1] [5]" in said and f"<@{BORIS.user}>" in said
    assert "Orc 1" not in said, "the board in words would not fit a phone's screen"
    assert "Shadow front (terrain): Orc 1, Orc 2" in board(game)


@pytest.mark.parametrize(
    ("objective", "words"),
    [
        ("Plunder", "You play both sides"),
        ("Kill the Leader", "nobody in one of the three areas loses"),
    ],
)
def test_the_first_card_says_what_is_special(game, objective, words):
    assert words in start(game, objective)


def test_a_turn_begins_with_the_weather_and_who_holds(game):
    Play(game, weather="Fog")
    said = game.shown(BORIS, EndTurn(dice=turn_dice(1, "left")))
    assert "The fog lifts" in said and "the left holds" in said and "Orc 1" not in said
    assert "**Left** · Riders hold" in board(game)


def test_a_combat_on_the_house_table_and_the_victory_that_it_brings(game):
    play = Play(game).begin(holds="left")
    play.order("attack", "Village Resistance", "Orc 5")
    fought = game.words(play.settle(dice="6 3"))
    assert "Orc 5 is routed" in fought and "house table" in fought and "Vacant" in fought
    ended = game.words(play.finish_turn())
    assert "The Free Riders win Disruption in Zorgotch" in ended and "Free Riders **1**" in ended
    assert "Orc 5 (routed)" in board(game)
    log = game.shown(CLARA, ShowLog())
    assert "Village Resistance charges Orc 5" in log and "(house table)" in log


def test_the_end_of_kill_the_leader(game):
    play = Play(game, "Kill the Leader").place("Orc Command", "eliminated").begin()
    assert "command unit was destroyed" in game.words(play.finish_turn())


def test_the_board_warns_only_the_side_that_would_lose(game):
    def warning():
        [line] = [line for line in board(game).splitlines() if "turn ends" in line]
        return line

    play = Play(game, "Kill the Leader").begin().place("Orc 5", "eliminated")
    assert "Shadow Forces lose" in warning()
    play.place("Village Resistance", "eliminated")
    assert "Free Riders lose" in warning()
    play.place("Orc Command", "eliminated")
    assert "Free Riders win" in warning()


def test_plunder_counts_what_is_held(game):
    play = Play(game, "Plunder").place(
        *("Orc 1", "routed", "Orc 2", "routed", "Orc 3", "centre middle", "Orc 4", "routed"),
        *("Rider 1", "left enemy front", "Rider 3", "centre enemy front"),
    )
    play.begin()
    assert "holds 2 of the 2" in board(game)


def test_scout_follows_the_markers_and_reports_by_the_hour(game):
    game.rule("mission.turns", 3)
    play = Play(game, "Scout").begin()
    play.place("Rider 1", "left middle", "Rider 3", "centre middle")
    assert "Rider 3 has picked up a marker" in game.words(play.finish_turn(actions=1))
    assert "Left marker: carried by Rider 1" in board(game)
    play.finish_turn(actions=1)
    ended = game.words(play.finish_turn())
    assert "both markers" in ended and "Report for hour 1" in ended
    assert "The Free Riders win Scout" in ended


def test_terror_follows_the_outpost(game):
    play = Play(game, "Terror")
    assert "**Orc 2** will defend" in game.shown(BORIS, Garrison(unit="Orc 2"))
    assert "Orc 2 (inside)" in board(game)
    assert "+1 flank support" in game.words(play.begin().order("attack", "Rider 1", "Orc 2"))
    assert "Orc 1 takes over" in game.words(play.settle("target eliminated"))
    play.fight("Rider 2", "Orc 1", "target eliminated")
    play.finish_turn(actions=1)
    play.order("move", "Rider 1", "left enemy front")
    assert "1 of 2 turns" in game.words(play.finish_turn(actions=1))
    assert "outpost was burnt" in game.words(play.finish_turn())


def test_the_board_in_words_names_the_fronts_and_the_command_unit(game):
    Play(game)
    game.do(ANNA, Appoint(troop="Village Resistance"))
    game.do(ANNA, Deploy(areas="r r c c l"))
    said = board(game)
    assert "Shadow front (terrain): Orc 1, Orc 2\nRiders front: Rider 5\n" in said
    assert "**Riders reserve**: Village Resistance Command" in said


def test_placing_by_hand_is_said_and_logged(game):
    Play(game)
    assert "**right middle**" in game.shown(BORIS, PlaceUnit(unit="Orc 1", to="right middle"))
    assert "Orc 1 is placed by hand" in game.shown(CLARA, ShowLog())


def test_a_rally_a_supported_shot_and_an_assassination(game):
    play = Play(game, district="Sharuun").place("Rider 4", "routed").begin(holds="left")
    assert "It rallies" in game.words(play.order("rally", None, "Rider 4", dice="4"))
    play.order("support", "Rider 4", "Rider 3")
    play.order("shoot", "Rider 3", "Orc 3")
    assert "+1 reserve support = 3" in game.words(play.settle(dice="2 2"))
    assert "assassinated" in game.words(play.order("assassinate", dice="6"))


def test_a_long_list_of_moves_stays_in_one_message(game):
    play = Play(game, "Scout").begin().place("Rider 1", "left middle")
    play.finish_turn(actions=4)
    play.place("Rider 1", "left front", "Rider 2", "reserve", "Rider 4", "reserve")
    play.place("Village Resistance", "reserve", "Orc 5", "reserve")
    [letter] = game.do(ANNA, ShowBoard(words=False)).letters
    [message] = game.wait(messages_of(letter, {}))
    offered = [option for row in message.rows for option in getattr(row[0], "options", ())]
    assert len(message.rows) == 5 and len(offered) == len(legal_orders(play.mission))


def test_a_combat_is_one_update_once_it_is_always_rolled_or_its_outcome_is_given(game):
    play = Play(game).begin()
    attack = partial(GiveOrder, verb="attack")
    one(game.do(ANNA, attack(unit="Rider 1", target="Orc 1", outcome="target rout")), CombatSettled)
    assert play.unit("Orc 1").routed
    play.order("attack", "Rider 2", "Orc 2")
    game.do(BORIS, SettleCombat(always=True))
    [told] = play.order("attack", "Rider 3", "Orc 3").told
    assert len(told.event.rolls) == 2 and play.mission.combat is None
    game.do(BORIS, StopRolling())
    play.order("attack", "Rider 4", "Orc 4")
    assert play.mission.combat


def test_the_picture_changes_where_a_unit_has_moved(game):
    play = Play(game)

    def thirds():
        image = Image.open(BytesIO(draw_board(play.mission)))
        return [image.crop((x, 0, x + 300, image.height)).tobytes() for x in (0, 300, 600)]

    before = thirds()
    play.place("Rider 1", "left middle")
    assert [a != b for a, b in zip(before, thirds(), strict=True)] == [True, False, False]
