from cogs.kit import CAMPAIGN, GM, Cog, Option
from rules.archive import AskToDelete, Download, Export, HandOver, Undo


class ArchiveCog(Cog):
    undo = GM.runs(
        Undo,
        "Take back the last public action, or a numbered one",
        action="The number at the foot of its card",
    )
    handover = GM.runs(
        HandOver,
        "Give a warband to another player",
        warband=True,
        to=Option("Its new player", field="user", person=True),
    )
    export = GM.runs(
        Export, "Download the whole campaign as one file; the channel is told", campaign=True
    )
    download = CAMPAIGN.runs(
        Download, "The campaign as a book to keep, and as CSV and Markdown", campaign=True
    )
    delete = GM.runs(AskToDelete, "Delete the campaign for good; it asks first", campaign=True)
