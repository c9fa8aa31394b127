"""The cards of an open chapter, from its opening to its games."""

from calendar import day_name
from collections.abc import Iterator, Sequence
from datetime import datetime

from cogs.kit import Button, Card, Tone, bold, card, code, moment, rolled
from rules.battle import BeginBattle, Status
from rules.chapter import Phase, Preview, Reveal, ShowChapter, ShowOrders, ShowStandings
from rules.chapter.closing import Agenda, ChapterOpened
from rules.chapter.deadlines import DeadlineSet, RhythmSet
from rules.chapter.model import Weekly
from rules.chapter.offering import ScenariosOffered
from rules.chapter.orders import ReadinessChanged
from rules.chapter.pairing import Fixture, PairingsChanged
from rules.chapter.reminders import GamesDue, OrdersDue
from rules.chapter.revealing import Revealed
from rules.chapter.status import ChapterStatus
from rules.core import counted, listed
from rules.postbattle.commands import ShowSequence

MY_ORDERS = Button("My orders", ShowOrders(), primary=True)
STATUS = Button("Chapter status", ShowChapter())
MOST_BUTTONS = 12  # more would spill into a second message; /battle start serves as well

_PROGRESS = {
    Status.PLAYING: "under way",
    Status.REPORTED: "reported",
    Status.DISPUTED: "disputed",
}


def seal_line(fingerprint: str) -> str:
    """Last on its card, and brief: few read it, but anyone must be able to."""
    return f"Dice sealed under SHA-256 {code(fingerprint)}"


def _when(deadline: datetime) -> str:
    return f"{moment(deadline)}, {moment(deadline, 'R')}"


def _every(weekly: Weekly, timezone: str) -> str:
    return f"every {day_name[weekly.weekday]} at {weekly.at:%H:%M} ({timezone})"


def _numbered(scenarios: Sequence[str]) -> list[str]:
    return [f"{number}. {name}" for number, name in enumerate(scenarios, 1)]


def asks_for(agenda: Agenda) -> Iterator[str]:
    if agenda.deadline:
        yield f"Orders are due {_when(agenda.deadline)}."
    else:
        yield "Orders are open until a GM reveals them."
    if agenda.is_last:
        yield bold("It is the last chapter.")
    if agenda.has_map:
        yield "Move your parties, plot an ambush if you dare, and say ready."
    elif agenda.offered:
        yield "Plot an ambush if you dare, rank these scenarios, and say ready:"
        yield from _numbered(agenda.offered)
    else:
        yield "Plot an ambush if you dare, and say ready. No scenarios are on offer yet."


@card
def opened(event: ChapterOpened) -> Card:
    due, *lines = asks_for(event.agenda)
    # The close has just dealt out the loot dice, on a card that is a screen or two above this.
    loot = [Button("My loot", ShowSequence(loot=True))] if event.agenda.has_map else []
    return Card(
        f"Chapter {event.agenda.chapter} opens",
        due,
        [*lines, seal_line(event.fingerprint)],
        [MY_ORDERS, *loot, STATUS],
        tone=Tone.GOOD,
    )


@card
def offered(event: ScenariosOffered) -> Card:
    title = f"Scenarios for chapter {event.chapter}"
    if not event.scenarios:
        return Card(title, "None are on offer, so nobody is paired.")
    lines = _numbered(event.scenarios)
    for name, near in event.unknown.items():
        if near:
            lines.append(f"⚠️ {name} counts as the GM's own scenario, not as {listed(near, 'or')}.")
    if event.is_next:
        return Card(title, "They can be ranked once it opens.", lines)
    return Card(title, "Rank them, and the reveal pairs you by it.", lines, [MY_ORDERS])


@card
def deadline_set(event: DeadlineSet) -> Card:
    title = f"Deadline for chapter {event.chapter}"
    if event.deadline is None and event.is_next and event.weekly:
        result = f"It follows the rhythm: {_every(event.weekly, event.timezone)}."
        return Card(title, result, [f"{code('/chapter rhythm off')} stops that."])
    if event.deadline is None:
        return Card(title, "It has been lifted.")
    lines = [f"Typed in {event.timezone} time, and shown in your own."]
    if event.timezone == "UTC":
        lines.append(f"{code('/gm setup')} sets the campaign's time zone.")
    if event.is_next:
        lines.insert(0, f"It holds if chapter {event.chapter - 1} has been closed by then.")
    result = f"Orders are revealed {_when(event.deadline)}."
    return Card(title, result, lines, [] if event.is_next else [MY_ORDERS])


@card
def rhythm_set(event: RhythmSet) -> Card:
    lines = [f"This chapter's orders are due {_when(event.deadline)}."] if event.deadline else []
    if event.weekly is None:
        return Card("Weekly rhythm", "It is off. New chapters open without a deadline.", lines)
    return Card(
        "Weekly rhythm",
        f"Orders are due {_every(event.weekly, event.timezone)}.",
        [
            *lines,
            "Each new chapter keeps the scenarios on offer.",
            "Unplayed games get a reminder two days before that hour.",
        ],
        [MY_ORDERS] if event.deadline else [],
    )


@card
def readiness_changed(event: ReadinessChanged) -> Card:
    title = f"{event.warband} are {'ready' if event.is_ready else 'no longer ready'}"
    return Card(title, f"{event.ready} of {counted(event.of, 'warband')} ready.")


@card
def orders_due(event: OrdersDue) -> Card:
    return Card(
        f"Reminder: orders for chapter {event.chapter}",
        f"They are due {_when(event.deadline)}.",
        [f"Not ready: {listed(event.warbands)}."],
        [MY_ORDERS],
        tone=Tone.GAME,
    )


def _games(fixtures: Sequence[Fixture]) -> Iterator[str]:
    for game in fixtures:
        details = [f"Battle {game.battle}", game.scenario, game.result, _PROGRESS.get(game.status)]
        yield from ("", bold(" v ".join(game.warbands)), " · ".join(filter(None, details)))


def _starts(fixtures: Sequence[Fixture]) -> list[Button]:
    waiting = [game.battle for game in fixtures if game.status is Status.ARRANGED]
    starts = [Button(f"Start battle {id}", BeginBattle(battle=id)) for id in waiting]
    return starts if len(starts) <= MOST_BUTTONS else []


def _without_a_game(names: Sequence[str]) -> list[str]:
    return ["", f"{listed(names)} have nobody to play."] if names else []


@card
def revealed(event: Revealed) -> Card:
    lines = [*_games(event.fixtures), *_without_a_game(event.left_over)]
    if event.sitting_out:
        lines += ["", f"Sitting out: {listed(event.sitting_out)}."]
    if event.rolls:
        lines += [
            "",
            "Rolled between scenarios that were liked equally:",
            *map(rolled, event.rolls),
        ]
    if event.fixtures:
        lines += ["", f"Meet your opponent and use {code('/battle start')}."]
    return Card(
        f"Chapter {event.chapter} is revealed",
        event.cause,
        lines,
        _starts(event.fixtures),
        tone=Tone.GAME,
        is_long=True,
    )


@card
def pairings_changed(event: PairingsChanged) -> Card:
    lines = [*_games(event.fixtures), *_without_a_game(event.left_over), ""]
    lines += map(rolled, event.rolls)
    if event.cancelled:
        lines.append(f"Called off: {listed(f'battle {id}' for id in event.cancelled)}.")
    first, *others = event.fixtures[0].warbands
    return Card(
        "A GM changes the pairings",
        f"{first} play {listed(others)}.",
        lines,
        _starts(event.fixtures),
        tone=Tone.GAME,
    )


@card
def games_due(event: GamesDue) -> Card:
    return Card(
        f"Reminder: games of chapter {event.chapter}",
        f"{counted(len(event.fixtures), 'game')} still to play.",
        list(_games(event.fixtures)),
        tone=Tone.GAME,
    )


@card
def status(event: ChapterStatus) -> Card:
    title = f"Chapter {event.number}" + (f" of {event.of}" if event.of >= event.number else "")
    if event.ended:
        return Card(
            title, "The campaign has ended.", controls=[Button("Standings", ShowStandings())]
        )
    if event.chapter.phase is Phase.ORDERS:
        result, *lines = _taking_orders(event)
        controls = [MY_ORDERS]
        if event.for_gm and not event.not_ready:  # a slip of the thumb cannot be undone
            controls.append(Button("Reveal now", Reveal(chapter=event.number)))
    else:
        result, *lines = _being_played(event)
        controls = [Button("Preview the chronicle", Preview())] if event.for_gm else []
    if event.weekly:
        lines += ["", f"Orders are due {_every(event.weekly, event.timezone)}."]
    return Card(title, result, [*lines, seal_line(event.fingerprint)], controls, is_long=True)


def _taking_orders(event: ChapterStatus) -> Iterator[str]:
    deadline = event.chapter.deadline
    yield f"Orders are due {_when(deadline)}." if deadline else "Orders are open, with no deadline."
    for heading, names in (("Ready", event.ready), ("Not ready", event.not_ready)):
        if names:
            yield from ("", bold(f"{heading} ({len(names)})"), *names)
    if event.offered:
        yield from ("", bold("On offer"), *_numbered(event.offered))


def _being_played(event: ChapterStatus) -> Iterator[str]:
    chapter = event.chapter
    yield "The orders are revealed. Play your games, and a GM closes the chapter."
    yield from _games(event.fixtures)
    if chapter.next_deadline:
        yield from ("", f"The next chapter's orders are due {_when(chapter.next_deadline)}.")
    if chapter.next_offered:
        yield from ("", f"The next chapter offers {listed(chapter.next_offered)}.")
