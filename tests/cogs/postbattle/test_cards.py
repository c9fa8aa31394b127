import pytest

from rules.campaign import ShowStatus
from rules.postbattle import AFTER_BRAWL, Step, open_loot
from rules.postbattle.commands import (
    Choose,
    Explore,
    Finish,
    GainExperience,
    RollInjuries,
    Sell,
    ShowSequence,
)
from rules.warband import ShowWarband, warband_named
from tests.support.aftermath import CAPTAIN, HERO_2, LADS, after_game, reach_trade
from tests.support.game import ANNA, BORIS, GM


@pytest.fixture(autouse=True)
def gang(game):
    game.found(ANNA, "Gang")


def test_injuries_are_announced_and_then_told(game):
    game.arrange(after_game(out_of_action={HERO_2: 1, LADS: 2}))
    assert "Hero 2 D66, Lads 2D6" in game.shown(ANNA, ShowSequence())
    said = game.shown(ANNA, RollInjuries(dice="2 2 1 6"))
    assert "Hero 2: Leg Wound, −1 M" in said and "1 dead, 1 recovered" in said
    assert "(typed)" in said


def test_an_advance_waits_under_the_campaigns_status(game):
    game.arrange(after_game(experience={CAPTAIN: 1}))
    game.do(ANNA, GainExperience(dice="3 4"))
    assert "Choose the increase for Captain" in game.shown(GM, ShowStatus())


def test_exploration_names_its_location(game):
    game.arrange(after_game(steps=(Step.EXPLORE,)))
    game.fate.load(5, 5, 3, 6, 6)
    assert "Overturned Cart" in game.shown(ANNA, Explore())


def test_a_sale_gives_its_price_and_the_last_step_the_rating(game):
    game.arrange(after_game())
    reach_trade(game)
    assert "Sold 1 shard for 40 gc" in game.shown(ANNA, Sell(shards=1))
    assert "Rating **36**" in game.shown(ANNA, Finish())  # six models, each with 1 experience
    assert "Nothing is owed" in game.shown(ANNA, ShowSequence())


def test_with_two_games_unfinished_the_cards_say_whose_buttons_they_show(game):
    game.arrange(after_game(title="Brawl", steps=AFTER_BRAWL))
    game.arrange(lambda draft: open_loot(draft, warband_named(draft, "Gang"), "Looting", 2))
    assert "The buttons are for **Brawl**" in game.shown(ANNA, ShowSequence())
    assert "Next come the steps of **Looting**" in game.shown(ANNA, GainExperience())


def test_a_captive_is_on_the_roster_until_he_is_ransomed(game):
    game.found(BORIS, "Rats")
    game.arrange(after_game(out_of_action={HERO_2: 1}))
    game.do(ANNA, RollInjuries(dice="6 1"))
    assert "held captive by Rats" in game.shown(ANNA, ShowWarband())
    game.do(BORIS, Choose(label="Ransom Hero 2", typed="31"))
    assert "returns to Gang" in game.shown(ANNA, Choose(label="Pay 31 gc for Hero 2"))
