from datetime import timedelta

import pytest

from rules.campaign import ShowLog, ShowStatus
from rules.campaign.views import Status
from rules.chapter import (
    Close,
    OfferScenarios,
    Peek,
    Preview,
    Rank,
    Ready,
    Reveal,
    SetDeadline,
    ShowChapter,
    ShowOrders,
    ShowStandings,
    Unready,
)
from rules.chapter.status import ChapterStatus
from rules.chapter.worksheet import SecretsShown, Worksheet
from rules.warband.secrets import Peeked
from tests.support.game import ANNA, BORIS, GM, Game, gm_for, one

OFFER = OfferScenarios(scenarios="Skirmish, Occupy, The Pool")


def ranking(game, player=ANNA):
    parts = one(game.do(player, ShowOrders()), Worksheet).sheet.parts
    return next(part.lines for part in parts if part.title == "Scenarios")


def test_a_ranking_can_be_changed_and_withdrawn(four):
    four.do(GM, OFFER)
    four.do(ANNA, Rank(scenarios="the pool, 1"))
    assert ranking(four) == ["1. The Pool", "2. Skirmish", "3. Occupy"]
    four.do(ANNA, Rank(scenarios="Occupy"))
    assert ranking(four) == ["1. Occupy", "The rest count as equal."]
    four.do(ANNA, Rank(scenarios="none"))
    assert ranking(four) == ranking(four, BORIS)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Skirmsh", "Did you mean Skirmish"), ("1 1", "twice"), ("4", "no scenario on offer")],
)
def test_a_bad_ranking_is_refused(four, typed, cause):
    four.do(GM, OFFER)
    assert cause in four.refused(ANNA, Rank(scenarios=typed))


@pytest.mark.parametrize("order", [Rank(scenarios="1"), Ready(), Unready()])
def test_orders_are_refused_after_the_deadline_and_after_the_reveal(four, order):
    four.do(GM, OFFER)
    four.do(GM, SetDeadline(when="in 1 hour"))
    four.now += timedelta(hours=1)  # the alarm has yet to ring
    assert "deadline has passed" in four.refused(ANNA, order)
    four.pass_time()
    assert "have been revealed" in four.refused(ANNA, order)


def test_nothing_handed_in_carries_into_the_next_chapter(four):
    four.do(GM, OFFER)
    four.do(ANNA, Rank(scenarios="2"))
    four.do(ANNA, Ready(sit_out=True))
    for command in (Reveal(), Close(force=True), OFFER):
        four.do(GM, command)
    sheet = one(four.do(ANNA, ShowOrders()), Worksheet).sheet
    assert not (sheet.is_ready or sheet.sits_out) and ranking(four) == ranking(four, BORIS)
    assert "from chapter 1" in four.refused(ANNA, Ready(chapter=1))


def test_ready_can_be_taken_back(four):
    assert "have not said" in four.refused(ANNA, Unready())
    four.do(ANNA, Ready())
    assert one(four.do(BORIS, ShowChapter()), ChapterStatus).ready == ["A"]
    four.do(ANNA, Unready())
    assert one(four.do(BORIS, ShowChapter()), ChapterStatus).ready == []


def test_nobody_is_nagged_for_orders_until_the_chapter_asks_for_some(four):
    assert one(four.do(ANNA, ShowStatus()), Status).yours == []
    four.do(GM, OFFER)
    [wait] = one(four.do(ANNA, ShowStatus()), Status).yours
    assert "give orders" in wait.text


def test_a_ranking_and_sitting_out_change_nothing_that_others_see(tmp_path):
    def seen_by_others(name, *orders):
        game = Game(tmp_path / name)
        game.found(ANNA, "A")
        game.found(BORIS, "B")
        game.do(GM, OFFER)
        letters = [letter for order in orders for letter in game.do(ANNA, order).letters]
        seen = [(letter.number, letter.events) for letter in letters if letter.is_public]
        for look in (ShowChapter(), ShowStatus(), ShowLog(), ShowStandings()):
            seen += [game.do(viewer, look).told for viewer in (BORIS, GM)]
        seen += [game.do(GM, Preview()).told, game.do(BORIS, ShowOrders()).told]
        game.close()
        return seen

    plotting = [Rank(scenarios="3"), Ready(sit_out=True), Ready(), Rank(scenarios="2 1")]
    assert seen_by_others("plain", Ready()) == seen_by_others("plotting", *plotting)


def test_a_peek_shows_the_gm_everything_and_tells_the_channel(four):
    four.do(GM, OFFER)
    four.do(ANNA, Rank(scenarios="3"))
    assert "Only a GM" in four.refused(BORIS, Peek())

    outcome = four.do(GM, Peek(warband="a"))

    [seen] = one(outcome, SecretsShown).warbands
    assert (seen.gold, seen.sheet.parts[0].lines[0]) == (500, "1. The Pool")
    [public] = [letter for letter in outcome.letters if letter.is_public]
    assert public.events == [Peeked(gm=1, warbands=["A"])]


def test_a_gm_who_gives_anothers_orders_has_peeked(four):
    outcome = four.do(gm_for(ANNA), Ready())
    assert one(outcome, Peeked).warbands == ["A"] and not one(outcome, Worksheet).is_own
