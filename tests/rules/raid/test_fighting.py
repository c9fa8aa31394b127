"""A raid fought through the bot. The townsfolk's numbers are those of the text."""

from collections import Counter

import pytest

from rules.archive import Undo
from rules.fight import AnswerTakeBack, AskTakeBack, Fight, MakeAttack, Mark, PassTurn, Rout
from rules.fight.attacking import Fought
from rules.postbattle import PostBattle
from rules.raid import FAMILY, Capture, EndRaid, EndTurn, Lose, Raid, Search, StartRaid
from rules.records import all_careers
from tests.support.fights import reavers
from tests.support.game import ANNA, BORIS, CLARA, GM, one
from tests.support.lineups import attackers, muster, put_out, scene, states

GAME, OUT = "raid:1", "out_of_action"


@pytest.fixture
def game(game):
    """Boris has seven Inhabitants and two Townsmen. The Reavers have three turns."""
    muster(game, (ANNA, reavers()))
    game.rule("raid.battles_required", 0)
    game.do(ANNA, StartRaid(dice="2 3 4 2 2 1", townsfolk=BORIS.user))
    return game


def raid(game):
    return game.read(lambda draft: draft.get(Raid, 1))


def attack(game, player, attacker, target, dice, weapon=""):
    command = MakeAttack(attacker=attacker, target=target, weapon=weapon, dice=dice)
    return game.do(player, command)


def needs(outcome):
    [blow] = one(outcome, Fought).blows
    assert not blow.working.not_applied
    return [die.need for die in blow.working.dice if die.need]


def test_captures_and_casualties_feed_the_counts_and_the_ending(game):
    assert needs(attack(game, ANNA, "Gunther", "Townsman 1", "3 4 5", "Mace")) == [3, 4]
    assert needs(attack(game, ANNA, "Gunther", "inhabitants", "3 3 5", "Mace")) == [3, 3]
    for number in (2, 3):
        attack(game, ANNA, "Warriors", f"Inhabitant {number}", "3 3 5", "Axe")
    assert needs(attack(game, BORIS, "Townsmen 2", "Warriors 3", "4 4 5")) == [4, 4]
    now = raid(game)
    assert (now.captive_townsmen, now.captive_inhabitants, now.slaves) == (1, 3, 2)
    assert (now.captures_by, now.out_of_action) == ({1: 2}, {5: 1})
    [record] = game.read(lambda draft: list(FAMILY.games(draft)))
    assert Counter(each.warband for each in record.models if each.state == OUT) == {
        "Reavers": 1,
        "Townsfolk": 4,
    }

    game.do(ANNA, EndRaid(dice="4"))
    [sequence] = game.read(lambda draft: draft.all(PostBattle))
    assert (sequence.aftermath.out_of_action, sequence.aftermath.experience) == ({5: 1}, {1: 2})
    assert game.warband("Reavers").slaves == 2 and not game.read(lambda draft: draft.all(Fight))
    assert "not being played" in game.refused(ANNA, Mark(game=GAME, model="Odo", state=OUT))
    served = {each.member.name: each.member.service for each in game.read(all_careers)[1]}
    assert [(served[n].felled, served[n].fell) for n in ("Gunther", "Warriors")] == [(2, 0), (2, 1)]


def test_an_inhabitant_tests_initiative_and_strikes_as_with_a_dagger_at_one_less(game):
    assert needs(attack(game, BORIS, "Inhabitant 1", "Warriors 1", "3")) == [2]
    assert needs(attack(game, BORIS, "Inhabitant 2", "Warriors 1", "2 4 5 5 3")) == [2, 4, 5, 6]
    assert states(game, GAME) == {"Warriors 1": "stunned"}
    theirs = MakeAttack(attacker="Townsman 1", target="Odo")
    assert "Only the player of Townsfolk" in game.refused(ANNA, theirs)
    assert "players of this game" in game.refused(CLARA, theirs)


def test_counts_given_by_hand_and_the_models_stay_in_step(game):
    game.do(BORIS, Mark(model="Inhabitant 2", state="stunned"))
    game.do(ANNA, Capture(inhabitants=2, hero="Odo"))
    game.do(ANNA, Lose(warrior="Hans"))
    game.do(ANNA, Lose(warrior="Marksmen", surrender=True, count=2))
    assert states(game, GAME) == {"Inhabitant 2": OUT, "Inhabitant 7": OUT, "Hans": OUT}
    assert attackers(game, ANNA, GAME)[:4] == ["Gunther", "Odo", "Marksmen 1", "Warriors 1"]
    assert "has surrendered" in game.refused(ANNA, Mark(model="Marksmen 3", state=OUT))

    game.do(BORIS, Mark(model="Inhabitant 7", state="standing"))
    game.do(ANNA, Mark(model="Hans", state="standing"))
    now = raid(game)
    assert (now.captive_inhabitants, now.captures_by, now.out_of_action) == (1, {3: 1}, {})
    put_out(game, "Inhabitant 1")
    game.do(ANNA, Capture(inhabitants=-1, hero="Odo"))
    assert states(game, GAME) == {"Inhabitant 1": OUT}


def test_a_capture_is_taken_back_or_undone_with_its_attack(game):
    game.do(ANNA, Search(dice="3"))
    first = attack(game, ANNA, "Gunther", "Townsman 1", "3 4 5", "Mace").entry.number
    attack(game, ANNA, "Odo", "Inhabitant 1", "3 3 5", "Sword")
    game.do(ANNA, AskTakeBack())
    game.do(BORIS, AnswerTakeBack())
    assert (raid(game).captive_inhabitants, raid(game).captures_by) == (0, {1: 1})
    game.do(GM, Undo(action=first))
    assert (raid(game).slaves, raid(game).jewellery, states(game, GAME)) == (0, 1, {})


def test_the_raid_and_its_fight_share_their_turns_and_nobody_routs(game):
    game.do(ANNA, EndTurn())
    game.do(BORIS, Mark(model="Townsman 1", state="stunned"))
    game.do(ANNA, Mark(model="Odo", state="knocked_down"))
    put_out(game, "Warriors 1", "Warriors 2", "Warriors 3")
    game.do(ANNA, PassTurn())
    assert (raid(game).turn, scene(game, GAME).fight.turn) == (3, 2)
    assert states(game, GAME)["Townsman 1"] == "knocked_down" == states(game, GAME)["Odo"]
    game.do(BORIS, PassTurn())
    fight = scene(game, GAME).fight
    assert (fight.turn, fight.active, fight.rout_due) == (3, 1, None)
    assert "Odo" not in states(game, GAME) and "no rout tests" in game.refused(ANNA, Rout())

    game.do(ANNA, EndTurn())
    game.do(ANNA, Mark(model="Odo", state="knocked_down"))
    game.do(ANNA, EndTurn(dice="6 1 2 3"))  # the raiders' own turn 4 was never begun
    assert attackers(game, BORIS, GAME)[:8] == [f"Townsman {n}" for n in range(1, 9)]
    assert "Odo" not in states(game, GAME)
