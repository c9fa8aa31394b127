"""A brawl fought through the bot."""

import pytest

from rules.battle import Status
from rules.campaign import SetRule
from rules.combat import Switches
from rules.combat.house_rules import switches_of
from rules.fight import (
    Aim,
    AnswerTakeBack,
    AskTakeBack,
    MakeAttack,
    Mark,
    PassTurn,
    Rout,
    TakeTest,
    Trial,
)
from rules.fight.nerves import Checked
from rules.fight.turns import RoutTested, TurnBegun
from rules.turf import Move, Place, Reinforce, RollArrival
from rules.turf.tables import rout_number
from rules.turf.views import ShowBrawlRules
from rules.warband import EditWarrior
from tests.support.battles import battle
from tests.support.fights import choir, reavers
from tests.support.game import ANNA, BORIS, GM, one
from tests.support.lineups import attackers, muster, put_out, scene, states
from tests.support.war import War


def test_ruling_combat_3_a_map_switches_the_house_rules_on_until_a_gm_says_otherwise(game):
    game.do(GM, SetRule(name="combat.sharp_edges", value="on"))
    assert game.read(switches_of) == Switches(sharp_edges=True)
    War(game, Reavers="Bridge")
    turf = {"early_rout": False, "quarter_cover": True, "sharp_edges": True}
    assert game.read(switches_of) == Switches(simultaneous=True, **turf)
    game.do(GM, SetRule(name="combat.simultaneous", value="Off"))
    assert game.read(switches_of) == Switches(simultaneous=False, **turf)
    listed = game.shown(ANNA, ShowBrawlRules())
    assert "a quarter of the body" in listed and "Equal Initiative" not in listed


@pytest.mark.parametrize(("warriors", "out"), [(4, 2), (9, 5), (30, 12)])
def test_the_rout_chart_follows_the_campaigns_share(warriors, out):
    assert rout_number(warriors, Switches(rout_percent=50)) == out


def at_war(game, **starts):
    war = War(game)
    muster(game, (ANNA, reavers()), (BORIS, choir()))
    for name, street in starts.items():
        game.do(GM, Place(warband=name, street=street))
    return war


@pytest.fixture
def brawl(game):
    """Hans and three Warriors meet the whole Choir in Elm. The other Reavers are on their way."""
    war = at_war(game, Reavers="Bridge", Choir="Hill")
    game.do(ANNA, EditWarrior(warrior="Warriors", profile="Ld9"))
    war.split("Reavers", "Hans", "Warriors")
    war.move("Reavers", "Elm", "Hans")
    game.do(BORIS, Move(to="Elm"))
    war.reveal(1)
    game.do(ANNA, Reinforce())
    war.begin("Elm")
    return war


def test_only_those_present_fight_and_arrivals_raise_the_rout_number(game, brawl):
    assert attackers(game, ANNA) == ["Hans", "Warriors 1", "Warriors 2", "Warriors 3"]
    put_out(game, "Warriors 1")
    first = one(game.do(BORIS, PassTurn()), TurnBegun).board
    assert (first.rout_due, first.notes) == ("Reavers", [])
    tested = one(game.do(ANNA, Rout(dice="3 4")), RoutTested)
    assert (tested.tester, tested.check.need) == ("Hans", 7)  # a Hero, whatever the henchmen's Ld

    game.do(ANNA, PassTurn())
    second = one(game.do(BORIS, PassTurn()), TurnBegun).board
    assert second.notes == ["Roll for Gunther's party, which arrives on 4+."]
    game.do(ANNA, RollArrival(dice="4"))
    assert len(attackers(game, ANNA)) == 8 and "begins at 3" in game.refused(ANNA, Rout())
    put_out(game, "Warriors 2")
    assert "begins at 3" in game.refused(ANNA, Rout(voluntary=True))
    put_out(game, "Odo")
    assert one(game.do(ANNA, Rout(dice="4 5")), RoutTested).tester == "Gunther"
    ended = battle(game)
    assert (ended.status, ended.winner_names) == (Status.REPORTED, ["Choir"])
    assert ended.side(1).account.out_of_action == {3: 1, 5: 2}
    game.do(ANNA, AskTakeBack())
    game.do(BORIS, AnswerTakeBack())
    assert battle(game).status is Status.PLAYING and battle(game).side(1).account is None


def test_equal_initiative_strikes_together_and_nobody_falls_from_a_window(game, brawl):
    both = MakeAttack(
        attacker="Warriors 1", target="Thralls 1", weapon="Axe", both=True, dice="4 4 5 4 4 5"
    )
    game.do(ANNA, both)
    assert states(game) == {"Thralls 1": "out_of_action", "Warriors 1": "out_of_action"}
    game.do(ANNA, Mark(model="Hans", state="knocked_down"))
    at_window = one(game.do(ANNA, TakeTest(model="Hans", test=Trial.WINDOW)), Checked)
    assert at_window.checks[0].passed and not at_window.checks[0].rolls


def test_an_owner_who_is_still_on_the_way_has_turns_in_which_to_arrive(game):
    war = at_war(game, Reavers="Bridge", Choir="Hill")
    war.give("Reavers", "Elm")
    game.do(BORIS, Move(to="Elm"))
    war.reveal(1)
    game.do(ANNA, Reinforce())
    war.begin("Elm")
    for player in (ANNA, BORIS):
        game.do(player, PassTurn())
    assert (scene(game).fight.turn, scene(game).fight.active) == (2, 1)
    assert "None of your models" in game.refused(ANNA, Aim(game="battle:1"))
    game.do(ANNA, RollArrival(dice="6"))
    assert len(attackers(game, ANNA)) == 9
