"""A battle, for the tests that go through every family: see `tests.support.families`."""

from rules import battle, records
from tests.support.game import ANNA, BORIS
from tests.support.story import aftermath


def story(game):
    yield ANNA, battle.StartBattle(opponents=["Rats"], scenario="Skirmish")
    yield ANNA, battle.GiveAccount(out="Hero 2, Lads")
    yield BORIS, battle.GiveAccount(out="Lads")
    yield ANNA, battle.Report(names=["Gang"])
    yield BORIS, battle.Confirm()
    yield from aftermath(game)


def typed(pick):
    yield pick.random.choice(
        [
            records.Blame(warrior=pick.warrior, by=pick.warband),
            records.ShowCareer(warrior=pick.warrior, warband=pick.warband),
        ]
    )
    yield battle.StartBattle(opponents=[pick.warband], dice=pick.dice)
    yield battle.GiveAccount(out=pick.warrior, took_out="Captain: 1", wyrdstone=pick.number)
    yield battle.StartBattle(opponents=[pick.warband], scenario="Wyrdstone Hunt")
    yield battle.GiveAccount(objectives=pick.warrior)
