"""The private cards of sealed orders."""

from collections.abc import Iterator

from cogs.kit import Button, Card, Menu, Tone, card, menu_of, plain_buttons
from cogs.kit.text import bold, code, moment, money
from cogs.warband.cards import counter_line
from rules.chapter import Ready, Unready
from rules.chapter.orders import DmsSet
from rules.chapter.worksheet import SecretsShown, Sheet, Worksheet


@card
def worksheet(event: Worksheet) -> Card:
    sheet = event.sheet
    lines = [line for part in sheet.parts for line in ("", bold(part.title), *part.lines)]
    if not event.is_open:
        closes = "This chapter takes no more orders."
    elif event.deadline:
        closes = f"Orders can be changed until {moment(event.deadline)}."
    else:
        closes = "Orders can be changed until the reveal."
    return Card(
        f"Orders of {sheet.warband}",
        event.receipt,
        [*lines, "", f"{bold(_readiness(sheet) + '.')} {closes}"],
        list(_controls(event)) if event.is_open and event.is_own else [],
        heading=f"Chapter {event.chapter}",
        tone=Tone.SECRET,
        in_place=True,
    )


def _readiness(sheet: Sheet) -> str:
    return "Sitting out" if sheet.sits_out else "Ready" if sheet.is_ready else "Not ready"


def _controls(event: Worksheet) -> Iterator[Button | Menu]:
    sheet, chapter = event.sheet, event.chapter
    yield from (menu_of(pick) for part in sheet.parts for pick in part.picks)
    if sheet.is_ready:
        yield Button("Not ready", Unready(chapter=chapter))
    else:
        yield Button("Ready", Ready(chapter=chapter), primary=True)
    if sheet.sits_out:
        yield Button("Play after all", Ready(chapter=chapter))
    elif not event.has_map:
        yield Button("Sit out", Ready(chapter=chapter, sit_out=True))
    yield from plain_buttons([offer for part in sheet.parts for offer in part.offers])


@card
def secrets_shown(event: SecretsShown) -> Card:
    lines = []
    for each in event.warbands:
        sheet = each.sheet
        lines += ["", f"{bold(sheet.warband)} · {_readiness(sheet).lower()} · {money(each.gold)}"]
        lines += [counter_line(each.counters)] if each.counters else []
        lines += [f"{part.title}: {' · '.join(part.lines)}" for part in sheet.parts]
    return Card(
        "Sealed orders",
        "The channel is told that you looked.",
        lines,
        heading=f"Chapter {event.chapter}",
        tone=Tone.SECRET,
        is_long=True,
    )


@card
def dms_set(event: DmsSet) -> Card:
    if event.on:
        return Card("DMs are on", "The bot will send you this campaign's private results.")
    return Card(
        "DMs are off",
        "The bot will not write to you about this campaign.",
        [f"Your private results wait under {code('/campaign log')} and {code('/ambush status')}."],
    )
