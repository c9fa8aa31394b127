import re

import pytest

from rules.chapter import Close, OfferScenarios, Rank, Ready, Reveal, ShowChapter, ShowStandings
from rules.chapter.closing import EndCampaign
from rules.chapter.worksheet import Peek
from tests.support.game import ANNA, BORIS, CLARA, GM


@pytest.fixture(autouse=True)
def warbands(game):
    game.found(ANNA, "Gang")
    game.found(BORIS, "Rats", heroes=3)
    game.do(GM, OfferScenarios(scenarios="Skirmish, Occupy, The Pool"))


def test_a_chapter_from_the_orders_to_the_chronicle(game):
    ranked = game.shown(ANNA, Rank(scenarios="The Pool, Occupy"))
    assert "Ranked: The Pool, Occupy, Skirmish" in ranked
    assert "Gang are ready" in game.shown(ANNA, Ready())
    assert "**Not ready (1)**\nRats" in game.shown(GM, ShowChapter())
    revealed = game.shown(GM, Reveal())
    assert "is revealed" in revealed and "**Gang v Rats**\nBattle 1 · The Pool" in revealed
    closed = game.shown(GM, Close(force=True))
    assert "The chronicle of chapter 1" in closed and "The dice of chapter 1" in closed
    assert "Chapter 2 opens" in closed


def test_sitting_out_is_read_back(game):
    assert "sit this chapter out" in game.shown(ANNA, Ready(sit_out=True))


def test_a_peek_lists_the_ranking_and_is_announced(game):
    game.do(ANNA, Rank(scenarios="2"))
    said = game.shown(GM, Peek())
    assert "1. Occupy" in said and "A GM has peeked" in said


def test_the_standings_are_a_table_and_the_end_names_the_winner(game):
    assert re.search(r"1 +0 +35 Rats\n2 +0 +30 Gang", game.shown(CLARA, ShowStandings()))
    assert "**Rats** win the campaign" in game.shown(GM, EndCampaign())
