"""The cards of the book: previews, changes, and its tables."""

import re

from cogs.kit import Attachment, Button, Card, Choice, Menu, Tone, bold, card, code, person
from cogs.postbattle.tables import table_rolled
from rules.book import CancelChange, ConfirmChange, ScheduleTable, ShowTables
from rules.book.previewing import BookChanged, ChangePreviewed, PreviewClosed
from rules.book.rolling import BookListed, OpeningRolled, TableShown
from rules.book.tables import OCCASIONS
from rules.book.workbook import BookFile
from rules.campaign import ShowRules
from rules.core import counted, listed
from rules.effects.own import When


def _section(title: str, lines: list[str]) -> list[str]:
    return ["", bold(title), *lines] if lines else []


@card
def previewed(event: ChangePreviewed) -> Card:
    notes = _section("⚠️ Check these", [f"• {note}" for note in event.notes])
    if event.pending is None:
        return Card("Nothing would change", "The book already says all that.", notes)
    return Card(
        f"{counted(len(event.changes), 'change')} to the book",
        "\n".join(event.changes),
        [*notes, *_section("Rows", event.details), "", "Nothing changes until you confirm."],
        [
            Button("Confirm", ConfirmChange(pending=event.pending), primary=True),
            Button("Cancel", CancelChange(pending=event.pending)),
        ],
        heading="Preview",
        tone=Tone.SECRET,
    )


@card
def preview_closed(event: PreviewClosed) -> Card:
    if event.confirmed:
        return Card("Confirmed", f"{code('/gm undo')} takes it back.", in_place=True)
    return Card("Cancelled", "Nothing was changed.", in_place=True)


@card
def changed(event: BookChanged) -> Card:
    return Card(
        "The campaign's book has changed",
        "\n".join(event.changes),
        [f"By {person(event.gm)}. What has already been rolled stands."],
        [Button("Tables and counters", ShowTables()), Button("House rules", ShowRules())],
    )


@card
def workbook(event: BookFile) -> Card:
    stem = "-".join(re.findall("[a-z0-9]+", event.campaign.lower())) or "campaign"
    return Card(
        f"The book of {event.campaign}",
        f"Its sheets are {listed(event.sheets)}.",
        [f"Edit it, and send it with {code('/gm book')}: here, or to start another campaign."],
        attachments=[Attachment(f"{stem}-book.xlsx", lambda: event.data)],
    )


@card
def book_listed(event: BookListed) -> Card:
    tables, counters = (
        [f"{bold(name)}: {about}" for name, about in each.items()]
        for each in (event.tables, event.counters)
    )
    return Card(
        "Tables and counters",
        f"Roll with {code('/campaign roll')}. A GM adds tables with {code('/gm table')}.",
        [
            *_section("This campaign's tables", tables),
            *_section("Counters", counters),
            *_section("From the rulebook", [", ".join(event.rulebook)]),
        ],
        [Menu("Show a table", ShowTables(), "table", [Choice(name, name) for name in names])]
        if (names := list(event.tables) or event.rulebook)
        else [],
    )


@card
def table_shown(event: TableShown) -> Card:
    controls = []
    if event.editable is not None:
        choices = [Choice(OCCASIONS.get(when, "only by hand").capitalize(), when) for when in When]
        controls = [Menu("Roll it…", ScheduleTable(table=event.editable), "when", choices)]
    return Card(event.name, event.about, ["", *map(str, event.lines)], controls)


@card
def opening_rolled(event: OpeningRolled) -> list[Card]:
    return table_rolled(event)
