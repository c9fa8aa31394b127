"""Purchases taken back, dismissals, and proposals that wait."""

import pytest

from rules.archive import Undo
from rules.warband import Dismiss, EditWarrior, RenameWarband, RetireWarband
from rules.warband.approval import Answer, Proposal
from rules.warband.trading import Bought, Buy, Give, MoveItem
from rules.warband.treasury import Paid
from tests.support.game import ANNA, BORIS, GM, one

KNIVES = Buy(item="Knife", price=2, count=4, warrior="Lads")


@pytest.fixture(autouse=True)
def two_warbands(game):
    game.found(ANNA, "Gang", gold=100)
    game.found(BORIS, "Rats", gold=100)


def proposals(game):
    return game.read(lambda draft: draft.all(Proposal))


def test_a_purchase_shows_its_sum_and_only_its_buyer_takes_it_back_once(game):
    before, outcome = game.warband("Gang"), game.do(ANNA, KNIVES)
    assert "(4 each for 4 models): 16 × 2 = 32 gc" in one(outcome, Bought).changes[0]
    [back] = one(outcome, Paid).offers
    assert "player of Gang" in game.refused(BORIS, back.command)
    game.do(ANNA, back.command)
    assert (game.warband("Gang"), game.purse("Gang").gold) == (before, 100)
    assert "undone" in game.refused(ANNA, back.command)


def test_a_purchase_that_is_old_or_built_on_stays(game):
    back = one(game.do(ANNA, KNIVES), Bought).take_back.command
    game.do(ANNA, MoveItem(item="Knife", count=4, warrior="Lads"))
    assert "built on" in game.refused(ANNA, back)
    game.pass_time(minutes=16)
    assert "15 minutes" in game.refused(ANNA, back)


def test_an_approved_purchase_that_is_taken_back_does_not_wait_again(game):
    game.rule("warband.approval", "on")
    game.do(ANNA, KNIVES)
    back = one(game.do(GM, Answer(proposal=1, approve=True)), Bought).take_back
    game.do(ANNA, back.command)
    assert (proposals(game), game.purse("Gang").gold) == ([], 100)


def test_the_dismissed_leave_their_equipment_in_the_stash(game):
    game.do(ANNA, Buy(item="Spear", price=0, warrior="Lads"))
    shown = game.shown(ANNA, Dismiss(warrior="Lads", count=3))
    assert game.warband("Gang").stash == ["Spear"] * 3
    assert "To the stash: 3 × Spear" in shown and "/gm undo" in shown
    game.do(GM, Undo())
    assert game.warband("Gang").stash == []
    assert "/gm undo" in game.shown(ANNA, RetireWarband())


def test_a_player_has_ten_proposals_at_most(game):
    game.rule("warband.approval", "on")
    for _ in range(10):
        game.do(ANNA, KNIVES)
    assert "10 of your changes" in game.refused(ANNA, KNIVES)
    game.do(BORIS, KNIVES)
    game.do(ANNA, Answer(proposal=1, approve=False))
    game.do(ANNA, KNIVES)
    assert len(proposals(game)) == 11


def test_proposals_follow_renamed_warbands_and_warriors(game):
    game.rule("warband.approval", "on")
    game.do(ANNA, Give(warband="rats", gold=5))
    game.do(ANNA, Dismiss(warrior="lads"))
    game.do(ANNA, RenameWarband(name="Crew"))
    game.do(BORIS, RenameWarband(name="Mice"))
    game.do(ANNA, EditWarrior(warrior="Lads", name="Boys"))
    for id in (3, 4, 5):
        game.do(GM, Answer(proposal=id, approve=True))
    summaries = [each.summary for each in proposals(game)]
    assert summaries == ["Crew: Gave Mice 5 gc.", "Crew: Dismissed Boys."]
    for id in (1, 2):
        game.do(GM, Answer(proposal=id, approve=True))
    assert (game.purse("Mice").gold, game.warband("Crew").models) == (105, 2)
