"""Who counts as having fought, fallen or missed a game."""

import pytest

from rules.battle import Confirm, GiveAccount, Report, StartBattle
from rules.battle.starting import AddSide
from rules.postbattle import PostBattle
from rules.postbattle.commands import GainExperience, RollInjuries
from rules.raid import StartRaid
from rules.warband import Absence
from tests.support.aftermath import CAPTAIN, HERO_2, LADS
from tests.support.battles import agree, edit, start
from tests.support.game import ANNA, BORIS, CLARA, person


def unrolled(game, name):
    id = game.warband(name).id
    [sequence] = [each for each in game.read(lambda d: d.all(PostBattle)) if each.warband == id]
    return sequence.unrolled


def games_to_miss(game, warrior):
    return [each.games for each in game.warband("Gang").warrior(warrior).absences]


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize(
    "own_form", [None, GiveAccount(wyrdstone=1), GiveAccount(took_out="Captain: 1")]
)
def test_those_whom_an_opponent_named_roll_their_injuries(game, late, own_form):
    start(game, ANNA, "Rats")
    if own_form:
        game.do(BORIS, own_form)
    if late:
        agree(game, ANNA, BORIS, "Gang")
    game.do(ANNA, GiveAccount(took_out="Captain: Hero 2, Lads 2"))
    if not late:
        assert "say otherwise: Hero 2 and Lads ×2" in game.words(agree(game, ANNA, BORIS, "Gang"))
    assert unrolled(game, "Rats") == {HERO_2: 1, LADS: 2}
    assert "injuries" in game.refused(BORIS, GainExperience())


@pytest.mark.parametrize("answer", [GiveAccount(out="-"), GiveAccount(battle=1, warband=2)])
def test_their_own_player_has_the_last_word(game, answer):
    start(game, ANNA, "Rats")
    game.do(ANNA, GiveAccount(took_out="Captain: Hero 2"))
    agree(game, ANNA, BORIS, "Gang")
    game.do(BORIS, answer)
    game.do(ANNA, GiveAccount(took_out="Captain: Hero 2, Lads"))
    assert unrolled(game, "Rats") == {}


def test_a_kill_counts_though_the_victim_has_since_died(game):
    start(game, ANNA, "Rats")
    game.do(BORIS, GiveAccount(out="Hero 2"))
    agree(game, ANNA, BORIS, "Draw")
    game.do(BORIS, RollInjuries(dice="1 1"))
    assert game.warband("Rats").warrior(HERO_2) is None
    game.do(ANNA, GiveAccount(took_out="Captain: Hero 2"))
    game.do(ANNA, GainExperience())
    assert game.warband("Gang").warrior(CAPTAIN).experience == 2


def test_ruling_2_a_game_is_missed_only_by_those_whom_it_began_without(game):
    def keep_away(warrior, games):
        absence = Absence(games=games, reason="hurt")
        edit(game, "Gang", lambda warband: warband.warrior(warrior).absences.append(absence))

    keep_away(LADS, 3)
    start(game, ANNA, "Rats")
    keep_away(LADS, 2)
    keep_away(HERO_2, 1)
    start(game, ANNA, "Orcs")
    game.do(BORIS, Report(names=["Draw"]))
    game.do(ANNA, Confirm(battle=1))
    assert (games_to_miss(game, HERO_2), games_to_miss(game, LADS)) == ([1], [2, 2])
    agree(game, CLARA, ANNA, "Draw")
    assert (games_to_miss(game, HERO_2), games_to_miss(game, LADS)) == ([], [1, 1])


def test_ruling_2_a_warband_on_a_raid_takes_no_field(game):
    game.rule("raid.battles_required", 0)
    game.do(ANNA, StartRaid())
    assert "on a raid" in game.refused(ANNA, StartBattle(opponents=["Rats"]))
    assert "on a raid" in game.refused(BORIS, StartBattle(opponents=["Gang"]))
    start(game, BORIS, "Orcs")
    assert "on a raid" in game.refused(BORIS, AddSide(warband="Gang"))


def test_a_warband_without_a_model_cannot_fight(game):
    game.found(person(104), "Ghosts", heroes=0, henchmen=0)
    assert "Ghosts have no model" in game.refused(ANNA, StartBattle(opponents=["Ghosts"]))
    start(game, ANNA, "Rats")
    assert "Ghosts have no model" in game.refused(ANNA, AddSide(warband="Ghosts"))
