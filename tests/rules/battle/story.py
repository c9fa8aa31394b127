"""A battle, for the tests that go through every family: see `tests.support.families`."""

from rules import battle, records
from tests.support.game import ANNA, BORIS, GM
from tests.support.story import aftermath


def story(game):
    yield ANNA, battle.StartBattle(opponents=["Rats"], scenario="Skirmish")
    yield ANNA, battle.GiveAccount(out="Hero 2, Lads")
    yield BORIS, battle.GiveAccount(out="Lads")
    yield ANNA, battle.Report(names=["Rats"])
    yield BORIS, battle.Confirm()
    yield GM, battle.Settle(names=["Gang"])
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
    yield pick.random.choice([battle.Settle, battle.Settle, battle.Forfeit])(names=[pick.warband])
