from collections import Counter

import pytest

from rules.mission import Appoint, Deploy, Garrison, Mission, StartMission, tables
from rules.mission.deploying import formations
from rules.mission.starting import MissionStarted
from tests.support.game import ANNA, BORIS, CLARA, gm_for, one
from tests.support.mission import LINE, Play, set_up


def start(game, actor=ANNA, **options):
    return one(game.do(actor, StartMission(**options)), MissionStarted).mission


def places(mission):
    return {unit.name: unit.place for unit in mission.units}


def terrain(mission):
    return {each.place: each.ground for each in mission.terrain}


def test_the_tables_face_by_face():
    def faces(table):
        return [table[face] for face in range(1, len(table) + 1)]

    assert faces(tables.AGGRESSOR) == ["Free Riders"] * 4 + ["Shadow Forces"] * 2
    missions = ["Kill the Leader", "Plunder", "Plunder", "Scout", "Disruption", "Terror"]
    assert faces(tables.OBJECTIVE) == missions
    assert faces(tables.DISTRICT) == ["Alvedar", "Cambrail", "Sharuun", "Zorgotch"]
    assert faces(tables.DEPLOYMENT) == ["right", "right", "centre", "centre", "left", "left"]
    assert faces(tables.HELD_AREA) == ["centre", "centre", "left", "left", "right", "right"]
    assert faces(tables.BAD_WEATHER) == ["Fog"] * 2 + ["Rain and mud"] * 2 + ["Possible rain"] * 2


def test_ruling_1_two_players_or_one_and_no_warband(game):
    anna = game.read(lambda draft: draft.sender, ANNA)
    solo = start(game)
    assert solo.players == [anna]
    pair = start(game, opponent=BORIS.user, aggressor="shadow forces", side="FREE RIDERS")
    boris = game.read(lambda draft: draft.sender, BORIS)
    assert (pair.aggressor.player, pair.defender.player) == (boris, anna)
    assert start(game, opponent=BORIS.user).aggressor.player == anna


def test_a_gm_starts_one_for_a_player(game):
    mission = start(game, gm_for(CLARA))
    assert mission.players == [game.read(lambda draft: draft.sender, CLARA)]


def test_ruling_8_the_dice_at_the_start(game):
    mission = start(game, dice=f"5 2 2  6 1 3  {LINE} 1 1 3 3 5  4 4 3")
    assert (mission.aggressor.force, mission.title) == ("Shadow Forces", "Plunder in Cambrail")
    assert terrain(mission) == {"centre enemy front": "village", "right enemy front": "village"}
    assert places(mission)["Fell 1"] == "left front"
    assert places(mission)["Rider 1"] == "right front"
    assert mission.weather == "Rain and mud"


def test_weather_needs_a_double(game):
    options = set_up("Scout", weather=None, dice=f"{LINE} {LINE} 4 5")
    assert start(game, objective="Scout", **options).weather == "Clear"


def test_ruling_7_deployment_is_a_d6_and_a_full_slot_is_rolled_again(game):
    mission = Play(game, dice=f"6 5 6 5 2 1 2 4 {LINE}").mission
    riders = [unit.place for unit in mission.units_of(mission.acting)]
    assert riders == ["reserve", *["left front"] * 2, *["right front"] * 2, "centre front"]


@pytest.mark.parametrize(
    ("district", "specials", "expected"),
    [
        ("Zorgotch", True, {"Orc": 6}),
        ("Alvedar", True, {"Orc": 5, "Smiling Killers": 1}),
        ("Alvedar", False, {"Orc": 6}),
        ("Cambrail", False, {"Orc": 1, "Fell": 5}),
        ("Sharuun", True, {"Orc": 6, "Benaudi Monks": 1}),
        ("Sharuun", False, {"Orc": 6}),
    ],
)
def test_the_district_changes_the_forces(game, district, specials, expected):
    units = start(game, district=district, specials=specials, objective="Scout").units
    assert Counter(unit.troop for unit in units) == {"Rider": 5, "Village Resistance": 1} | expected
    assert {unit.troop for unit in units if unit.commands} == {"Rider", "Orc"}
    in_reserve = {unit.name for unit in units if not unit.in_line}
    assert in_reserve == {"Rider Command", "Orc Command"} | {"Benaudi Monks"} & set(expected)


def test_ruling_10_the_highest_die_gets_no_terrain_and_the_next_the_manor(game):
    chosen = {"objective": "Terror", "district": "Zorgotch"}
    mission = start(game, aggressor="Shadow Forces", dice="2 4 4  5 6", **chosen)
    assert terrain(mission) == {"centre enemy front": "manor", "left enemy front": "terrain"}
    mission = start(game, aggressor="Free Riders", no_terrain="left", dice="1 2", **chosen)
    assert terrain(mission) == {"right enemy front": "outpost", "centre enemy front": "terrain"}
    mission = start(game, aggressor="Free Riders", manor="left", dice="1 2", **chosen)
    assert terrain(mission) == {"left enemy front": "outpost", "centre enemy front": "terrain"}


def test_ruling_10_a_duplicate_rolled_again_can_fall_below_the_third_die(game):
    chosen = {"aggressor": "Shadow Forces", "objective": "Terror", "district": "Zorgotch"}
    mission = start(game, dice="3 5 5  1 2", **chosen)
    assert terrain(mission) == {"right enemy front": "manor", "centre enemy front": "terrain"}


def test_scout_has_markers_in_the_middle_and_plunder_may_have_fields(game):
    scout = Play(game, "Scout").mission
    assert set(terrain(scout)) == set(scout.lying_markers) == {"left middle", "centre middle"}
    plunder = Play(game, "Plunder", cultivated=True).mission
    assert set(terrain(plunder).values()) == {"fields"} and not plunder.markers


def test_the_defender_puts_any_unit_in_the_manor_before_the_first_turn(game):
    play = Play(game, "Terror")
    assert "Shadow Forces" in game.refused(ANNA, Garrison(unit="Orc 5"))
    assert "cannot take over" in game.refused(BORIS, Garrison(unit="Rider 1"))
    game.do(BORIS, Garrison(unit="Orc 5"))
    assert (play.unit("Orc 5").place, play.unit("Orc 1").place) == ("left front", "right front")
    game.do(BORIS, Garrison(unit="orc command"))
    assert play.mission.manor.holder == play.unit("Orc Command").id
    assert play.unit("Orc 5").place == "right front"
    play.begin()
    assert "before the first turn" in game.refused(BORIS, Garrison(unit="Orc 2"))


def test_a_set_up_chosen_in_full_rolls_no_die(game):
    chosen = {"riders_deploy": "right, Right, centre, centre, left", "shadow_deploy": "c c r l R"}
    options = set_up("Terror", dice=None, commander="village resistance", **chosen)
    started = one(game.do(ANNA, StartMission(objective="Terror", **options)), MissionStarted)
    assert not started.deployment_rolls + started.premise_rolls + started.terrain_rolls
    mission = started.mission
    assert [(unit.name, unit.troop, unit.place) for unit in mission.units[:6:5]] == [
        ("Village Resistance Command", "Village Resistance", "reserve"),
        ("Rider 5", "Rider", "left front"),
    ]
    assert places(mission)["Orc 1"] == "centre front"
    assert mission.units[mission.manor.holder].name == "Orc 4"


def test_a_side_chooses_its_own_command_unit_before_the_first_turn(game):
    play, resistance = Play(game), Appoint(troop="Village Resistance")
    before = play.mission.units
    assert "player of the Free Riders" in game.refused(BORIS, resistance)
    game.do(ANNA, resistance)
    assert play.unit("Village Resistance Command").commands
    assert play.unit("Rider 5").place == "right front"
    assert "already leads" in game.refused(ANNA, resistance)
    game.do(ANNA, Appoint(troop="rider"))
    assert play.mission.units == before
    play.begin()
    assert "before the first turn" in game.refused(ANNA, resistance)


def test_a_side_chooses_its_own_deployment_before_the_first_turn(game):
    play = Play(game, "Terror")
    # Three ways to split five units, times three areas for a unit that differs from the rest.
    assert [len(formations(play.mission, force)) for force in tables.Force] == [9, 3]
    assert "Shadow" in game.refused(ANNA, Deploy(areas="r r c c l", side="Shadow Forces"))
    game.do(BORIS, Deploy(areas="r r c c l"))
    assert play.unit("Orc 1").place == "right front"
    assert play.mission.manor.holder == play.unit("Orc 5").id
    game.do(BORIS, Garrison(unit="Orc Command"))
    assert "room for 1" in game.refused(BORIS, Deploy(areas="l l c c r"))
    play.begin()
    assert "before the first turn" in game.refused(ANNA, Deploy(areas="r r c c l"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"district": "Sharun"}, "Did you mean Sharuun?"),
        ({"dice": "1 1 5"}, "A D4 cannot show 5"),
        ({"commander": "Smiling Killers"}, "mercenaries, and cannot command"),
        ({"commander": "Fell"}, "cannot command"),
        ({"riders_deploy": "l l c c"}, "Name 5 areas"),
        ({"shadow_deploy": "l l l c r"}, "left front has room for 2"),
        ({"shadow_deploy": "l l c center r"}, "Did you mean centre?"),
        ({"manor": "left", "no_terrain": "left"}, "must differ"),
    ],
)
def test_a_bad_start_is_refused_and_leaves_nothing(game, options, words):
    assert words in game.refused(ANNA, StartMission(**options))
    assert not game.read(lambda draft: draft.history(Mission))
