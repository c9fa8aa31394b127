import pytest

from rules.battle import Confirm, Forfeit
from rules.treasure import (
    Ask,
    Deploy,
    EndTurn,
    Falter,
    JoinHunt,
    SetVariants,
    ShowHunt,
    Split,
    StartHunt,
    TurnCounter,
)
from rules.warband import Absence, warband_named
from tests.support.game import ANNA, BORIS, CLARA, GM


@pytest.fixture(autouse=True)
def gathering(game):
    for actor, name in [(ANNA, "Gang"), (BORIS, "Rats"), (CLARA, "Choir")]:
        game.found(actor, name, gold=0)
    game.do(ANNA, StartHunt(opponent="Rats"))


def test_groups_are_named_as_they_come_on(game):
    game.do(CLARA, JoinHunt())
    game.do(CLARA, Split(split="Captain + Lads\nHero 2 + Lads\nLads x2"))
    game.fate.load(6, 5, 4, 1, 1, 1, 3, 1, 6, 6, 5, 4)
    assert "Zone 6 (south): Captain + Lads" in game.shown(ANNA, Deploy())
    game.do(ANNA, EndTurn())
    game.do(CLARA, Falter(how="wiped"))
    game.do(CLARA, Falter(how="send"))
    assert "A group comes on" in game.shown(BORIS, Falter(how="rout"))


def test_a_group_that_is_short_of_one_model_is_not_called_missing(game):
    def pillory(draft):
        lads = warband_named(draft, "Gang").warriors[-1]
        lads.absences = [Absence(games=2, reason="surrendered")]

    game.arrange(pillory)
    assert "Gang are without 1 of Lads (surrendered)." in game.shown(ANNA, Deploy())


def test_the_treasure_comes_between_the_result_and_the_post_battle_steps(game):
    game.do(ANNA, Deploy(dice="6 1 1 5 6 1"))
    game.do(ANNA, EndTurn())
    game.do(BORIS, Falter(how="rout"))
    said = game.shown(ANNA, Confirm())
    assert said.index("Gang take the treasure") < said.index("On to the post-battle steps")
    assert said.count("No casualties entered") == 1


def test_counters_say_what_they_are_and_that_they_are_the_only_reward(game):
    assert "with counters" in game.shown(ANNA, SetVariants(battle=1, counters=True))
    game.do(BORIS, Deploy(dice="6 1 1 5 6 1"))
    game.fate.load(3, 4)
    gems = game.shown(ANNA, TurnCounter(number=4, hero="Captain"))
    assert "Gems worth 20 gc" in gems and "Captain gains 1 XP" in gems
    game.do(ANNA, EndTurn())
    game.fate.load(9)
    wolf = game.shown(BORIS, TurnCounter(number=5))
    assert "Dire Wolf" in wolf and f"<@{GM.user}> controls it" in wolf
    assert "Counter 4: Gems" in game.shown(CLARA, ShowHunt())
    assert "going badly for Rats" in game.shown(GM, Ask(battle=1, about="losing"))
    assert "only reward is the counters" in game.shown(BORIS, Falter(how="rout"))


def test_a_forfeit_in_mid_game_does_not_deny_the_game(game):
    game.do(ANNA, Deploy())
    said = game.shown(GM, Forfeit(names=["Gang"]))
    assert "Gang take the treasure" in said and "exploration follow a forfeit" in said
    assert "No game was played" not in said
