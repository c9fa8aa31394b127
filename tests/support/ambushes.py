"""Shortcuts for tests of sealed bids."""

from rules.ambush import BuyPoints, PlaceBid
from rules.ambush.contest import AttemptResolved
from rules.chapter import Close, Reveal
from tests.support.game import GM, every, person

NAMES = ("A", "B", "C", "D", "T")
PLAYERS = {name: person(201 + index) for index, name in enumerate(NAMES)}


def found_all(game):
    for name, player in PLAYERS.items():
        game.found(player, name, heroes=1, henchmen=0)


def bid(game, bidder, points, target):
    game.do(PLAYERS[bidder], BuyPoints(points=points))
    return game.do(PLAYERS[bidder], PlaceBid(target=target))


def reveal(game, *dice):
    """Each bidder's verdict and cost. The dice go to the bidders in alphabetical order."""
    game.fate.load(*dice)
    results = [event.result for event in every(game.do(GM, Reveal()), AttemptResolved)]
    assert not game.fate.loaded
    for result in results:
        assert game.purse(NAMES[result.id - 1]).ambush_points == result.held - result.cost
    return {NAMES[result.id - 1]: (result.verdict.value, result.cost) for result in results}


def close(game):
    game.do(GM, Close(force=True))
