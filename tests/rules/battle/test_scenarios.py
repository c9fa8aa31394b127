"""The standard scenarios: what they roll, what their forms ask, and what they pay."""

import pytest

from rules.battle import (
    SCENARIOS,
    Battle,
    Confirm,
    GiveAccount,
    OpenForm,
    Report,
    Role,
    Settle,
    underdogs,
)
from rules.battle.accounts import FormOpened
from rules.battle.briefing import ShowScenario
from rules.battle.opening import read_rolls
from rules.battle.starting import ChooseRole
from rules.effects import parse_effects
from rules.fight import PassTurn
from rules.fight.turns import TurnBegun
from rules.postbattle import PostBattle
from rules.warband import Kind, Recruit
from tests.support.battles import agree, battle, edit, start
from tests.support.game import ANNA, BORIS, CLARA, GM, one


def deeds(game, warband=1):
    sequences = game.read(lambda draft: draft.all(PostBattle))
    return next(each for each in sequences if each.warband == warband).aftermath.experience


def shards(game):
    return [game.warband(name).wyrdstone for name in ("Gang", "Rats")]


def win(game, dice):
    game.do(ANNA, Report(names=["Gang"]))
    return game.do(BORIS, Confirm(dice=dice))


def test_all_sixteen_are_whole_and_brief():
    assert len(SCENARIOS) == 16
    for scenario in SCENARIOS:
        read_rolls(scenario.rolls)
        assert all(parse_effects(award) for award in scenario.awards)
        assert scenario.briefing and scenario.victory
        assert len(scenario.briefing + scenario.victory + (scenario.extras or "")) < 600


def test_wyrdstone_hunt_rolls_its_counters_and_pays_for_each(game):
    card = game.words(
        start(game, ANNA, "Rats", scenario="wyrdstone hunt", dice="3 6 1 2 5 4 4 1 2")
    )
    assert battle(game).opening == [
        "Counters: 4.", "Gang place the first counter.", "Rats deploy first.",
    ]  # fmt: skip
    assert battle(game).first == 2 and "**First turn:** Rats." in card
    game.do(ANNA, GiveAccount(objectives="Captain 2, lads"))
    assert shards(game) == [0, 0]
    agree(game, ANNA, BORIS, "Gang")
    assert shards(game) == [3, 0] and deeds(game) == {1: 2, 3: 1}
    game.do(ANNA, GiveAccount(objectives="Hero 2"))
    assert shards(game) == [1, 0] and deeds(game) == {2: 1}
    game.do(ANNA, GiveAccount(wyrdstone=2))
    assert shards(game) == [2, 0]


@pytest.mark.parametrize(
    ("scenario", "asked"),
    [("Skirmish", []), ("Street Fight", ["First hero out"]), ("Our own idea", [])],
)
def test_the_form_asks_only_for_what_the_scenario_awards(game, scenario, asked):
    start(game, ANNA, "Rats", scenario=scenario)
    form = one(game.do(ANNA, OpenForm()), FormOpened).account
    assert [each.name for each in form.objectives] == asked
    assert form.asks_extras == (scenario == "Our own idea")


def test_only_one_hero_in_the_game_is_first_out(game):
    start(game, ANNA, "Rats", scenario="Street Fight")
    assert "only for a hero" in game.refused(ANNA, GiveAccount(objectives="Lads"))
    game.do(ANNA, GiveAccount(objectives="Captain"))
    assert "Gang have it" in game.refused(BORIS, GiveAccount(objectives="Captain"))


def test_defend_the_find_pays_both_sides_at_most_three(game):
    start(game, ANNA, "Rats", scenario="Defend the Find")
    assert battle(game).first == battle(game).in_role(Role.ATTACKER)[0].warband
    game.do(ANNA, GiveAccount(objectives="5"))
    game.do(BORIS, GiveAccount(objectives="1"))
    agree(game, ANNA, BORIS, "Gang")
    assert shards(game) == [3, 1]


def test_a_group_earns_one_for_breaking_through(game):
    start(game, ANNA, "Rats", scenario="Breakthrough")
    game.do(ANNA, GiveAccount(objectives="Lads 2"))
    agree(game, ANNA, BORIS, "Gang")
    assert deeds(game) == {3: 1}


def test_chance_encounter_counts_shards_from_the_fallen_heroes(game):
    for name, initiative in (("Gang", 4), ("Rats", 2)):
        edit(game, name, lambda band, i=initiative: band.warriors[0].profile.update(I=i))
    start(game, ANNA, "Rats", scenario="Chance Encounter", dice="6 1 3 1 3 4")
    assert battle(game).first == 1  # 3 + 4 against 4 + 2
    game.do(ANNA, GiveAccount(out="Captain, Lads 2"))
    agree(game, ANNA, BORIS, "Gang")
    assert shards(game) == [2, 2]
    game.do(BORIS, GiveAccount(out="Captain, Hero 2"))
    assert shards(game) == [3, 1]  # 3 - 1 + the one that the Rats brought; 0 + 1


def test_surprise_attack_rolls_once_the_roles_are_chosen(game):
    start(game, ANNA, "Rats", scenario="Surprise Attack", dice="6 1")
    assert battle(game).opening == []
    game.do(ANNA, ChooseRole(role=Role.DEFENDER, dice="3 2 1 5 2"))
    assert battle(game).opening == ["Gang start with Lads.", "The attacker comes from edge 2."]
    assert battle(game).first == 2

    def turn(dice=None):
        return one(game.do(BORIS, PassTurn(dice=dice)), TurnBegun).board.notes

    assert turn() == turn() == []  # the defender's first turn, and the attacker's second
    assert turn("3 4 6 3") == [
        "Arriving at edge 3, free to charge: Hero 2.",
        "Still to come: Captain.",
    ]
    assert turn() == [] and turn("4 1") == ["Arriving at edge 1, free to charge: Captain."]


def test_the_chest_goes_to_the_winner_and_with_a_corrected_result(game):
    gold = game.purse("Gang").gold
    start(game, ANNA, "Rats", scenario="Hidden Treasure")
    win(game, "1 2 3  5 2  3  3  5 3")
    assert game.purse("Gang").gold == gold + 6 + 30
    assert shards(game) == [2, 0] and game.warband("Gang").stash == ["Sword"]
    game.do(GM, Settle(battle=1, names=["Rats"], dice="1 1 1 1 4 1 1"))
    assert game.purse("Gang").gold == gold and game.warband("Gang").stash == []
    assert game.warband("Rats").stash == ["Light Armour"]


def test_the_mansion_gives_the_winner_what_the_defender_did_not_find(game):
    game.do(CLARA, Recruit(name="Veteran", kind=Kind.HERO))
    start(game, ANNA, "Rats", "Orcs", scenario="The Wizard's Mansion", dice="4 1 2")
    assert battle(game).opening[-1] == "Deploy in this order: Orcs, Rats, Gang."
    win(game, "1 1 1 1 1  1 1 1 4 1 1  2 1")
    assert game.warband("Orcs").stash == ["Lucky Charm"]
    assert game.warband("Gang").stash == [
        "Athame", "Mandrake Root", "Mandrake Root", "Crimson Shade", "Holy (Unholy) Relic",
        "Cathayan Silk Cloak",
    ]  # fmt: skip


def test_monster_hunt_has_two_objectives_and_a_hoard(game):
    start(game, ANNA, "Rats", "Orcs", scenario="Monster Hunt", dice="2")
    assert battle(game).monster == "Dragon"
    assert "breath" in game.shown(BORIS, ShowScenario())
    assert "Did you mean" in game.refused(BORIS, ShowScenario(scenario="Monstr Hunt"))
    typed = "Wounds dealt to the monster: Captain 2, Lads 3\nSlew the monster: Captain"
    game.do(ANNA, GiveAccount(objectives=typed))
    game.do(BORIS, GiveAccount(objectives="Wounds dealt to the monster: \nSlew the monster:"))
    gold = game.purse("Gang").gold
    win(game, "1 1 1 1 1  5  4 3  1 1 1 1 1 1 1 1  5 4")
    assert deeds(game) == {1: 4, 3: 3} and deeds(game, 2) == {}
    assert shards(game) == [4, 0] and game.purse("Gang").gold == gold + 5 + 40


def test_the_princes_reward_is_paid_once_even_on_a_late_form(game):
    start(game, ANNA, "Rats", "Orcs", scenario="The Lost Prince")
    gold = game.purse("Gang").gold
    agree(game, ANNA, BORIS, "Gang")
    game.do(ANNA, GiveAccount(objectives="yes", dice="2 2 2 2 2 1 1 1 4 1 1"))
    game.do(ANNA, GiveAccount(out="Lads"))
    assert game.purse("Gang").gold == gold + 10 and game.warband("Gang").stash == ["Shield"]
    assert "has been paid" in game.refused(ANNA, GiveAccount(objectives="no"))


def test_battles_1_a_house_rule_makes_only_the_lowest_an_underdog(game):
    game.do(BORIS, Recruit(name="Veteran", kind=Kind.HERO, experience=55))
    game.do(CLARA, Recruit(name="Veteran", kind=Kind.HERO, experience=400))
    game.rule("experience.lone_underdog", "on")
    start(game, ANNA, "Rats", "Orcs")
    assert game.read(lambda draft: underdogs(draft.get(Battle, 1), draft)) == {1: 1, 2: 0, 3: 0}
