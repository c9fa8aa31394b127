"""The Discord client, and how the parts are put together."""

import logging
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot.database import Database
from bot.deadlines import Deadlines
from bot.outbox import Outbox
from bot.retention import Retention
from bot.store import SqliteStore
from bot.sync import command_ids, sync_if_changed
from cogs.kit.desk import Desk
from cogs.kit.gate import Gate
from cogs.kit.whereabouts import NEEDED
from rules.core.dice import Fate
from rules.core.packages import load_packages
from rules.engine import Engine
from rules.families import FAMILIES

log = logging.getLogger(__name__)

_COGS = load_packages("cogs")


class _Tree(app_commands.CommandTree["Cometfall"]):
    async def interaction_check(self, interaction: discord.Interaction["Cometfall"]) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        return await self.client.desk.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction["Cometfall"], error: app_commands.AppCommandError
    ) -> None:
        await self.client.desk.fail(interaction, error)


class Cometfall(commands.AutoShardedBot):
    def __init__(
        self, database: Path, *, fate: Fate | None = None, gate: Gate | None = None
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, dm_messages=True),  # plain DMs get a pointer
            allowed_mentions=discord.AllowedMentions.none(),
            # A user install would run commands in servers where the bot cannot post.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
        )
        self.database = Database(database)
        self.store = SqliteStore(self.database)
        self.engine = Engine(self.store, FAMILIES, discord.utils.utcnow, fate)
        self.outbox = Outbox(self, self.engine, self.database)
        self.deadlines = Deadlines(self.engine, self.store, self.outbox)
        self.retention = Retention(self, self.engine, self.database)
        self.desk = Desk(self.engine, self.outbox, gate or Gate())

    async def setup_hook(self) -> None:
        await self.store.open()
        await self.load_cogs()
        await sync_if_changed(self.tree, self.database)
        self.outbox.names.commands = await command_ids(self.tree)
        await self.outbox.resume()
        self.deadlines.start()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=NEEDED)
        log.info("Invite the bot to a server: %s", invite)

    async def load_cogs(self) -> None:
        for package in _COGS.values():
            if setup := getattr(package, "setup", None):
                await setup(self)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.desk.press(interaction)

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands to look for."""

    async def on_ready(self) -> None:
        self.retention.review()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.retention.review()

    on_guild_available = on_guild_remove = on_guild_join

    async def close(self) -> None:
        await self.close_books()
        await super().close()

    async def close_books(self) -> None:
        """Finish what is being written. Whatever is unsaid stays in the outbox for next time."""
        await self.desk.close()
        await self.deadlines.close()
        await self.retention.close()
        await self.outbox.close()
        await self.database.close()
