from discord import Interaction

from cogs.kit import GM, Cog
from rules.archive import Export


class ArchiveCog(Cog):
    @GM.command("export", "Download the whole campaign as one file; the channel is told")
    async def export(self, interaction: Interaction) -> None:
        await self.run(interaction, Export())
