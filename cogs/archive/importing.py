"""`/gm import`. If its channel is taken, a card keeps the file while the GM finds another."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import Guild, Interaction, TextChannel

from cogs.kit import GM, Attachment, Button, Card, Choice, Cog, Menu, Tone, bold, code
from cogs.kit.controls import CHOICES, shortened
from cogs.kit.reply import SEND_ERRORS
from cogs.kit.uploads import read_upload
from cogs.kit.whereabouts import actor_of, home_channel, lacking, lacking_at_home
from rules.archive import Import, read_archive
from rules.campaign.founding import require_manager
from rules.core import Refusal, checked_name, limits
from rules.files import require_size

MOST_LOOKUPS = 100  # of a file's people; each is a request to Discord
NAME_IN_ID = 72  # of a control's 100 characters, where an emoji counts twice


class ImportCog(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.desk.routes["import"] = self._press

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
        file: discord.Attachment,
        channel: TextChannel | None = None,
        name: str | None = None,
    ) -> None:
        await self._import(interaction, file, channel.id if channel else None, name)

    async def _press(self, interaction: Interaction, written: str) -> None:
        button, _, name = written.partition("|")
        pressed: Mapping[str, Any] = interaction.data or {}
        [channel] = pressed.get("values") or [button]
        if not (interaction.message and interaction.message.attachments):
            raise Refusal("That card has lost its file. Give /gm import again.")
        await self._import(interaction, interaction.message.attachments[0], int(channel), name)

    async def _import(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        channel: int | None,
        name: str | None,
    ) -> None:
        server = require_manager(actor_of(interaction))  # before anything is downloaded
        require_size(file.size, limits.CAMPAIGN_FILE)  # and without waiting in the queue
        async with self.desk.engine.queue:
            await self._import_in_turn(interaction, server, file, channel, name)

    async def _import_in_turn(
        self,
        interaction: Interaction,
        server: int,
        file: discord.Attachment,
        channel: int | None,
        name: str | None,
    ) -> None:
        guild, here = interaction.guild, home_channel(interaction)
        assert guild is not None
        channel, name = channel or here, checked_name(name) if name else None
        data, archive = await read_upload(
            file, lambda data: (data, read_archive(data)), limits.CAMPAIGN_FILE
        )
        campaigns = await self.desk.engine.store.campaigns_in(server)
        homes = {each.channel: each.name for each in campaigns if not each.ended}
        if channel in homes:
            kept = Attachment(file.filename, lambda: data)
            free = [each for each in _fit_for_a_home(interaction, guild) if each.id not in homes]
            await self.desk.show(interaction, _where_to(channel, homes[channel], free, kept, name))
            return
        if channel == here:
            missing = lacking_at_home(interaction)
        elif home := guild.get_channel(channel):
            missing = lacking(home.permissions_for(guild.me))
        else:
            raise Refusal("That channel has been deleted. Choose another.")
        command = Import(
            archive=archive,
            channel=channel,
            name=name,
            members=await _members_among(guild, archive.users()[:MOST_LOOKUPS]),
            roles=frozenset(role.id for role in guild.roles),
            lacking=missing,
        )
        await self.desk.found(interaction, command)


def _fit_for_a_home(interaction: Interaction, guild: Guild) -> list[TextChannel]:
    """Newest first. One that the sender cannot see is not named to them."""
    sender = interaction.user
    assert isinstance(sender, discord.Member)
    return [
        each
        for each in sorted(guild.text_channels, key=lambda each: -each.id)
        if each.permissions_for(sender).view_channel and not lacking(each.permissions_for(guild.me))
    ]


def _where_to(
    taken: int, running: str, free: list[TextChannel], file: Attachment, name: str | None
) -> Card:
    choices = [Choice(f"#{each.name}", each.id) for each in free[:CHOICES]]
    name = shortened(name or "", NAME_IN_ID)
    again = Button("Try again", f"import|{taken}|{name}")
    menu = Menu("Import into…", f"import|menu|{name}", "", choices)
    beside = "pick a channel below" if free else f"make a channel and press {bold(again.label)}"
    return Card(
        "Where shall the copy live?",
        f"Nothing is imported yet, because that channel is the home of {running}.",
        [
            f"• To keep both, {beside}.",
            f"• To play the copy there instead, give {code('/gm end')} or {code('/gm delete')} "
            f"there, then press {bold(again.label)}.",
        ],
        [menu, again],
        tone=Tone.BAD,
        attachments=[file],
        in_place=True,
    )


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
