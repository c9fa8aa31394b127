from discord import Interaction, Member

from cogs.kit import CAMPAIGN, GM, Cog
from cogs.kit.whereabouts import user_id
from rules.archive import AskToDelete, Download, Export, HandOver, Undo


class ArchiveCog(Cog):
    undo = GM.runs(
        Undo,
        "Take back the last public action, or a numbered one",
        action="The number at the foot of its card",
    )

    @GM.command("handover", "Give a warband to another player", to="Its new player")
    async def handover(self, interaction: Interaction, warband: str, to: Member) -> None:
        rights = to.resolved_permissions or to.guild_permissions
        command = HandOver(
            warband=warband,
            user=user_id(to) or to.id,
            roles=[role.id for role in to.roles],
            manages_server=rights.manage_guild,
        )
        await self.run(interaction, command)

    export = GM.runs(
        Export, "Download the whole campaign as one file; the channel is told", campaign=True
    )
    download = CAMPAIGN.runs(
        Download, "The campaign as a book to keep, and as CSV and Markdown", campaign=True
    )
    delete = GM.runs(AskToDelete, "Delete the campaign for good; it asks first", campaign=True)
