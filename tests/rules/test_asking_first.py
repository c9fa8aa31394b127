"""Buttons of the shared parts that ask before a loss. Typed commands act at once."""

from dataclasses import replace

import pytest

from rules.archive import Undo
from rules.chapter import Reveal
from rules.chapter.revealing import Revealed
from rules.core import Unconfirmed
from rules.postbattle.answering import AnswerForm
from rules.postbattle.commands import Choose, Finish, PayUpkeep, SeekRare
from rules.postbattle.steps import Played
from rules.turf import Reinforce, Retreat
from rules.warband import Kind, Recruit
from tests.rules.postbattle.test_trade import TRADING
from tests.support.aftermath import after_game, reach_trade
from tests.support.game import ANNA, GM, one
from tests.support.war import War

FINGER = replace(ANNA, pressed=True)


def asked(game, actor, command):
    before = game.documents()
    with pytest.raises(Unconfirmed) as question:
        game.do(actor, command)
    assert game.documents() == before
    return question.value


def a_find(game):
    game.found(ANNA, "Gang")
    game.arrange(TRADING)
    [find] = one(game.do(ANNA, SeekRare(item="Map", rarity=2)), Played).report.questions
    return find.id


def test_finish_asks_about_an_unbought_find_and_offers_to_buy_it(game):
    find = a_find(game)
    question = asked(game, FINGER, Finish())
    go_ahead, buy = question.offers
    assert "Map" in question.message
    assert one(game.do(FINGER, buy.command), AnswerForm).question == find
    game.do(FINGER, go_ahead.command)
    assert "already settled" in game.refused(FINGER, buy.command)


def test_finish_does_not_ask_once_the_find_is_left_which_asks_itself(game):
    leave = Choose(question=a_find(game), key="leave")
    game.do(FINGER, asked(game, FINGER, leave).offers[0].command)
    assert one(game.do(FINGER, Finish()), Played).final_rating


def test_a_typed_finish_acts_at_once_and_says_how_to_undo_it(game):
    a_find(game)
    assert "Map. A mistake? A GM can take it back with /gm undo" in game.shown(ANNA, Finish())


def test_letting_a_hired_sword_go_asks(game):
    game.found(ANNA, "Gang")
    game.do(ANNA, Recruit(name="Thud", kind=Kind.HIRED_SWORD, type="Ogre Bodyguard"))
    thud = game.warband("Gang").warriors[-1].id
    game.arrange(after_game())
    reach_trade(game)
    game.do(FINGER, asked(game, FINGER, PayUpkeep(leaver=thud)).offers[0].command)
    assert game.warband("Gang").warrior(thud) is None


def test_a_reveal_asks_while_somebody_is_not_ready(game):
    game.found(ANNA, "Gang")
    finger = replace(GM, pressed=True)
    question = asked(game, finger, Reveal(chapter=1))
    assert "Gang" in question.message
    assert one(game.do(finger, question.offers[0].command), Revealed).chapter == 1


def test_a_typed_scattering_says_how_to_undo_it(game):
    war = War(game, Reavers="Abbey", Rats="Bridge", Orcs="Gate")
    war.give("Reavers", "Docks")
    war.give("Rats", "Elm")
    war.split("Reavers", "Hero 2")
    war.move("Reavers", "Docks", "Hero 2")
    war.reveal(Rats="Abbey", Orcs="Docks")
    war.win("Docks", "Orcs")
    assert "/gm undo" in game.shown(ANNA, Retreat())
    assert war.places("Reavers") == ["", "Abbey"]


def test_a_typed_declaration_that_gives_up_a_street_says_so_and_how_to_undo_it(game):
    war = War(game, Reavers="Elm", Rats="Abbey", Orcs="Inn")
    war.give("Reavers", "Bridge", "Forge")
    war.reveal(Rats="Bridge", Orcs="Forge")
    said = game.shown(ANNA, Reinforce(street="Bridge"))
    assert "That gives up Forge" in said and "/gm undo" in said
    game.do(GM, Undo())
    assert war.streets("Reavers") == ["Bridge", "Elm", "Forge"]
