"""The cards of hiring from the lists, and of checking a roster against them."""

from cogs.kit import Button, Card, Tone, bold, buttons, card, rolled
from cogs.warband.cards import roster_button
from rules.core import counted
from rules.warband.builder import Build
from rules.warband.legality import Checked
from rules.warband.mustered import Mustered


@card
def mustered(event: Mustered) -> Card:
    totals = f"Rating {event.rating} · {counted(event.models, 'model')}"
    return Card(
        event.name,
        "\n".join(event.changes),
        [*map(rolled, event.rolls), *event.notes, "", bold(totals), " · ".join(event.warriors)],
        # This card pushes the builder out of sight.
        [*buttons(event.offers), Button("Hire more", Build()), roster_button(event.warband)],
    )


@card
def checked(event: Checked) -> Card:
    lines = [f"⚠ {each}" for each in event.warnings]
    if event.warnings:
        result = f"{counted(len(event.warnings), 'warning')}. Your group may play it all the same."
    else:
        result = "Nothing breaks the list." if event.faction else "Its list is unknown."
    if event.unchecked:
        lines += ["", bold("Not checked"), *(f"• {each}" for each in event.unchecked)]
    is_sound = event.faction and not event.warnings
    tone = Tone.GOOD if is_sound else Tone.PLAIN
    return Card(event.name, result, lines, heading=event.faction, tone=tone, is_long=True)
