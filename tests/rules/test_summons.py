"""Whoever must act is told once, and nobody of their own action."""

from pathlib import Path

import pytest

from rules.battle.reporting import Dispute, Report
from rules.battle.starting import StartBattle
from rules.chapter import Close, Reveal
from rules.chapter.deadlines import SetDeadline
from rules.chapter.offering import OfferScenarios
from rules.chapter.orders import Ready
from rules.postbattle.commands import RollInjuries
from tests.support.aftermath import HERO_2, after_game
from tests.support.game import ANNA, BORIS, GM


@pytest.fixture
def game(game):
    game.found(ANNA, "Gang")
    game.found(BORIS, "Rats")
    return game


def mentioned(outcome):
    return sorted(outcome.people[each] for letter in outcome.letters for each in letter.mentions)


def test_the_players_are_called_to_each_step_of_a_chapter(game):
    offer = OfferScenarios(scenarios="Skirmish")
    for command in (offer, SetDeadline(when="in 2 days"), Reveal(), Close(force=True)):
        assert mentioned(game.do(GM, command)) == sorted([ANNA.user, BORIS.user]), command


@pytest.mark.parametrize("has_deadline", [False, True])
def test_a_gm_is_called_when_all_are_ready_unless_the_clock_will_reveal(game, has_deadline):
    if has_deadline:
        game.do(GM, SetDeadline(when="in 2 days"))
    assert not mentioned(game.do(ANNA, Ready()))
    assert mentioned(game.do(BORIS, Ready())) == ([] if has_deadline else [GM.user])


def test_a_report_calls_the_opponent_and_a_dispute_the_gm(game):
    game.do(ANNA, StartBattle(opponents=["Rats"], scenario="Skirmish"))
    assert mentioned(game.do(ANNA, Report(winners=[1]))) == [BORIS.user]
    assert mentioned(game.do(BORIS, Dispute())) == [GM.user]


def test_a_hero_captured_in_a_raid_calls_the_gm(game):
    game.arrange(after_game(title="Raid", enemies=[], out_of_action={HERO_2: 1}))
    assert mentioned(game.do(ANNA, RollInjuries(dice="6 1"))) == [GM.user]


def test_no_card_pings_past_a_players_choice():
    cogs = Path(__file__).parents[2] / "cogs"
    pinging = [path.name for path in cogs.rglob("*.py") if " ping=" in path.read_text("utf-8")]
    assert pinging == ["layout.py"]
