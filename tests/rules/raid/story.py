"""A raid, for the tests that go through every family: see `tests.support.families`."""

from rules import fight, raid
from rules.campaign import SetRule
from tests.support.game import CLARA, GM
from tests.support.story import aftermath


def story(game):
    yield GM, SetRule(name="raid.battles_required", value="0")
    yield CLARA, raid.StartRaid(dice="4 6 6 6 6 3 1")
    yield CLARA, raid.Search(dice="5 4")
    yield CLARA, raid.Burn(building=2)
    yield CLARA, raid.Capture(townsmen=2)
    yield CLARA, fight.Mark(model="Inhabitant 1", state="out_of_action", by="Captain")
    yield CLARA, raid.EndTurn()
    yield CLARA, fight.PassTurn()
    yield CLARA, raid.EndRaid()
    yield from aftermath(game)


def typed(pick):
    yield raid.StartRaid(dice=pick.dice)
    yield raid.Search(dice=pick.dice)
    yield raid.Lose(warrior=pick.warrior, surrender=pick.number > 3)
    yield raid.EndRaid(dice=pick.dice)
