"""Setting a deadline, once or for every week."""

from calendar import day_name
from collections.abc import Callable
from datetime import datetime, timedelta

from rules.chapter.model import Chapter, Phase, Rhythm, Weekly, require_chapter
from rules.chapter.reminders import ORDERS_ALARM, local, plan_games_reminder, plan_orders_reminder
from rules.chapter.revealing import DEADLINE_ALARM, RevealByItself
from rules.chapter.when import Reading, next_after, readings_of, weekly_readings
from rules.core import Command, Draft, Offer, Refusal, cancel_alarm, limits, listed, rule, set_alarm
from rules.core.event import Event, Group, Route, Summons
from rules.core.names import checked_text, folded

OFF = ("off", "none")
FURTHEST_YEARS = 10
LEAST_TIME_FOR_ORDERS = timedelta(days=1)  # from the opening of a chapter to its weekly deadline


class SetDeadline(Command):
    tag = "chapter.deadline"

    when: str
    chapter: int | None = None


class DeadlineSet(Event):
    tag = "chapter.deadline_set"
    route = Route.POST

    chapter: int
    is_next: bool
    deadline: datetime | None
    timezone: str
    weekly: Weekly | None = None

    def summons(self) -> Summons:
        return [Group.PLAYERS] if self.deadline and not self.is_next else []


@rule
def set_deadline(draft: Draft, command: SetDeadline) -> None:
    draft.require_gm("set a deadline")
    require_chapter(draft, command.chapter)
    when = checked_text(command.when, "time", limits.NAME)
    if folded(when).startswith("every "):
        set_rhythm(draft, SetRhythm(when=when))
        return
    deadline = None if folded(when) in OFF else _meant(draft, when)
    chapter, rhythm = draft.get(Chapter), draft.find(Rhythm)
    if is_next := chapter.phase is Phase.BATTLES:
        chapter.next_deadline = deadline
    else:
        keep_deadline(draft, deadline)
    draft.announce(
        DeadlineSet(
            chapter=draft.charter.chapter + is_next,
            is_next=is_next,
            deadline=deadline,
            timezone=draft.charter.timezone,
            weekly=rhythm.deadline if rhythm else None,
        )
    )


def _meant(draft: Draft, when: str) -> datetime:
    now, chapter = local(draft, draft.now), draft.charter.chapter
    readings = readings_of(when, now)
    return one_moment(when, readings, now, lambda each: SetDeadline(when=each, chapter=chapter))


def one_moment(
    when: str, readings: list[Reading], now: datetime, instead: Callable[[str], Command] | None
) -> datetime:
    """Return the moment that was typed, or refuse, offering `instead` for each that it could be."""
    ahead = [reading for reading in readings if reading.moment > now]
    if not ahead:
        raise Refusal(
            f"“{when}” has already passed: it is {_written(now, now)} in "
            f"{now.tzinfo}. Give a later time."
        )
    if ahead[-1].moment.year > now.year + FURTHEST_YEARS:
        raise Refusal(f"“{when}” is more than {FURTHEST_YEARS} years away. Check the year.")
    # “Today at 8”, typed at noon, leaves no doubt. A date or a zone that has passed may be meant.
    is_one_day = ahead[0].moment - readings[0].moment < timedelta(days=1)
    if len(ahead) == 1 and is_one_day and not ahead[0].zone:
        return ahead[0].moment
    either = listed([_label(now, reading) for reading in readings], "or")
    doubt = f"“{when}” could be {either}, in {now.tzinfo} time."
    if instead is None:
        raise Refusal(f"{doubt} Write it so that it can be only one, as in 15 January 8pm.")
    raise Refusal(
        f"{doubt} Which do you mean?",
        *(
            Offer(label=_label(now, each), command=instead(f"<t:{each.moment.timestamp():.0f}>"))
            for each in ahead
        ),
    )


def _label(now: datetime, reading: Reading) -> str:
    written = _written(now, reading.moment)
    return f"{written} (if {reading.zone})" if reading.zone else written


def _written(now: datetime, moment: datetime) -> str:
    moment = moment.astimezone(now.tzinfo)
    return f"{moment.day} {moment:%B %Y, %H:%M}"


def keep_deadline(draft: Draft, deadline: datetime | None) -> None:
    """Give the open chapter this deadline, with its reminder and its reveal."""
    draft.get(Chapter).deadline = deadline
    if deadline:
        plan_orders_reminder(draft, deadline)
        set_alarm(draft, DEADLINE_ALARM, deadline, RevealByItself())
    else:
        cancel_alarm(draft, ORDERS_ALARM)
        cancel_alarm(draft, DEADLINE_ALARM)


def next_deadline(draft: Draft) -> datetime | None:
    """That of the next chapter, if it opened now."""
    planned, rhythm = draft.get(Chapter).next_deadline, draft.find(Rhythm)
    if planned and planned > draft.now:
        return planned
    earliest = local(draft, draft.now + LEAST_TIME_FOR_ORDERS)
    return next_after(rhythm.deadline, earliest) if rhythm else None


class SetRhythm(Command):
    tag = "chapter.rhythm"

    when: str


class RhythmSet(Event):
    tag = "chapter.rhythm_set"
    route = Route.POST

    weekly: Weekly | None
    timezone: str
    deadline: datetime | None  # the open chapter's, while it takes orders

    def summons(self) -> Summons:
        return [Group.PLAYERS] if self.weekly and self.deadline else []


@rule
def set_rhythm(draft: Draft, command: SetRhythm) -> None:
    draft.require_gm("set the weekly rhythm")
    when = checked_text(command.when, "time", limits.NAME)
    weekly = None if folded(when) in OFF else _meant_weekly(draft, when)
    rhythm, chapter = draft.find(Rhythm), draft.get(Chapter)
    takes_orders = chapter.phase is Phase.ORDERS
    if weekly:
        draft.add(Rhythm(deadline=weekly))
        if takes_orders:
            keep_deadline(draft, next_after(weekly, local(draft, draft.now)))
    elif rhythm:
        draft.remove(rhythm)
    else:
        raise Refusal("There is no weekly rhythm. To set one, give an hour such as friday 20:00.")
    plan_games_reminder(draft)
    draft.announce(
        RhythmSet(
            weekly=weekly,
            timezone=draft.charter.timezone,
            deadline=chapter.deadline if takes_orders else None,
        )
    )


def _meant_weekly(draft: Draft, when: str) -> Weekly:
    readings = weekly_readings(when, local(draft, draft.now))
    if len(readings) == 1:
        return readings[0]
    hours = [f"{day_name[each.weekday]} {each.at:%H:%M}" for each in readings]
    raise Refusal(
        f"“{when}” could be {listed(hours, 'or')}. Which do you mean?",
        *(Offer(label=hour, command=SetRhythm(when=f"{hour}h")) for hour in hours),
    )
