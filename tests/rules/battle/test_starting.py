from collections import Counter
from itertools import product

import pytest

from rules.battle import (
    Battle,
    BeginBattle,
    Cancel,
    GiveAccount,
    Role,
    StartBattle,
    Status,
    arrange,
    join,
    underdogs,
)
from rules.battle.starting import AddSide, ChooseRole, ChooseScenario
from rules.battle.tables import underdog_bonus
from rules.postbattle.commands import RollInjuries
from rules.raid import EndRaid, StartRaid
from rules.warband import Absence, Kind, Recruit, RetireWarband, warbands
from rules.warband.traits import Trait
from tests.support.battles import agree, battle, edit, start
from tests.support.game import ANNA, BORIS, CLARA, GM, gm_for


def roles(game):
    return {side.name: side.role for side in battle(game).sides}


def veteran(game, actor, rating):
    game.do(actor, Recruit(name="Veteran", kind=Kind.HERO, experience=rating - 5))


@pytest.mark.parametrize(
    ("opponents", "ways"),
    [
        (
            ["Rats"],
            {
                "Street Fight": 2, "Hidden Treasure": 3, "Wyrdstone Hunt": 4, "Occupy": 5,
                "Skirmish": 6, "Breakthrough": 5, "Surprise Attack": 4, "Chance Encounter": 3,
                "Defend the Find": 2, None: 2,
            },
        ),
        (
            ["Rats", "Orcs"],
            {
                "Monster Hunt": 2, "The Wizard's Mansion": 3, "Treasure Hunt": 9, "Street Brawl": 6,
                "Ambush!": 9, "The Pool": 3, "The Lost Prince": 2, None: 2,
            },
        ),
    ],
)  # fmt: skip
def test_the_scenario_tables(game, opponents, ways):
    rolled = []
    for id, (first, second) in enumerate(product(range(1, 7), repeat=2), 1):
        start(game, ANNA, *opponents, scenario=None, dice=f"{first} {second}")
        rolled.append(battle(game, id).scenario)
        game.do(ANNA, Cancel())
    assert Counter(rolled) == ways
    assert rolled[1] == next(iter(ways))  # 1 and 2


def test_on_a_two_the_lower_rating_picks_the_scenario_and_then_its_role(game):
    veteran(game, ANNA, 10)
    start(game, ANNA, "Rats", scenario=None, dice="1 1")
    assert "Only the player of Rats" in game.refused(ANNA, ChooseScenario(name="Occupy"))
    game.do(BORIS, ChooseScenario(name="breakthrough"))
    assert "1 is Breakthrough" in game.refused(BORIS, ChooseScenario(name="Occupy"))
    assert "Only the player of Rats" in game.refused(ANNA, ChooseRole(role=Role.ATTACKER))
    game.do(GM, ChooseRole(role=Role.DEFENDER))
    assert roles(game) == {"Gang": Role.ATTACKER, "Rats": Role.DEFENDER}
    assert "Rats defend" in game.refused(BORIS, ChooseRole(role=Role.ATTACKER))


def test_equal_ratings_roll_off(game):
    start(game, ANNA, "Rats", scenario="Surprise Attack", dice="3 3 2 5")
    assert battle(game).role_chooser == game.warband("Rats").id


def test_the_fewer_warriors_defend_the_find(game):
    veteran(game, ANNA, 100)
    game.do(BORIS, Recruit(name="Slaves", kind=Kind.HENCHMEN, count=2))
    start(game, BORIS, "Gang", scenario="Defend the Find")
    assert roles(game) == {"Gang": Role.DEFENDER, "Rats": Role.ATTACKER}


def test_of_three_the_highest_rating_defends_and_then_the_most_models(game):
    veteran(game, ANNA, 10)
    game.do(CLARA, Recruit(name="Gobbos", kind=Kind.HENCHMEN, count=2))
    start(game, ANNA, "Rats", "Orcs", scenario="Ambush!")
    assert roles(game) == {"Gang": Role.ATTACKER, "Rats": Role.ATTACKER, "Orcs": Role.DEFENDER}


def test_the_underdog_table():
    expected = [0] * 51 + [1] * 25 + [2] * 25 + [3] * 50 + [4] * 150 + [5] * 20
    assert [underdog_bonus(100, [100, 100 + gap]) for gap in range(321)] == expected
    assert underdog_bonus(500, [100, 500]) == 0


def test_with_three_warbands_the_underdog_compares_with_the_average(game):
    veteran(game, BORIS, 30)
    veteran(game, CLARA, 210)
    start(game, ANNA, "Rats")
    game.do(BORIS, AddSide(warband="orcs"))
    assert underdogs(battle(game)) == {1: 2, 2: 0, 3: 0}  # 30, 60 and 240 average 110


def test_a_warband_cannot_start_a_game_with_injuries_unrolled(game):
    start(game, ANNA, "Rats")
    game.do(BORIS, GiveAccount(out="Lads"))
    agree(game, ANNA, BORIS, "Gang")
    assert "Rats still have injuries" in game.refused(CLARA, StartBattle(opponents=["Rats"]))
    game.do(BORIS, RollInjuries(dice="6"))
    start(game, CLARA, "Rats")
    assert battle(game, 2).status is Status.PLAYING


def test_any_confirmed_battle_counts_as_a_game_missed(game):
    edit(
        game, "Gang", lambda gang: gang.warrior(3).absences.append(Absence(games=2, reason="hurt"))
    )
    start(game, ANNA, "Rats")
    game.do(ANNA, Cancel())
    for id, lads in ((2, 3), (3, 3), (4, 4)):
        start(game, ANNA, "Rats")
        assert battle(game, id).sides[0].fielded == {1: 1, 2: 1, 3: lads}
        outcome = agree(game, ANNA, BORIS, "draw")
        assert outcome.told[0].event.returning == (["1 of Lads (Gang)"] if id == 3 else [])


def test_a_raid_does_not_count_as_a_game_missed(game):
    away = Absence(games=1, reason="hurt")
    edit(game, "Gang", lambda gang: gang.warrior(2).absences.append(away))
    game.rule("raid.battles_required", 0)
    game.do(ANNA, StartRaid())
    game.do(ANNA, EndRaid(dice="6"))
    assert game.warband("Gang").warrior(2).absences == [away]


@pytest.mark.parametrize("face", range(1, 7))
def test_an_old_wound_keeps_a_hero_out_on_a_one(game, face):
    edit(game, "Rats", lambda rats: rats.warrior(1).gain(Trait.OLD_BATTLE_WOUND))
    start(game, ANNA, "Rats", dice=str(face))
    assert battle(game).sides[1].models == (5 if face == 1 else 6)


def test_a_game_that_makes_no_sense_is_refused(game):
    assert "cannot fight itself" in game.refused(ANNA, StartBattle(opponents=["Gang"]))
    assert "each opponent once" in game.refused(ANNA, StartBattle(opponents=["Rats", "rats"]))
    assert "Did you mean Rats" in game.refused(ANNA, StartBattle(opponents=["Ratz"]))
    start(game, gm_for(ANNA), "Rats")
    assert "under way already" in game.refused(BORIS, StartBattle(opponents=["Gang"]))
    assert "to finish first" in game.refused(BORIS, RetireWarband())
    assert "is for the players" in game.refused(CLARA, AddSide(warband="Orcs", battle=1))


def test_start_begins_the_game_that_is_arranged_and_never_guesses_between_two(game):
    for scenario in ("Occupy", "Street Fight"):
        game.arrange(
            lambda draft, name=scenario: arrange(draft, warbands(draft)[:2], scenario=name)
        )
    assert "more than one game" in game.refused(ANNA, StartBattle(opponents=["Rats"]))
    start(game, ANNA, "Rats", scenario="street fight")
    start(game, BORIS, "Gang", scenario=None)
    assert [battle(game, id).status for id in (1, 2)] == [Status.PLAYING] * 2
    assert len(game.read(lambda draft: draft.all(Battle))) == 2


def test_a_family_holds_a_game_and_brings_warriors_late(game):
    def brawl(draft):
        gang, rats, orcs = warbands(draft)
        held = arrange(draft, [gang, rats], family="brawl", scenario="Skirmish")
        held.on_hold = "Declarations are open."
        join(draft, held, gang, [1])
        join(draft, held, orcs, [])

    game.arrange(brawl)
    assert game.refused(ANNA, BeginBattle(battle=1)) == "Declarations are open."
    game.arrange(lambda draft: setattr(draft.get(Battle, 1), "on_hold", None))
    game.do(ANNA, BeginBattle(battle=1))
    assert [side.models for side in battle(game).sides] == [1, 6, 0]
    game.arrange(lambda draft: join(draft, draft.get(Battle, 1), warbands(draft)[0], [3]))
    assert battle(game).sides[0].fielded == {1: 1, 3: 4}

    agree(game, ANNA, BORIS, "Gang")
    assert [bool(side.sequence) for side in battle(game).sides] == [True, True, False]
    assert game.warband("Orcs").battles_since_raid == 0
