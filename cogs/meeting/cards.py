from dataclasses import replace
from datetime import datetime
from functools import partial

from cogs.kit import Attachment, Button, Card, Form, Question, Tone, bold, card, code, moment
from cogs.meeting.calendar import to_ics
from rules.battle import ShowBattle
from rules.core import counted, listed
from rules.meeting import AcceptTime, AskForTimes, CallOff, Nudge, ShowDates, ShowMeeting
from rules.meeting.agreeing import (
    Appointment,
    CalledOff,
    GameAgreed,
    TimeAccepted,
    TimesProposed,
    TimesWanted,
)
from rules.meeting.model import Plan
from rules.meeting.reminding import GameNear
from rules.meeting.views import Dates, Nudged, ProposalShown
from rules.meeting.zone import ZoneSet

NUMBERS = "①②③④⑤⑥"  # a button cannot show a time in its reader's zone, so it shows one of these
MOST_BUTTONS = 5  # for one's own games in a list


def dated(plan: Plan) -> str:
    """Write a game's line in a list."""
    proposed = f"{counted(len(plan.proposed), 'time')} proposed" if plan.proposed else ""
    when = moment(plan.agreed, "f") if plan.agreed else ""
    return "• " + " · ".join(filter(None, [plan.versus, when, proposed]))


def _in_full(at: datetime | None) -> str:
    return f"{moment(at)}, {moment(at, 'R')}" if at else "No date yet"


def _heading(plan: Plan) -> str:
    return f"Battle {plan.battle} · {plan.title}" if plan.battle else ""


def _ask(plan: Plan) -> AskForTimes:
    return AskForTimes(meeting=plan.meeting) if plan.meeting else AskForTimes(battle=plan.battle)


def _proposal(plan: Plan, result: str, *notes: str) -> Card:
    lines, controls = [], []
    for number, slot in zip(NUMBERS, plan.proposed, strict=False):
        mark = f"{number} " * (len(plan.proposed) > 1)
        lines.append(mark + moment(slot.at))
        if len(plan.names) > 2 or not slot.able:
            awaited = [name for id, name in plan.names.items() if id not in slot.able]
            lines.append(f"\u2003Waits for {listed(awaited)}")
        accept = AcceptTime(meeting=plan.meeting or 0, at=int(slot.at.timestamp()))
        controls.append(Button(f"Accept {mark}".strip(), accept, primary=True))
    if plan.agreed:
        lines.append(f"Until then, {moment(plan.agreed, 'f')} stands.")
    controls.append(Button("Propose others", _ask(plan)))
    return Card(plan.versus, result, [*lines, *notes], controls, _heading(plan), Tone.GAME)


@card
def times_wanted(event: TimesWanted) -> Form:
    hint = f"Such as friday 20:00, one a line. Read in {event.zone} time."
    question = Question("when", "When can you play?", hint, required=True, long=True)
    return Form("Propose times", event.propose, [question])


@card
def times_proposed(event: TimesProposed) -> Card:
    result = f"{counted(len(event.plan.proposed), 'time')} proposed by {event.by}."
    hint = f"Typed in {event.campaign_zone} time. {code('/orders timezone')} sets your own."
    return _proposal(event.plan, result, *([hint] if event.campaign_zone else []))


@card
def time_accepted(event: TimeAccepted) -> Card:
    return _proposal(event.plan, f"{event.by} can come.")


@card
def proposal_shown(event: ProposalShown) -> Card:
    return _proposal(event.plan, "Proposed:" if event.plan.proposed else "Its times have passed.")


@card
def appointment(event: Appointment) -> Card:
    plan = event.plan
    assert plan.agreed and plan.meeting
    return Card(
        plan.versus,
        f"{_in_full(plan.agreed)}.",
        ["The bot reminds you a day and an hour before. The file adds it to your calendar."],
        [
            Button("Move it", _ask(plan)),
            Button("Call it off", CallOff(meeting=plan.meeting, step=event.step), danger=True),
        ],
        _heading(plan),
        Tone.GOOD,
        [Attachment("game.ics", partial(to_ics, event, plan.agreed))],
    )


@card
def game_agreed(event: GameAgreed) -> Card:
    shown = appointment(event)
    moved = [f"Moved from {moment(event.moved_from, 'f')}."] if event.moved_from else []
    return replace(shown, title=f"Agreed: {shown.title}", lines=[*moved, *shown.lines])


@card
def called_off(event: CalledOff) -> Card:
    plan = event.plan
    result = f"{moment(plan.agreed)} is off." if plan.agreed else "The proposed times are off."
    again = [Button("Find a time", AskForTimes(battle=plan.battle))] if plan.battle else []
    return Card(f"Called off: {plan.versus}", result, [], again, _heading(plan), Tone.BAD)


@card
def game_near(event: GameNear) -> Card:
    plan = event.plan
    show = [Button("Show the battle", ShowBattle(battle=plan.battle))] if plan.battle else []
    return Card(
        f"Coming up: {plan.versus}",
        f"{_in_full(plan.agreed)}.",
        [] if plan.battle else [f"Begin it with {code('/battle start')}."],
        [*show, Button("Move it", _ask(plan))],
        _heading(plan),
        Tone.GAME,
    )


@card
def dates(event: Dates) -> Card:
    lines = []
    for heading, plans in ("No date yet", event.undated), ("Agreed", event.agreed):
        lines += ["", bold(heading), *map(dated, plans)] if plans else []
    own = [
        each for each in [*event.undated, *event.agreed] if event.player in each.players.values()
    ]
    controls = [Button("Nudge their players", Nudge(), primary=True)] if event.can_nudge else []
    return Card(
        "Dates",
        f"{counted(len(event.agreed), 'game')} agreed, {len(event.undated)} without a date.",
        lines or [f"Propose a game with {code('/battle when')}."],
        [*controls, *map(_open, own[:MOST_BUTTONS])],
        is_long=True,
    )


def _open(plan: Plan) -> Button:
    if plan.meeting and (plan.agreed or plan.proposed):
        return Button(plan.versus, ShowMeeting(meeting=plan.meeting))
    return Button(f"Find a time: {plan.versus}", _ask(plan))


@card
def nudged(event: Nudged) -> Card:
    return Card(
        "When will you play?",
        f"{counted(len(event.games), 'game')} without a date.",
        [*map(dated, event.games)],
        [Button("Find a time", AskForTimes(), primary=True), Button("All dates", ShowDates())],
        tone=Tone.GAME,
        is_long=True,
    )


@card
def zone_set(event: ZoneSet) -> Card:
    whose = "your own zone" if event.is_own else "the campaign's zone"
    return Card(
        "Your time zone",
        f"The times that you propose are read in {whose}, {event.zone}, where it is {event.clock}.",
        [f"It is not shown to other players, and {code('/privacy')} erases it."] * event.is_own,
    )
