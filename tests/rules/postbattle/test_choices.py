"""Advances that wait, and telling apart what waits twice."""

from cogs.kit import cards_of
from rules.campaign import ShowStatus
from rules.postbattle.clerk import Pending
from rules.postbattle.commands import Choose, GainExperience, RollVeterans, Sell, ShowSequence
from rules.postbattle.model import AFTER_SPECIAL
from rules.postbattle.steps import Played
from rules.warband import EditWarrior, Kind, Recruit
from rules.warband.treasury import Paid
from tests.support.aftermath import CAPTAIN, after_game, reach_trade
from tests.support.battles import agree, start
from tests.support.game import ANNA, BORIS, one


def waiting(game):
    return len(game.read(lambda draft: draft.all(Pending)))


def labels(outcome):
    cards = cards_of([told.event for told in outcome.told])
    return [control.label for card in cards for control in card.controls]


def test_experience_edited_past_thresholds_offers_their_advances(game):
    edited = game.do(ANNA, EditWarrior(warrior="Captain", experience=6))
    assert waiting(game) == 3 and len(set(labels(edited))) == len(labels(edited))
    game.do(ANNA, EditWarrior(warrior="Captain", experience=5))
    assert waiting(game) == 2
    game.do(ANNA, Choose(label="Captain: already taken"))
    game.do(ANNA, Choose(label="Captain: roll the advance", dice="4 4 1"))
    assert (waiting(game), game.warband("Gang").warrior(CAPTAIN).changes) == (0, {"I": 1})


def test_steps_are_left_until_the_last_skill_is_named_and_none_is_held_twice(game):
    game.arrange(after_game(steps=AFTER_SPECIAL, experience={CAPTAIN: 3}))
    rolled = game.do(ANNA, GainExperience(dice="1 1 1 1"))
    assert one(rolled, Played).final_rating is None
    assert labels(rolled) == ["Captain: new skill…", "(2) Captain: new skill…"]
    first = game.do(ANNA, Choose(label="Captain: new skill", typed="Dodge"))
    assert (one(first, Played).final_rating, labels(first)) == (None, ["Captain: new skill…"])
    assert "twice" in game.refused(ANNA, Choose(label="Captain: new skill", typed="dodge"))
    assert "twice" in game.refused(ANNA, EditWarrior(warrior="Captain", skills="Dodge, dodge"))
    last = game.do(ANNA, Choose(label="Captain: new skill", typed="Sprint"))
    assert one(last, Played).final_rating == 30 + 4 + 1 + 4


def test_the_card_gives_what_a_veteran_cost(game):
    game.arrange(after_game())
    reach_trade(game)
    game.do(ANNA, Sell(shards=0))
    game.do(ANNA, RollVeterans(dice="3 3"))
    hired = game.do(ANNA, Recruit(name="Lads", kind=Kind.HENCHMEN, cost=28))
    assert (one(hired, Paid).amount, game.purse("Gang").gold) == (-30, 470)
    assert "for 30 gc, with 2 gc for their 1 XP" in game.words(hired)


def test_two_games_of_one_name_have_different_buttons(game):
    for _ in range(3):
        start(game, ANNA, "Rats")
        agree(game, ANNA, BORIS, "Draw")
    for query in (ShowSequence(), ShowStatus()):
        shown = labels(game.do(ANNA, query))
        assert len(set(shown)) == len(shown) >= 3
