import pytest

from rules.core import Refusal
from rules.warband import before_trading, warband_named
from rules.warband.approval import Answer, RosterChanged
from rules.warband.secrets import Peeked
from rules.warband.trading import Buy, Give, MoveItem, Sell
from tests.support.game import ANNA, BORIS, GM, every, gm_for, one


@pytest.fixture(autouse=True)
def gang(game):
    """A Captain with a sword, four Lads with a spear each, two bows in the stash, and 100 gc."""
    game.found(ANNA, "Gang", gold=100)
    game.found(BORIS, "Rats", gold=7)

    def arm(draft):
        gang = warband_named(draft, "Gang")
        gang.warriors[0].equipment, gang.warriors[2].equipment = ["Sword"], ["Spear"]
        gang.stash, gang.wyrdstone = ["Bow", "Bow"], 2

    game.arrange(arm)


def held(game):
    gang = game.warband("Gang")
    return gang.stash, gang.warriors[0].equipment, gang.warriors[2].equipment


def test_a_group_buys_and_sells_for_every_model(game):
    bought = game.do(ANNA, Buy(item="Shield", price=5, warrior="lads"))
    assert one(bought, RosterChanged).changes == ["Bought 4 × Shield for Lads: 4 × 5 = 20 gc."]
    game.do(ANNA, Sell(item="SPEAR", price=3))
    assert held(game)[2] == ["Shield"] and game.purse("Gang").gold == 100 - 20 + 12


def test_the_stash_is_meant_unless_a_warrior_is_named(game):
    game.do(ANNA, Buy(item="Sword", price=10, count=2))
    game.do(ANNA, Sell(item="sword", price=5))
    assert held(game)[:2] == (["Bow", "Bow", "Sword"], ["Sword"])
    assert game.purse("Gang").gold == 85


def test_no_item_is_made_or_lost_by_moving_it(game):
    game.do(ANNA, MoveItem(item="Spear", to="Captain"))
    assert held(game) == (["Bow", "Bow", "Spear", "Spear", "Spear"], ["Sword", "Spear"], [])
    assert "takes 4 × Spear" in game.refused(ANNA, MoveItem(item="Spear", to="Lads"))
    game.do(ANNA, MoveItem(item="Spear"))
    game.do(ANNA, MoveItem(item="Spear", to="Lads"))
    assert held(game) == (["Bow", "Bow"], ["Sword"], ["Spear"])
    game.do(ANNA, MoveItem(item="Spear", to="stash"))
    assert held(game)[0].count("Spear") == 4


def test_a_gift_arrives_and_shows_neither_treasury(game):
    outcome = game.do(ANNA, Give(warband="rats", gold=30, wyrdstone=1, item="bow", count=2))
    rats = game.warband("Rats")
    assert (rats.stash, rats.wyrdstone, game.purse("Rats").gold) == (["Bow", "Bow"], 1, 37)
    assert (held(game)[0], game.warband("Gang").wyrdstone, game.purse("Gang").gold) == ([], 1, 70)
    heard = [event for letter in outcome.letters for event in letter.events]
    assert [event.balance for event in heard if hasattr(event, "balance")] == [70]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (Buy(item="Armour", price=26, warrior="Lads"), "costs 104 gc"),
        (Buy(item=" ", price=1), "empty"),
        (Buy(item="Pin", price=0, count=60, warrior="Captain"), "limit is 60"),
        (Sell(item="Swrod", price=5), "Did you mean Sword?"),
        (Sell(item="Bow", price=5, count=3), "only 2 in the stash"),
        (Sell(item="Spear", price=5, count=4), "16 × Spear, 4 for each model"),
        (Sell(item="Bow", price=5, warrior="Captain"), "no item with Captain"),
        (MoveItem(item="Bow", warrior="Captain", to="Captain"), "Name another"),
        (MoveItem(item="sword", to="Captain"), "Sword is with Captain already"),
        (MoveItem(item="Bow"), "Bow is in the stash already"),
        (Give(warband="Rats", gold=1, count=2), "are for an item"),
        (Give(warband="Gang", gold=1), "your own warband"),
        (Give(warband="Rats"), "Say what to give"),
        (Give(warband="Rats", wyrdstone=3), "only 2 wyrdstone"),
        (Give(warband="Rats", gold=101, item="Bow"), "costs 101 gc"),
    ],
)
def test_a_refusal_changes_nothing(game, command, words):
    before = game.documents()
    assert words in game.refused(ANNA, command)
    assert game.documents() == before


def test_of_two_owners_neither_is_guessed(game):
    game.do(ANNA, Buy(item="sword", price=0, warrior="Hero 2"))
    assert "Captain and Hero 2 each have" in game.refused(ANNA, Sell(item="Sword", price=5))


def test_a_captives_gear_is_out_of_reach(game):
    game.arrange(lambda draft: setattr(warband_named(draft, "Gang").warriors[0], "captor", "Rats"))
    assert "held by Rats" in game.refused(ANNA, MoveItem(item="Sword"))


def test_nothing_leaves_a_frozen_treasury(game, monkeypatch):
    def frozen(draft, warband):
        raise Refusal("Frozen.")

    monkeypatch.setattr(before_trading, "_listeners", [frozen])
    for command in (
        Buy(item="Axe", price=5),
        Sell(item="Sword", price=5),
        Give(warband="Rats", gold=1),
        MoveItem(item="Bow", to="Captain"),
    ):
        assert game.refused(ANNA, command) == "Frozen."
    game.do(ANNA, MoveItem(item="Sword", to="Hero 2"))


def test_a_gm_peeks_by_selling_for_a_player_but_not_by_approving_a_sale(game):
    assert every(game.do(gm_for(ANNA), Sell(item="Bow", price=5)), Peeked)
    game.rule("warband.approval", "on")
    game.do(ANNA, Sell(item="Bow", price=5))
    assert game.purse("Gang").gold == 105
    assert not every(game.do(GM, Answer(proposal=1, approve=True)), Peeked)
    assert game.purse("Gang").gold == 110
