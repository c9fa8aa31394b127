from cogs.kit import Attachment, Card, Tone, card, code, person
from rules.archive.exporting import CampaignFile, Exported
from rules.core import counted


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
        lines.append(f"⚠️ The oldest {event.left_out} actions of the log did not fit in one file.")
    return Card(
        f"{event.campaign}, exported",
        f"The campaign as it stands, with a log of {counted(event.actions, 'action')}.",
        lines,
        tone=Tone.SECRET,
        attachments=[Attachment(event.name, lambda: event.data)],
    )
