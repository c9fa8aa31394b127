from collections import Counter
from dataclasses import replace

import pytest

from rules.battle import (
    Battle,
    Cancel,
    Confirm,
    Dispute,
    Forfeit,
    Report,
    Settle,
    StartBattle,
    Status,
    battle_names,
)
from rules.battle.starting import AddSide
from rules.core.chronicle import ChronicleLine
from rules.postbattle import PostBattle
from rules.treasure import (
    Deploy,
    EndTurn,
    Falter,
    Hunt,
    JoinHunt,
    LeaveHunt,
    SetVariants,
    Split,
    StartHunt,
    TurnCounter,
)
from rules.treasure.deploying import Deployed
from rules.treasure.gathering import arrange_hunt
from rules.treasure.rewards import CounterTurned
from rules.treasure.tables import MONSTERS, Face
from rules.treasure.turns import TurnBegun
from rules.warband import Dismiss, EditWarrior, RenameWarband
from tests.support.game import ANNA, BORIS, CLARA, GM, every, gm_for, one, person

IN_ORDER = {2: "6 5 1 2 6 5", 3: "6 5 4 1 2 3 6 5 4"}


@pytest.fixture(autouse=True)
def warbands(game):
    for actor, name in [(ANNA, "Gang"), (BORIS, "Rats"), (CLARA, "Choir")]:
        game.found(actor, name, gold=0, heroes=3, henchmen=9)  # four groups of three


def deploy(game, warbands=2, more="", **variants):
    game.do(ANNA, StartHunt(opponent="Rats", **variants))
    if warbands == 3:
        game.do(CLARA, JoinHunt())
    game.fate.load(*[1] * warbands)  # each starts with its captain's group
    return one(game.do(ANNA, Deploy(dice=IN_ORDER[warbands] + more)), Deployed)


def hunt(game):
    return game.read(lambda draft: draft.get(Hunt, 1))


def battle(game):
    return game.read(lambda draft: draft.get(Battle, 1))


def end_turn(game, dice=None):
    return one(game.do(GM, EndTurn(dice=dice)), TurnBegun)


def confirm(game, *faces):
    game.fate.load(*faces)
    game.do(GM, Confirm())


def test_ruling_2_eight_warbands_take_eight_zones_and_a_ninth_is_refused(game):
    game.do(ANNA, StartHunt(opponent="Rats"))
    for number in range(7):
        game.found(person(200 + number), f"Band {number}")
    for number in range(6):
        game.do(person(200 + number), JoinHunt())
    assert "8 warbands is the most" in game.refused(person(206), JoinHunt())
    assert "already in" in game.refused(BORIS, JoinHunt())
    first = one(game.do(ANNA, Deploy()), Deployed).first_groups
    assert sorted(each.group.zone for each in first) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert "too late" in game.refused(CLARA, JoinHunt())


def test_ruling_2_only_those_who_tie_roll_again_and_a_taken_zone_is_rolled_again(game):
    game.do(ANNA, StartHunt(opponent="Rats"))
    game.do(CLARA, JoinHunt())
    deployed = one(game.do(BORIS, Deploy(dice="2 5 2, 1 6, 3 3 8 8 1, 1 1 4, 3 3, 2 6")), Deployed)
    assert [(each.warband, each.group.zone) for each in deployed.first_groups] == [
        (2, 3),
        (3, 8),
        (1, 1),
    ]
    assert [hunter.name for hunter in deployed.hunt.hunters] == ["Choir", "Rats", "Gang"]


def test_a_warband_can_leave_and_only_those_in_it_set_the_terms(game):
    game.do(ANNA, StartHunt(opponent="Rats"))
    game.do(CLARA, JoinHunt())
    game.do(CLARA, LeaveHunt())
    assert "for the players" in game.refused(CLARA, SetVariants(battle=1, fast=True))
    assert battle(game).versus == "Gang v Rats"
    game.do(ANNA, SetVariants(battle=1, counters=True))
    game.do(BORIS, SetVariants(battle=1, fast=True))  # from the same, older card
    assert hunt(game).with_counters and hunt(game).fast


@pytest.mark.parametrize("way_out", [LeaveHunt(), Cancel()])
def test_a_challenge_can_be_turned_down_without_a_gm(game, way_out):
    game.do(ANNA, StartHunt(opponent="Rats"))
    game.do(BORIS, way_out)
    assert battle(game).status is Status.CANCELLED and hunt(game).over


def test_the_button_to_drop_out_asks_only_if_that_ends_the_hunt(game):
    game.do(ANNA, StartHunt(opponent="Rats"))
    game.do(CLARA, JoinHunt())
    game.do(replace(CLARA, pressed=True), LeaveHunt())
    assert "called off" in game.refused(replace(BORIS, pressed=True), LeaveHunt())


def test_nobody_walks_out_of_a_game_that_the_campaign_arranged(game):
    game.arrange(lambda draft: arrange_hunt(draft, [1, 2]))
    game.do(CLARA, JoinHunt())
    assert "Ask a GM" in game.refused(BORIS, LeaveHunt())
    assert "Only a GM" in game.refused(BORIS, Cancel())
    game.do(CLARA, LeaveHunt())
    assert battle(game).versus == "Gang v Rats"


def test_after_battle_start_there_is_still_time_to_join_and_choose_groups(game):
    game.do(ANNA, StartBattle(opponents=["Rats"], scenario="discovered treasure"))
    assert "/treasure deploy" in game.refused(ANNA, EndTurn())
    assert "own card" in game.refused(ANNA, AddSide(warband="Choir"))
    game.do(CLARA, JoinHunt())
    game.do(ANNA, Split(split="Captain+Lads; Hero 2+Lads; Hero 3+Lads; Lads x2; Lads x2; Lads x2"))
    game.do(ANNA, Deploy(dice=IN_ORDER[3]))
    assert [len(hunter.groups) for hunter in hunt(game).hunters] == [6, 4, 4]
    assert "too late" in game.refused(BORIS, Deploy())


def test_a_game_reported_afterwards_is_not_deployed_and_pays_by_real_dice(game):
    game.do(ANNA, StartHunt(opponent="Rats"))
    assert not game.do(BORIS, Report(names=["Gang"])).entry.rolls
    assert "result waits" in game.refused(ANNA, Deploy())
    game.do(ANNA, Confirm(dice="1 2 3 4 5, 1 1 1 1 1 1 1"))
    assert game.purse("Gang").gold == 75


@pytest.mark.parametrize("deployed", [False, True])
def test_a_forfeit_wins_the_treasure_only_once_the_warbands_have_deployed(game, deployed):
    game.do(ANNA, StartHunt(opponent="Rats"))
    if deployed:
        game.do(ANNA, Deploy())
    game.do(GM, Forfeit(names=["Gang"]))
    assert bool(game.purse("Gang").gold) == deployed


def test_a_report_stops_the_game_and_a_dispute_lets_it_go_on_under_new_names(game):
    deploy(game)
    game.do(ANNA, Report(names=["Gang"]))
    assert "result waits" in game.refused(ANNA, EndTurn())
    game.do(BORIS, Dispute())
    game.do(BORIS, RenameWarband(name="Mice"))
    assert end_turn(game).hunt.current.name == "Mice"


@pytest.mark.parametrize("changed", [False, True])
def test_a_players_own_split_is_deployed_unless_the_roster_has_outdated_it(game, changed):
    game.do(ANNA, StartHunt(opponent="Rats"))
    game.do(ANNA, Split(split="Captain+Lads; Hero 2+Lads; Hero 3+Lads; Lads x2; Lads x2; Lads x2"))
    if changed:
        game.do(ANNA, Dismiss(warrior="Lads", count=3))
    deployed = one(game.do(ANNA, Deploy()), Deployed)
    assert len(deployed.hunt.hunter(1).groups) == (3 if changed else 6)
    assert deployed.split_again == ["Gang"] * changed


@pytest.mark.parametrize("face", range(1, 7))
def test_ruling_3_reinforcements_come_on_4_or_more_from_the_second_turn(game, face):
    assert deploy(game).opening.roll is None
    assert end_turn(game).arrival.roll is None
    begun = end_turn(game, f"{face} 2" if face >= 4 else str(face))
    assert (begun.hunt.turn, begun.hunt.current.name) == (2, "Gang")
    assert (begun.arrival.group and begun.arrival.group.zone) == (2 if face >= 4 else None)


def test_ruling_3_the_fast_variant_needs_5_then_one_less_each_turn(game):
    assert deploy(game, fast=True, more=" 1").opening.needs == 5
    assert [end_turn(game, "1").arrival.needs for _ in range(7)] == [5, 4, 4, 3, 3, 2, 2]
    assert end_turn(game).arrival.group


def test_acting_out_of_turn_is_refused(game):
    deploy(game, counters=True)
    for command in (EndTurn(), TurnCounter()):
        assert "turn of Gang" in game.refused(BORIS, command)
    assert "in its own turn" in game.refused(BORIS, Falter(how="rout"))
    assert "for the players" in game.refused(CLARA, Falter(battle=1, how="wiped"))


def test_a_warband_with_nothing_on_the_table_must_choose_at_once(game):
    deploy(game)
    assert "only after" in game.refused(BORIS, Falter(how="send"))
    game.do(BORIS, Falter(how="wiped"))
    assert "must first send a group or rout" in game.refused(ANNA, EndTurn())
    game.do(BORIS, Falter(how="send"))
    arrival = end_turn(game).arrival
    assert arrival.roll is None and arrival.group


def test_a_warband_without_reserves_is_out_when_it_is_wiped_out(game):
    game.do(BORIS, Dismiss(warrior="Lads"))
    for hero in ("Hero 2", "Hero 3"):
        game.do(BORIS, Dismiss(warrior=hero))
    game.do(ANNA, StartHunt(opponent="Rats"))
    game.do(ANNA, Deploy())
    game.do(BORIS, Falter(how="wiped"))
    assert (battle(game).status, battle(game).winner_names) == (Status.REPORTED, ["Gang"])


def test_those_on_the_table_when_it_was_wiped_out_roll_their_injuries(game):
    deploy(game)
    [arrived] = [group for group in hunt(game).hunter(2).groups if group.zone]
    game.do(BORIS, Falter(how="wiped"))
    game.do(BORIS, Falter(how="rout"))
    game.do(ANNA, Confirm())
    sequence = game.read(lambda draft: draft.get(PostBattle, 2))
    assert (sequence.warband, sequence.unrolled) == (2, Counter(arrived.members))


def test_the_turn_passes_over_those_who_are_out_and_waits_for_a_choice(game):
    deploy(game, 3)
    game.do(CLARA, Falter(how="wiped"))
    assert not every(game.do(ANNA, Falter(how="rout")), TurnBegun)
    assert one(game.do(CLARA, Falter(how="send")), TurnBegun).hunt.current.name == "Rats"
    assert [end_turn(game).hunt.current.name for _ in range(2)] == ["Choir", "Rats"]
    game.do(gm_for(CLARA), Falter(how="rout"))
    assert battle(game).winner_names == ["Rats"]
    assert "fighting is over" in game.refused(BORIS, EndTurn())


def test_hidden_treasure_is_rolled_line_by_line_once_the_result_is_confirmed(game):
    deploy(game)
    game.do(ANNA, Falter(how="rout"))
    assert game.purse("Rats").gold == 0
    confirm(game, 1, 2, 3, 4, 5, 4, 2, 4, 3, 5, 4, 5, 4, 5, 4)
    rats = game.warband("Rats")
    assert (game.purse("Rats").gold, rats.wyrdstone) == (15 * 5 + 3 * 10, 2)
    assert rats.stash == ["Holy relic", "Elven cloak", "Bow of Seeking"]
    assert game.purse("Gang").gold == 0 and hunt(game).over


def test_ruling_4_underdogs_are_compared_with_the_average_of_all(game):
    game.do(BORIS, EditWarrior(warrior="Captain", experience=60))
    game.do(CLARA, EditWarrior(warrior="Captain", experience=180))
    # Ratings 60, 120 and 240 average 140, so the gaps are 80 and 20.
    assert deploy(game, 3).underdog == {1: 2, 2: 0, 3: 0}


def test_ruling_5_the_ten_counters_are_drawn_from_those_left_and_replace_the_treasure(game):
    deploy(game, counters=True)
    game.do(ANNA, TurnCounter(number=7, hero="Captain"))
    assert "has been turned" in game.refused(ANNA, TurnCounter(number=7))
    assert "does not exist" in game.refused(ANNA, TurnCounter(number=11))
    assert "no hero on the table called" in game.refused(ANNA, TurnCounter(hero="Hero 3"))
    for _ in range(9):
        game.do(ANNA, TurnCounter(hero="Captain"))
    assert "All ten" in game.refused(ANNA, TurnCounter())
    faces = Counter(counter.face for counter in hunt(game).turned)
    assert faces == {
        "wyrdstone": 1,
        "artefact": 1,
        "gems": 2,
        "weapons": 2,
        "chaos_beast": 2,
        "dire_wolf": 2,
    }
    assert battle(game).side(1).awards == {1: 6}  # the four monsters give none
    game.do(ANNA, Falter(how="rout"))
    confirm(game)
    assert game.purse("Rats").gold == 0 < game.purse("Gang").gold


def test_a_corrected_winner_gets_the_treasure_instead(game):
    deploy(game)
    game.do(ANNA, Falter(how="rout"))
    confirm(game, 1, 2, 3, 4, 5, 4, 2, 4, 3, 5, 4, 5, 4, 5, 4)
    game.do(GM, Settle(names=["Gang"]))
    rats = game.warband("Rats")
    assert (game.purse("Rats").gold, rats.wyrdstone, rats.stash) == (0, 0, [])
    assert game.purse("Gang").gold > 0 and hunt(game).over


def test_treasure_counters_pay_what_was_rolled_for_them(game):
    deploy(game, counters=True)
    for pick, dice in [(1, "3"), (1, None), (1, "4"), (2, None)]:  # shards, artefact, gems, weapons
        game.fate.load(pick)
        game.do(ANNA, TurnCounter(dice=dice))
    game.do(ANNA, Falter(how="rout"))
    confirm(game, 5, 3, 2)
    gang = game.warband("Gang")
    assert (gang.wyrdstone, game.purse("Gang").gold) == (3, 20)
    assert gang.stash == ["Executioner's Hood", "Helmet", "Helmet"]
    told = game.read(lambda draft: draft.history(ChronicleLine))[-1].text
    assert told == "In the hunt, Gang found 20 gc, 3 shards, Executioner's Hood and Helmet ×2."


def test_ruling_5_a_chaos_beast_is_the_core_warhound_and_the_gm_moves_it(game):
    deploy(game, counters=True)
    game.fate.load(7)
    turned = one(game.do(ANNA, TurnCounter()), CounterTurned)
    assert (turned.counter.face, turned.moderator) == (Face.CHAOS_BEAST, 1)
    assert MONSTERS[Face.CHAOS_BEAST].profile == (6, 4, 0, 4, 3, 1, 4, 1, 5)


def test_a_cancelled_hunt_pays_nothing(game):
    deploy(game, counters=True)
    game.fate.load(3)
    game.do(ANNA, TurnCounter())
    game.do(GM, Cancel())
    assert hunt(game).over and game.purse("Gang").gold == 0


def test_ruling_6_allies_cannot_share_the_win(game):
    deploy(game, 3)
    for ruling in (Report, Settle, Forfeit):
        assert "binds nobody" in game.refused(GM, ruling(names=["Gang", "Rats"]))


@pytest.mark.parametrize(
    ("pick", "face", "amount", "is_spare"),
    [(1, Face.WYRDSTONE, 2, True), (3, Face.GEMS, 30, False), (9, Face.DIRE_WOLF, 0, True)],
)
def test_a_typed_die_cannot_turn_down_the_counter_that_is_drawn(game, pick, face, amount, is_spare):
    deploy(game, counters=True)
    assert "one die at most" in game.refused(ANNA, TurnCounter(dice="6 2"))
    game.fate.load(pick, 2)
    turned = one(game.do(ANNA, TurnCounter(dice="6")), CounterTurned)
    assert (turned.counter.face, turned.counter.amount) == (face, amount)
    assert bool(turned.spare) == is_spare


def test_a_hunts_commands_know_only_hunts(game):
    game.do(ANNA, StartBattle(opponents=["Choir"], scenario="Skirmish"))
    assert "/treasure start" in game.refused(ANNA, EndTurn())
    game.do(ANNA, StartHunt(opponent="Rats"))
    offered = game.read(lambda draft: battle_names(draft, "treasure"), ANNA)
    assert offered == ["2: Discovered Treasure, Gang v Rats"]
