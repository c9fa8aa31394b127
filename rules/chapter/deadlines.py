"""Setting a deadline, once or for every week."""

from datetime import datetime, timedelta

from rules.chapter.model import Chapter, Phase, Rhythm, Weekly, require_chapter
from rules.chapter.reminders import ORDERS_ALARM, local, plan_games_reminder, plan_orders_reminder
from rules.chapter.revealing import DEADLINE_ALARM, RevealByItself
from rules.chapter.when import next_after, read_moment, read_weekly
from rules.core import (
    Command,
    Draft,
    Event,
    Offer,
    Refusal,
    Route,
    cancel_alarm,
    checked_text,
    folded,
    limits,
    listed,
    rule,
    set_alarm,
)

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
            chapter=draft.campaign.chapter + is_next,
            is_next=is_next,
            deadline=deadline,
            timezone=draft.campaign.timezone,
            weekly=rhythm.deadline if rhythm else None,
        )
    )


def _meant(draft: Draft, when: str) -> datetime:
    readings = read_moment(when, local(draft, draft.now))
    if readings[-1] <= draft.now:
        raise Refusal(
            f"“{when}” has already passed: it is {_written(draft, draft.now)} in "
            f"{draft.campaign.timezone}. Give a later time."
        )
    if readings[-1].year > draft.now.year + FURTHEST_YEARS:
        raise Refusal(f"“{when}” is more than {FURTHEST_YEARS} years away. Check the year.")
    if len(readings) == 1:
        return readings[0]
    offers = [
        Offer(
            label=_written(draft, reading),
            command=SetDeadline(
                when=f"{local(draft, reading):%Y-%m-%d %H:%M}", chapter=draft.campaign.chapter
            ),
        )
        for reading in readings
        if reading > draft.now
    ]
    either = listed([_written(draft, reading) for reading in readings], "or")
    raise Refusal(f"“{when}” could be {either}. Which do you mean?", *offers)


def _written(draft: Draft, moment: datetime) -> str:
    moment = local(draft, moment)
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


@rule
def set_rhythm(draft: Draft, command: SetRhythm) -> None:
    draft.require_gm("set the weekly rhythm")
    when = checked_text(command.when, "time", limits.NAME)
    weekly = None if folded(when) in OFF else read_weekly(when)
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
            timezone=draft.campaign.timezone,
            deadline=chapter.deadline if takes_orders else None,
        )
    )
