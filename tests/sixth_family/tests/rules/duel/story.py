from rules.duel import Fight

from tests.support.game import ANNA, BORIS, CLARA


def story(game):
    yield from ((player, Fight()) for player in (ANNA, BORIS, CLARA))


def typed(pick):
    yield Fight()
