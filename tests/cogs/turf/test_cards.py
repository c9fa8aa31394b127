from rules.chapter import ShowOrders
from rules.postbattle.commands import ShowSequence
from rules.turf import PlaceRest, Reinforce, RollArrival, SetUp, ShowMap
from rules.turf.views import ShowBrawlRules
from tests.support.game import ANNA, BORIS, CLARA, GM
from tests.support.war import War


def test_a_generated_city_and_its_map(game):
    game.found(ANNA, "Reavers")
    game.found(BORIS, "Rats")
    assert "12 streets, newly generated" in game.shown(GM, SetUp())
    game.do(GM, PlaceRest())
    assert "10 of them nobody's" in game.shown(CLARA, ShowMap())
    assert "Captain's party (6)" in game.shown(CLARA, ShowMap(in_words=True))


def test_a_move_is_read_back(game):
    war = War(game, Reavers="Abbey", Rats="Inn")
    war.split("Reavers", "Hero 2", "Lads")
    assert "Hero 2's party will move to Docks" in game.words(war.move("Reavers", "Docks", "Hero 2"))
    assert "Abbey → Docks" in game.shown(ANNA, ShowOrders())


def test_a_turn_from_the_moves_to_the_loot(game):
    war = War(game, Reavers="Bridge", Rats="Hill")
    war.give("Reavers", "Cross")
    war.split("Reavers", "Hero 2", "Lads")
    war.move("Reavers", "Elm", "Captain")
    moved = game.words(war.reveal(5, Rats="Elm"))
    assert "The parties move" in moved and "Bridge → Elm" in moved and "Occupy in Elm" in moved

    game.do(ANNA, Reinforce())
    begun = game.words(war.begin("Elm"))
    assert "north edge" in begun and "Equal Initiative" in game.shown(ANNA, ShowBrawlRules())
    assert "Reavers: 6 warriors\n• Rout tests at 2" in game.shown(ANNA, RollArrival(dice="4"))
    assert "Rats must retreat" in game.words(war.win("Elm", "Reavers"))

    closed = game.words(war.close(force=True))
    assert "The streets are looted" in closed and "**Reavers**: 3 dice" in closed
    assert "1 for 3 streets + 1 for more wins than losses + 1 for a street won" in closed
    assert "Reavers win Elm" in closed
    loot = game.shown(ANNA, ShowSequence())
    assert "Looting the streets" in loot and "Exploration: 3 dice (loot 3)" in loot
