"""`/campaign status`, a player's home: what waits for him, then what the group waits for."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from cogs.kit import Button, Card, bold, buttons, card, code, moment, person
from cogs.kit.height import TEXT_ROOM, screenfuls
from cogs.kit.layout import BLANK
from cogs.kit.text import Voice
from cogs.meeting.cards import dated
from rules.campaign.notifying import ShowNotifications
from rules.campaign.views import ShowStatus, Status
from rules.core import Offer, Wait, listed

MOST_TASKS = 4  # on the first screen, where each may take three lines and a row of buttons
MOST_BUTTONS = 20
BUTTON_ROOM = 30


@card
def status(event: Status) -> Card:
    yours = event.yours if event.in_full else event.yours[:MOST_TASKS]
    controls = buttons(_offers(yours)[:MOST_BUTTONS])
    lines = list(_sections(event, yours))
    shown = lines if event.in_full else _first_screen(lines, len(controls))
    if len(shown) < len(lines) or len(yours) < len(event.yours):
        shown.append("…")
        controls.append(Button("Show all", ShowStatus(in_full=True)))
    return Card(
        event.name,
        "" if yours else "Nothing is waiting for you.\n",
        shown,
        [*controls, Button("Notifications", ShowNotifications())],
        heading=f"Ended in chapter {event.chapter}" if event.ended else f"Chapter {event.chapter}",
        is_long=event.in_full,
    )


def _sections(event: Status, yours: Sequence[Wait]) -> Iterator[str]:
    """Yield the lines, each heading joined to its first, so that no screen ends on a heading."""
    warbands = [
        f"{each.name} · {person(each.player)} · rating {each.rating}" for each in event.warbands
    ]
    tasks = [f"{bold(f'{number})')} {_task(wait)}" for number, wait in enumerate(yours, 1)]
    if more := len(event.yours) - len(yours):
        tasks.append(f"and {more} more")
    sections = {
        "For you to do": tasks,
        "Agreed games": list(map(dated, event.dates)),
        "Waiting for": list(_waiting_for(event.others)),
        "Warbands": warbands or [f"None yet. Found one with {code('/warband create')}."],
    }
    gap = ""
    for heading, lines in sections.items():
        if lines:
            yield from (f"{gap}{bold(heading)}\n{lines[0]}", *lines[1:])
            gap = f"{BLANK}\n"


def _first_screen(lines: list[str], button_count: int) -> list[str]:
    room = TEXT_ROOM + BUTTON_ROOM * (2 - button_count)
    return lines[: len(next(screenfuls(map(Voice({}).markdown, lines), room)))]


def _task(wait: Wait) -> str:
    return f"{wait.text}, due {moment(wait.due, 'R')}" if wait.due else wait.text


def _waiting_for(waits: Sequence[Wait]) -> Iterator[str]:
    """Yield each thing once, with all who owe it."""
    owing = defaultdict(list)
    for wait in waits:
        owing[_task(wait)].append(person(wait.player) if wait.player else "A GM")
    return (f"• {listed(people)} · {task}" for task, people in owing.items())


def _offers(waits: Sequence[Wait]) -> list[Offer]:
    """Return each task's offer once. Those that share a label get their task's number."""
    offers: dict[str, tuple[int, Offer]] = {}
    for number, wait in enumerate(waits, 1):
        if wait.offer:
            offers.setdefault(repr(wait.offer.command), (number, wait.offer))
    labels = Counter(offer.label for _, offer in offers.values())
    return [
        Offer(label=f"{number}) {offer.label}", command=offer.command)
        if labels[offer.label] > 1
        else offer
        for number, offer in offers.values()
    ]
