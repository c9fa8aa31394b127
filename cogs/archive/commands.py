from discord import Interaction, Member

from cogs.kit import CAMPAIGN, GM, Cog
from cogs.kit.whereabouts import user_id
from rules.archive import AskToDelete, Download, Export, HandOver, Undo


class ArchiveCog(Cog):
    @GM.command(
        "undo",
        "Take back the last public action, or a numbered one",
        action="The number at the foot of its card",
    )
    async def undo(self, interaction: Interaction, action: int | None = None) -> None:
        await self.run(interaction, Undo(action=action))

    @GM.command("handover", "Give a warband to another player", to="Its new player")
    async def handover(self, interaction: Interaction, warband: str, to: Member) -> None:
        await self.run(interaction, HandOver(warband=warband, user=user_id(to) or 0))

    @GM.command("export", "Download the whole campaign as one file; the channel is told")
    async def export(self, interaction: Interaction, campaign: str | None = None) -> None:
        await self.run(interaction, Export(), campaign=campaign)

    @CAMPAIGN.command("download", "The standings as CSV and the whole chronicle as Markdown")
    async def download(self, interaction: Interaction, campaign: str | None = None) -> None:
        await self.run(interaction, Download(), campaign=campaign)

    @GM.command("delete", "Delete the campaign for good; it asks first")
    async def delete(self, interaction: Interaction, campaign: str | None = None) -> None:
        await self.run(interaction, AskToDelete(), campaign=campaign)
