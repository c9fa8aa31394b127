"""A game that is planned and moved, for the tests that go through every family."""

from rules import battle, meeting
from tests.support.game import ANNA, BORIS


def story(game):
    yield ANNA, meeting.ProposeTimes(when="friday 20:00, saturday 15:00", opponents=["Rats"])
    yield BORIS, meeting.ProposeTimes(when="saturday 15:00")
    yield BORIS, meeting.ProposeTimes(when="sunday 15:00")
    yield ANNA, meeting.ProposeTimes(when="sunday 15:00")
    yield ANNA, battle.StartBattle(opponents=["Rats"], scenario="Skirmish")
    yield ANNA, battle.Report(names=["Gang"])
    yield BORIS, battle.Confirm()


def typed(pick):
    when = pick.random.choice(["friday 20:00", "friday 20:00", "in 2 hours", "off"])
    yield meeting.ProposeTimes(when=when, opponents=[pick.warband])
    yield meeting.ShowDates()
