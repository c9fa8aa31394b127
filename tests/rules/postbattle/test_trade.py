import pytest

from rules.core import Refusal
from rules.postbattle import Step
from rules.postbattle.commands import (
    Choose,
    Explore,
    Finish,
    GainExperience,
    PayUpkeep,
    RollInjuries,
    RollVeterans,
    SeekRare,
    Sell,
)
from rules.warband import EditWarrior, Kind, Recruit, before_trading
from tests.support.aftermath import HERO_2, after_game, reach_trade, rehearse, setting
from tests.support.dice import every_roll
from tests.support.game import ANNA, GM

TRADING = after_game(steps=(Step.SELL, Step.VETERANS, Step.RARE))


def hire(game, name, **details):
    game.do(ANNA, Recruit(name=name, kind=Kind.HIRED_SWORD, **details))


def more_lads(count):
    return Recruit(name="Lads", kind=Kind.HENCHMEN, count=count, cost=25)


def test_every_price_of_wyrdstone_leaves_hired_swords_out(game):
    rows = """45 40 35 30 30 25, 60 55 50 45 40 35, 75 70 65 60 55 50, 90 80 70 65 60 55,
        110 100 90 80 70 65, 120 110 100 90 80 70, 145 130 120 110 100 90,
        155 140 130 120 110 100, 155 140 130 120 110 100"""
    columns = [(3,), (4, 6), (7, 9), (10, 12), (13, 15), (16, 40)]
    hire(game, "Warlock")
    for shards, row in enumerate(rows.split(","), 1):
        for sizes, price in zip(columns, map(int, row.split()), strict=True):
            for size in sizes:
                lads = setting(warrior="Lads", count=size - 2)
                play = rehearse(game, lads, setting(wyrdstone=10), TRADING)
                play.do(Sell(shards=shards))
                assert (play.earned, play.warband.wyrdstone) == (price, 10 - shards)


def test_there_is_one_sale_of_no_more_than_is_held(game):
    game.arrange(setting(wyrdstone=2))
    game.arrange(TRADING)
    assert "have 2 shards" in game.refused(ANNA, Sell(shards=3))
    assert "shards 0 to keep" in game.refused(ANNA, RollVeterans())
    game.do(ANNA, Sell(shards=1))
    assert "already done" in game.refused(ANNA, Sell(shards=1))


def test_upkeep_is_paid_or_the_hired_sword_leaves(game):
    hire(game, "Ogre Bodyguard")
    hire(game, "Warlock")
    hire(game, "Snik", type="Assassin")
    game.arrange(after_game())
    reach_trade(game)
    game.do(ANNA, PayUpkeep(dismiss="warlock"))
    assert "already left" in game.refused(ANNA, PayUpkeep(leaver=5))
    assert "no upkeep for Snik" in game.refused(ANNA, PayUpkeep())
    game.do(ANNA, EditWarrior(warrior="Snik", upkeep=471))
    assert "costs 501 gc" in game.refused(ANNA, PayUpkeep())
    game.do(ANNA, EditWarrior(warrior="Snik", upkeep=20))
    game.do(ANNA, PayUpkeep())
    assert (game.purse("Gang").gold, game.warband("Gang").models) == (450, 8)
    assert "already done" in game.refused(ANNA, PayUpkeep())


def test_ruling_a_frozen_treasury_stops_trade_but_not_upkeep_or_ransom(game, monkeypatch):
    def frozen(draft, warband):
        raise Refusal("Frozen.")

    hire(game, "Warlock")
    game.arrange(setting(wyrdstone=1))
    game.arrange(after_game(out_of_action={HERO_2: 1}, enemies=[], steps=tuple(Step)))
    monkeypatch.setattr(before_trading, "_listeners", [frozen])
    game.do(ANNA, RollInjuries(dice="6 1"))
    game.do(GM, Choose(label="Ransom Hero 2", typed="5"))
    game.do(ANNA, Choose(label="Pay 5 gc for Hero 2"))
    game.do(ANNA, GainExperience())
    game.do(ANNA, Explore())
    assert game.refused(ANNA, Sell(shards=1)) == "Frozen."
    game.do(ANNA, Sell(shards=0))
    assert game.refused(ANNA, SeekRare(item="Elf bow", rarity=12)) == "Frozen."
    game.do(ANNA, PayUpkeep())
    assert game.purse("Gang").gold == 480


def test_veterans_come_out_of_one_roll_and_cost_two_a_point(game):
    game.do(ANNA, more_lads(1))  # a group without experience needs none
    game.arrange(setting(warrior="Lads", experience=3))
    assert "hired after a battle" in game.refused(ANNA, more_lads(1))
    game.arrange(TRADING)
    assert "/postbattle veterans" in game.refused(ANNA, more_lads(1))
    game.do(ANNA, RollVeterans(dice="4 5"))
    assert "already made" in game.refused(ANNA, RollVeterans())
    game.do(ANNA, more_lads(2))
    assert game.purse("Gang").gold == 475 - 2 * (25 + 6)
    assert "only 3 are for hire" in game.refused(ANNA, more_lads(2))
    game.do(ANNA, Finish())
    assert "hired after a battle" in game.refused(ANNA, more_lads(1))
    game.do(ANNA, Recruit(name="Fresh", kind=Kind.HENCHMEN, count=3))


def test_every_rarity_roll_with_a_modifier_and_a_jewel(game):
    jewel = setting(warrior="Hero 2", equipment=["Ruby worth 45 (+1 on rarity rolls)"])
    for dice in every_roll(2):
        play = rehearse(game, jewel, TRADING)
        play.do(SeekRare(item="Cloak", rarity=9, price=10), *dice)
        play.do(SeekRare(item="Map", rarity=9, price=100, modifier=2), *dice)
        assert play.warband.stash == ["Cloak"] * (sum(dice) >= 9) + ["Map"] * (sum(dice) >= 6)
        assert play.earned == -10 * (sum(dice) >= 9) - 100 * (sum(dice) >= 6)


def test_each_standing_hero_has_one_roll_and_may_pay_afterwards(game):
    game.arrange(after_game(out_of_action={HERO_2: 1}, steps=(Step.INJURIES, Step.RARE)))
    game.do(ANNA, RollInjuries(dice="4 4"))
    assert "no hero with a roll" in game.refused(ANNA, SeekRare(item="Map", hero="Hero 2"))
    assert "Leave the price out" in game.refused(ANNA, SeekRare(item="Map", price=501))
    game.do(ANNA, SeekRare(item="Map", rarity=9, dice="4 5"))
    assert "has a roll left" in game.refused(ANNA, SeekRare(item="Map"))
    assert "needs the detail" in game.refused(ANNA, Choose(label="Buy Map"))
    game.do(ANNA, Choose(label="Buy Map", typed="34"))
    assert (game.purse("Gang").gold, game.warband("Gang").stash) == (466, ["Map"])


@pytest.mark.parametrize("end", [lambda g: g.do(ANNA, Finish()), lambda g: g.arrange(TRADING)])
def test_a_rare_item_that_is_not_bought_lapses_with_the_trade(game, end):
    game.arrange(TRADING)
    game.do(ANNA, SeekRare(item="Map", rarity=2))
    end(game)
    assert "No choice is waiting" in game.refused(ANNA, Choose(label="Buy Map", typed="1"))
