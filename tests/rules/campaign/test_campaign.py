from dataclasses import replace

import pytest

from rules.campaign import Adjust, CreateCampaign, SetRule, SetUp, ShowLog, Stock
from rules.campaign.adjusting import Adjusted
from rules.campaign.views import LogPage
from rules.core import Refusal
from tests.support.game import ANNA, BORIS, CHANNEL, GM, one


def create(game, name, channel, actor=GM):
    command = CreateCampaign(name=name, channel=channel)
    return game.wait(game.engine.found(actor, command, game.next_action()))


@pytest.mark.parametrize(
    ("name", "channel", "actor", "cause"),
    [
        ("New", 11, ANNA, "Manage Server"),
        ("New", CHANNEL, GM, "already the home of Cometfall"),
        ("COMETFALL", 11, GM, "already has a campaign called"),
    ],
)
def test_creating_is_refused(game, name, channel, actor, cause):
    with pytest.raises(Refusal, match=cause):
        create(game, name, channel, actor)


def test_a_server_holds_25_campaigns(game):
    for number in range(24):
        create(game, f"Campaign {number}", 20 + number)
    with pytest.raises(Refusal, match="limit of 25"):
        create(game, "One more", 99)


def test_the_creator_the_role_and_manage_server_make_a_gm(game):
    change = SetRule(name="raid.battles_required", value="1")
    with_role = replace(ANNA, roles=frozenset({7}))
    assert "Only a GM" in game.refused(with_role, change)
    game.do(GM, SetUp(role=7))
    for gm in (with_role, replace(BORIS, manages_server=True), replace(GM, manages_server=False)):
        assert game.do(gm, change).entry.number
    assert "Only a GM" in game.refused(replace(BORIS, manages_server=True, server=2), change)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("raid.battle_required", "1", "Did you mean raid.battles_required"),
        ("raid.battles_required", "-1", "The least is 0"),
        ("raid.battles_required", "many", "whole number"),
        ("dice.typed", "maybe", "on, off"),
        ("campaign.currency", " ", "empty"),
    ],
)
def test_a_bad_house_rule_is_refused(game, name, value, cause):
    assert cause in game.refused(GM, SetRule(name=name, value=value))


def test_a_time_zone_is_taken_in_any_case_and_never_guessed(game):
    assert game.do(GM, SetUp(timezone="europe/berlin")).campaign.timezone == "Europe/Berlin"
    assert game.do(GM, SetUp(timezone="Lisbon")).campaign.timezone == "Europe/Lisbon"
    assert "Europe/Berlin" in game.refused(GM, SetUp(timezone="Europe/Berln"))


@pytest.mark.parametrize("field", [Stock.GOLD, Stock.AMBUSH_POINTS])
def test_adjusting_a_secret_stops_at_zero_without_showing_the_balance(game, field):
    game.found(ANNA, "Gang", gold=37)
    outcome = game.do(GM, Adjust(warband="gang", field=field, amount=-100))
    assert (one(outcome, Adjusted).amount, one(outcome, Adjusted).total) == (-100, None)
    assert [letter.is_public for letter in outcome.letters] == [True]
    assert getattr(game.purse("Gang"), field) == 0


def test_the_log_is_paged_newest_first(game):
    for _ in range(14):
        game.rule("raid.battles_required", 1)
    first, second = (one(game.do(ANNA, ShowLog(page=page)), LogPage) for page in (1, 2))
    assert [line.number for line in first.lines + second.lines] == list(range(15, 0, -1))
    assert first.more and not second.more
