"""One reminder before a deadline, and with a weekly rhythm one a week for games not yet played."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from rules.battle import Battle, Status
from rules.chapter.model import Chapter, Phase, Rhythm, orders_open, phase, unready
from rules.chapter.pairing import Fixture, fixture
from rules.chapter.when import next_after
from rules.core import Command, Draft, Event, Route, cancel_alarm, rule, set_alarm
from rules.core.event import Summons

ORDERS_ALARM = "chapter.orders_reminder"
GAMES_ALARM = "chapter.games_reminder"
ORDERS_NOTICE = timedelta(days=1)
GAMES_NOTICE = timedelta(days=2)


def local(draft: Draft, moment: datetime) -> datetime:
    return moment.astimezone(ZoneInfo(draft.charter.timezone))


class RemindOfOrders(Command):
    tag = "chapter.remind_of_orders"


class OrdersDue(Event):
    tag = "chapter.orders_due"
    route = Route.POST

    chapter: int
    deadline: datetime
    warbands: list[str]
    players: list[int]

    def summons(self) -> Summons:
        return self.players


def plan_orders_reminder(draft: Draft, deadline: datetime) -> None:
    notice = min(ORDERS_NOTICE, (deadline - draft.now) / 2)
    set_alarm(draft, ORDERS_ALARM, deadline - notice, RemindOfOrders())


@rule
def remind_of_orders(draft: Draft, command: RemindOfOrders) -> None:
    draft.require_gm("send a reminder")
    deadline, late = draft.get(Chapter).deadline, unready(draft)
    # After downtime the deadline itself may have passed, and a reminder would only mock.
    if deadline and late and orders_open(draft):
        draft.announce(
            OrdersDue(
                chapter=draft.charter.chapter,
                deadline=deadline,
                warbands=[warband.name for warband in late],
                players=[warband.player for warband in late],
            )
        )


class RemindOfGames(Command):
    tag = "chapter.remind_of_games"


class GamesDue(Event):
    tag = "chapter.games_due"
    route = Route.POST

    chapter: int
    fixtures: list[Fixture]

    def summons(self) -> Summons:
        return [player for game in self.fixtures for player in game.players]


def plan_games_reminder(draft: Draft) -> None:
    rhythm = draft.find(Rhythm)
    if rhythm and phase(draft) is Phase.BATTLES:
        week_ends = next_after(rhythm.deadline, local(draft, draft.now + GAMES_NOTICE))
        set_alarm(draft, GAMES_ALARM, week_ends - GAMES_NOTICE, RemindOfGames())
    else:
        cancel_alarm(draft, GAMES_ALARM)


@rule
def remind_of_games(draft: Draft, command: RemindOfGames) -> None:
    draft.require_gm("send a reminder")
    unplayed = [
        fixture(draft, battle)
        for battle in draft.all(Battle)
        if battle.status in (Status.ARRANGED, Status.PLAYING)
    ]
    if unplayed:
        draft.announce(GamesDue(chapter=draft.charter.chapter, fixtures=unplayed))
    plan_games_reminder(draft)
