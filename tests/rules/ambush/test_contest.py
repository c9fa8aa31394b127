import random
from contextlib import closing

import pytest

from rules.ambush import BuyPoints, Grant, PlaceBid, ShowAmbush, WithdrawBid
from rules.ambush.views import AmbushStatus
from rules.battle import Battle, Cancel
from rules.campaign.adjusting import Adjust
from rules.chapter import Reveal
from rules.core.event import EVERYONE
from rules.warband import RetireWarband
from tests.support.ambushes import NAMES, PLAYERS, bid, close, found_all, reveal
from tests.support.game import GM, Game, gm_for, one

A, B, T = PLAYERS["A"], PLAYERS["B"], PLAYERS["T"]


def ambuscades(game):
    battles = game.read(lambda draft: draft.all(Battle))
    return [[(side.name, side.role.value) for side in battle.sides] for battle in battles]


def make_vigilant(game, name):
    bid(game, "D", 1, name)
    reveal(game)
    close(game)


def test_the_example_of_the_sisters_and_the_skaven(game):
    bid(game, "A", 2, "T")
    bid(game, "B", 1, "T")
    assert reveal(game, 1, 4) == {"A": ("success", 2), "B": ("rivalled", 0)}
    assert ambuscades(game) == [[("A", "attacker"), ("T", "defender")]]


def test_the_example_of_the_lone_spears(game):
    bid(game, "A", 1, "T")
    assert reveal(game, 2) == {"A": ("success", 1)}


def test_the_example_of_the_tie_at_the_top(game):
    for bidder, points in zip("ABCD", (1, 2, 3, 3), strict=True):
        bid(game, bidder, points, "T")
    costs = {"A": 1, "B": 0, "C": 1, "D": 1}
    assert reveal(game, 3, 4) == {name: ("rivalled", cost) for name, cost in costs.items()}
    assert ambuscades(game) == []


@pytest.mark.parametrize("face", (1, 2, 3))
def test_success_costs_a_d3_plus_the_strongest_rival(game, face):
    bid(game, "A", 9, "T")
    bid(game, "B", 4, "T")
    bid(game, "C", 2, "A")
    assert reveal(game, face)["A"] == ("success", face + 4)


@pytest.mark.parametrize(("face", "cost"), [(1, 1), (2, 1), (3, 1), (4, 0), (5, 0), (6, 0)])
def test_a_tie_at_one_point_costs_it_on_one_to_three(game, face, cost):
    bid(game, "A", 1, "T")
    bid(game, "B", 1, "T")
    assert reveal(game, face)["A"] == ("rivalled", cost)


@pytest.mark.parametrize(("points", "verdict"), [(1, "rivalled"), (2, "rivalled"), (3, "success")])
def test_in_a_chain_the_first_succeeds_and_the_second_if_it_holds_more(game, points, verdict):
    bid(game, "A", 2, "B")
    bid(game, "B", points, "T")
    results = reveal(game, 1)
    assert (results["A"], results["B"][0]) == (("success", 1), verdict)


def test_of_mutual_targets_the_richer_succeeds(game):
    bid(game, "A", 2, "B")
    bid(game, "B", 5, "A")
    assert reveal(game, 6, 2) == {"A": ("rivalled", 0), "B": ("success", 4)}


def test_informants_make_failure_free_but_not_success(game):
    assert "Only a GM" in game.refused(A, Grant(warband="A", benefit="informants"))
    for name in "AC":
        game.do(GM, Grant(warband=name, benefit="informants"))
    bid(game, "A", 5, "T")
    bid(game, "B", 5, "T")
    bid(game, "C", 3, "D")
    assert reveal(game, 2) == {"A": ("rivalled", 0), "B": ("rivalled", 2), "C": ("success", 2)}


def test_a_bid_on_the_vigilant_is_warned_fails_and_rivals_no_bid_on_another(game):
    make_vigilant(game, "T")
    assert "T are vigilant" in str(bid(game, "A", 5, "T").told[-1].event)
    bid(game, "B", 2, "T")
    bid(game, "T", 2, "C")
    assert reveal(game, 4, 1) == {"A": ("vigilant", 2), "B": ("vigilant", 0), "T": ("success", 1)}


def test_vigilance_lasts_one_chapter(game):
    make_vigilant(game, "T")
    reveal(game)
    close(game)
    bid(game, "A", 1, "T")
    assert reveal(game)["A"] == ("success", 1)


def test_a_cancelled_ambuscade_makes_nobody_vigilant(game):
    make_vigilant(game, "T")
    game.do(GM, Cancel())
    bid(game, "A", 1, "T")
    assert reveal(game)["A"] == ("success", 1)


def test_a_bid_is_as_strong_as_the_points_held_at_the_reveal_and_can_be_changed(game):
    bid(game, "A", 1, "C")
    bid(game, "B", 2, "T")
    bid(game, "C", 9, "T")
    game.do(A, PlaceBid(target="t"))
    game.do(A, BuyPoints(points=2))
    game.do(PLAYERS["C"], WithdrawBid())
    assert reveal(game, 1, 6) == {"A": ("success", 3), "B": ("rivalled", 0)}
    assert "revealed" in game.refused(PLAYERS["C"], PlaceBid(target="A"))
    close(game)
    assert reveal(game) == {}


def test_a_bid_lapses_without_points_or_without_a_target(game):
    bid(game, "A", 1, "B")
    bid(game, "B", 2, "T")
    bid(game, "T", 2, "C")
    game.do(GM, Adjust(warband="A", field="ambush_points", amount=-1))
    game.do(T, RetireWarband())
    assert reveal(game) == {"A": ("lapsed", 0), "B": ("lapsed", 0)}


def test_points_cost_what_the_house_rule_says_in_any_phase(game):
    game.do(A, BuyPoints(points=3))
    assert "costs 400 gc and A have 350" in game.refused(A, BuyPoints(points=8))
    reveal(game)
    game.rule("ambush.point_cost", 20)
    game.do(A, BuyPoints(points=1))
    assert (game.purse("A").gold, game.purse("A").ambush_points) == (330, 4)


def test_a_double_tap_buys_one_point(game):
    button = one(game.do(A, ShowAmbush()), AmbushStatus).offers[0].command
    assert "Only the player of A" in game.refused(B, button)
    game.do(A, button)
    assert "nothing was bought" in game.refused(A, button)
    assert game.purse("A").ambush_points == 1


def test_a_bid_needs_a_point_and_another_warband(game):
    assert "at least 1 Ambush Point" in game.refused(A, PlaceBid(target="T"))
    game.do(A, BuyPoints())
    assert "cannot ambush themselves" in game.refused(A, PlaceBid(target="A"))
    assert "no bid to withdraw" in game.refused(A, WithdrawBid())


def test_a_gm_who_looks_at_a_bid_is_announced(game):
    told = game.do(gm_for(A), ShowAmbush()).told
    assert [each.event.tag for each in told if each.audience == EVERYONE] == ["warband.peeked"]


def test_failures_and_costs_are_told_to_the_bidder_alone(game):
    bid(game, "A", 2, "T")
    bid(game, "B", 1, "T")
    told = game.do(GM, Reveal()).told
    heard = [(each.audience, each.event.tag) for each in told if "ambush" in each.event.tag]
    assert heard == [
        ("warband:1", "ambush.resolved"),
        (EVERYONE, "ambush.sprung"),
        ("warband:2", "ambush.resolved"),
    ]


@pytest.mark.parametrize("seed", range(6))
def test_the_result_does_not_depend_on_the_order_of_the_bids(tmp_path, seed):
    chance = random.Random(seed)
    bids = [
        (name, chance.randint(1, 4), chance.choice([other for other in NAMES if other != name]))
        for name in NAMES
    ]
    outcomes = []
    for number, order in enumerate((bids, bids[::-1], chance.sample(bids, len(bids)))):
        with closing(Game(tmp_path / f"{number}.db", seed)) as game:
            found_all(game)
            for each in order:
                bid(game, *each)
            outcomes.append((reveal(game), ambuscades(game)))
    assert len(outcomes[0][0]) == len(bids)
    assert outcomes[0] == outcomes[1] == outcomes[2]
