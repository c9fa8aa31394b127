import re
from collections.abc import Iterator
from dataclasses import replace

from cogs.kit import Attachment, Button, Card, Form, Question, Tone, bold, card, code, money, person
from cogs.warband.cards import changed, stash_line
from rules.catalogue.spelling import without_brackets, words
from rules.core import counted
from rules.files import NoHeader
from rules.rosters.exporting import RosterExported
from rules.rosters.importing import (
    CancelImport,
    ConfirmImport,
    ImportCancelled,
    ImportPreviewed,
    ImportReceipt,
    LinesWanted,
    PasteRoster,
    RosterImported,
)
from rules.rosters.table import TEMPLATE, USUAL, to_table
from rules.rosters.updating import describe
from rules.warband import Kind, Warband, rating


def not_a_roster(refusal: NoHeader) -> Card:
    return Card(
        "That file was not read",
        refusal.message,
        [
            "Fill in the attached template, or send a roster from Toolheim, BattleScribe "
            "or New Recruit."
        ],
        tone=Tone.BAD,
        attachments=[Attachment("roster-template.csv", lambda: TEMPLATE)],
    )


@card
def lines_wanted(event: LinesWanted) -> Form:
    hint = f"{', '.join(USUAL)}. Example: Odo, hero, Champion, 1, 8"
    return Form(
        "Paste a roster",
        PasteRoster(user=event.user),
        [
            Question("lines", "A line for each hero or group", hint, required=True, long=True),
            Question("name", "The warband's name", "Not needed if the lines give it"),
        ],
    )


@card
def previewed(event: ImportPreviewed) -> Card:
    warband = event.warband
    gold = bold(money(event.gold))
    if event.changes is not None and event.gold != event.gold_before:
        gold = f"{money(event.gold_before)} → {gold}"
    lines = [" · ".join(_counts(warband)), f"🔒 {gold} · {warband.wyrdstone} wyrdstone"]
    for title, points in (
        ("⚠️ Check these", event.remarks),
        ("Not recognised", event.not_recognised),
        ("Differs from the lists; the file wins", event.unlike_the_lists),
    ):
        if points:
            lines += ["", bold(title), *(f"• {point}" for point in points)]
    if event.changes is None:
        lines += ["", *_newcomers(warband)]
    else:
        differences = [f"• {change}" for change in event.changes] or ["None in the roster."]
        lines += ["", bold("Differences"), *differences]
    action = "found the warband" if event.changes is None else "update the warband"
    return Card(
        " · ".join(filter(None, [warband.name, warband.faction])),
        f"Rating {bold(rating(warband))} · {counted(warband.models, 'model')}",
        [*lines, "", f"Nothing has changed yet. Confirm to {action}."],
        [
            Button("Confirm", ConfirmImport(pending=event.pending), primary=True),
            Button("Cancel", CancelImport(pending=event.pending)),
        ],
        heading=f"Preview of {event.format}",
        tone=Tone.SECRET,
    )


def _counts(warband: Warband) -> Iterator[str]:
    yield counted(len(warband.of_kind(Kind.HERO)), "hero", "heroes")
    if swords := warband.of_kind(Kind.HIRED_SWORD):
        yield counted(len(swords), "hired sword")
    if famous := warband.of_kind(Kind.DRAMATIS_PERSONAE):
        yield counted(len(famous), "Dramatis Persona", "Dramatis Personae")
    if groups := warband.of_kind(Kind.HENCHMEN):
        henchmen = counted(sum(group.count for group in groups), "henchman", "henchmen")
        yield f"{henchmen} in {counted(len(groups), 'group')}"


def _newcomers(warband: Warband) -> Iterator[str]:
    for warrior in warband.warriors:
        facts = describe(warrior).removeprefix(warrior.name)
        yield bold(warrior.name) + facts + " · leader" * (warrior.id == warband.leader)
        known = without_brackets(warrior.entry)
        read_as = [f"Read as {known}"] * (words(known) not in ((), words(warrior.type)))
        if traits := [*read_as, *warrior.trait_labels()]:
            yield f"\u2003{' · '.join(traits)}"
        if warrior.equipment:
            yield f"\u2003{', '.join(warrior.equipment)}"
    if warband.stash:
        yield stash_line(warband)


@card
def cancelled(event: ImportCancelled) -> Card:
    return Card("Import cancelled", "Nothing was changed.", in_place=True)


@card
def imported(event: RosterImported) -> Card:
    start = f"Enter the city, played by {person(event.player)}:" if event.founded else "Imported:"
    return replace(changed(event), result="\n".join([start, *event.changes]), tone=Tone.GOOD)


@card
def receipt(event: ImportReceipt) -> Card:
    result = f"The treasury holds {bold(money(event.gold))}."
    return Card(f"Imported {event.name}", result, tone=Tone.SECRET, in_place=True)


@card
def exported(event: RosterExported) -> Card:
    warband = event.warband
    name = "-".join(re.findall(r"\w+", warband.name)) or "roster"
    return Card(
        f"The roster of {warband.name}",
        "The file shows the treasury, so mind who sees it.",
        [f"Edit it in any spreadsheet, and bring it back with {code('/warband import')}."],
        tone=Tone.SECRET,
        attachments=[Attachment(f"{name}.csv", lambda: to_table(warband, event.gold))],
    )
