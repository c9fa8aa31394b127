import discord
from discord import Attachment, Guild, Interaction, Member, TextChannel

from cogs.kit import CAMPAIGN, GM, Cog
from cogs.kit.reply import SEND_ERRORS
from cogs.kit.uploads import read_upload
from cogs.kit.whereabouts import actor_of, home_channel, lacking, user_id
from rules.archive import AskToDelete, Download, Export, HandOver, Import, Undo, read_archive
from rules.campaign.founding import require_manager
from rules.core import Refusal, limits

MOST_LOOKUPS = 100  # of a file's people; each is a request to Discord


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

    @GM.command(
        "import",
        "Make a new campaign of an exported one; nothing is overwritten",
        file="A file from /gm export",
        channel="Its home, if not this channel",
        name="A new name for it",
    )
    async def import_(
        self,
        interaction: Interaction,
        file: Attachment,
        channel: TextChannel | None = None,
        name: str | None = None,
    ) -> None:
        require_manager(actor_of(interaction))  # before anything is downloaded
        guild = interaction.guild
        assert guild is not None
        archive = await read_upload(file, read_archive, limits.CAMPAIGN_FILE)
        allowed = channel.permissions_for(guild.me) if channel else interaction.app_permissions
        command = Import(
            archive=archive,
            channel=channel.id if channel else home_channel(interaction),
            name=name,
            members=await _members_among(guild, archive.users()[:MOST_LOOKUPS]),
            roles=frozenset(role.id for role in guild.roles),
            lacking=lacking(allowed),
        )
        await self.desk.found(interaction, command)


async def _members_among(guild: Guild, users: list[int]) -> frozenset[int]:
    members = set()
    for user in users:
        try:
            member = guild.get_member(user) or await guild.fetch_member(user)
        except discord.NotFound:
            continue
        except SEND_ERRORS:
            raise Refusal(
                "Discord did not say who is on this server, so nothing was imported. Try again."
            ) from None
        if not member.bot:
            members.add(user)
    return frozenset(members)
