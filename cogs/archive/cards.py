"""The cards of an undo, a handover, a deletion, an import and an export."""

from cogs.campaign.cards import lacking_lines
from cogs.chapter.cards import MY_ORDERS, STATUS, seal_line
from cogs.kit import Attachment, Button, Card, Tone, buttons, card, cards_of
from cogs.kit.text import bold, code, moment, money, person, role, signed
from cogs.warband import roster_button
from rules.archive import Download, Export
from rules.archive.deleting import Deleted, DeletionAsked
from rules.archive.exporting import CampaignFile, Exported
from rules.archive.handover import HandedOver
from rules.archive.importing import Imported
from rules.archive.reverting import PurseCorrected
from rules.archive.undone import Undone
from rules.core import counted, listed

MOST_NEXT = 6


@card
def undone(event: Undone) -> Card:
    taken_back = [f"{bold(each.title)} {each.result}".strip() for each in cards_of(event.events)]
    lines = ["", "This no longer counts:", *(f"↩ {line}" for line in taken_back)]
    if event.missed_deadline:
        lines.append("⚠️ Its deadline has passed and will not ring again, so a GM has to move on.")
    waits = event.next[:MOST_NEXT]
    if waits:
        lines += ["", bold("Next")]
        lines += [f"• {person(w.player) if w.player else 'A GM'} · {w.text}" for w in waits]
    offers = {repr(wait.offer.command): wait.offer for wait in waits if wait.offer}
    return Card(
        f"#{event.number} is undone",
        f"{person(event.gm)} has taken it back.",
        lines,
        buttons(list(offers.values())),
    )


@card
def purse_corrected(event: PurseCorrected) -> Card:
    purse = event.purse
    results, lines = [], []
    if event.gold:
        way = "returned" if event.gold > 0 else "taken back"
        results.append(f"{money(abs(event.gold))} {way}; the treasury holds {money(purse.gold)}.")
    if event.ambush_points:
        results.append(f"Ambush Points {signed(event.ambush_points)}, now {purse.ambush_points}.")
    if purse.debt:
        lines.append(f"You owe {bold(money(purse.debt))}, which comes out of your next income.")
    title = f"{event.name}: #{event.number} is undone"
    return Card(title, " ".join(results), lines, tone=Tone.SECRET)


@card
def handed_over(event: HandedOver) -> Card:
    return Card(
        f"{event.name} change hands",
        f"{person(event.new)} takes over from {person(event.old)}.",
        [
            "The treasury, sealed orders and games under way go with the warband.",
            *(f"They also take over {part}." for part in event.parts),
        ],
        [roster_button(event.warband)],
    )


@card
def deletion_asked(event: DeletionAsked) -> Card:
    return Card(
        f"Delete {event.name}?",
        f"{counted(event.warbands, 'warband')}, {counted(event.chapter, 'chapter')} and the whole "
        "log would be gone for good. No undo brings them back.",
        [f"To stop playing and keep the record, use {code('/gm end')} instead."],
        [Button("Export first", Export()), Button("Delete for good", event.confirm, danger=True)],
        tone=Tone.BAD,
    )


@card
def deleted(event: Deleted) -> Card:
    result = f"{person(event.gm)} has deleted it, with all that the bot stored about it."
    return Card(f"{event.name} is deleted", result, tone=Tone.BAD)


@card
def imported(event: Imported) -> Card:
    lines = []
    if event.takes_orders:
        due = f"by {moment(event.deadline)}" if event.deadline else "before a GM reveals them"
        lines.append(f"Sealed orders do not travel, so give this chapter's again {due}.")
    if event.ready:
        lines.append(f"⚠️ No longer ready: {listed(event.ready)}.")
    if event.gm_role:
        lines.append(f"Members of {role(event.gm_role)} are GMs too.")
    if event.unclaimed:
        lines.append(
            f"⚠️ No player on this server: {listed(event.unclaimed)}. "
            f"A GM gives them one with {code('/gm handover')}."
        )
    if event.missed_deadline:
        lines.append("⚠️ A deadline or reminder in the file has passed, and will not ring.")
    return Card(
        f"{event.name} is imported",
        f"Chapter {event.chapter}, {counted(event.warbands, 'warband')}. "
        f"{person(event.gm)} is its GM.",
        [*lines, *lacking_lines(event.lacking), seal_line(event.fingerprint)],
        [MY_ORDERS, STATUS] if event.takes_orders else [STATUS],
        tone=Tone.GOOD,
    )


@card
def exported(event: Exported) -> Card:
    return Card(
        "A GM has exported the campaign",
        f"{person(event.gm)} has a file that shows every treasury and all Ambush Points.",
        ["Sealed orders are not in it."],
        tone=Tone.SECRET,
    )


@card
def campaign_file(event: CampaignFile) -> Card:
    lines = [
        "Left out: sealed orders and this chapter's dice secret.",
        "It shows every treasury, so keep it to yourself. The channel is told that you have it.",
        f"{code('/gm import')} makes a new campaign of it, on any server.",
    ]
    if event.left_out:
        lines.append(
            f"⚠️ The oldest {event.left_out} actions of the log did not fit in one file. "
            f"The bot's host can get them all with {code(f'cometfall export {event.id}')}."
        )
    return Card(
        f"{event.campaign}, exported",
        f"The campaign as it stands, with a log of {counted(event.actions, 'action')}.",
        lines,
        tone=Tone.SECRET,
        controls=[Button("Standings and chronicle", Download())],
        attachments=[Attachment(event.name, lambda: event.data)],
    )
