"""Telling Discord about the slash commands, but only when it has others."""

import hashlib
import json
import logging
from operator import attrgetter
from typing import Any

import discord
from discord import app_commands

from bot.database import Database

log = logging.getLogger(__name__)


async def sync_if_changed(tree: app_commands.CommandTree[Any], database: Database) -> None:
    """Sync unless nothing changed since the last time: a crash loop must not use up the syncs."""
    try:
        stored = await database.rows("SELECT value FROM settings WHERE name = 'tree'")
        if stored and stored[0][0] == await _digest(tree):
            return
        await tree.sync()
        digest = await _digest(tree)
    except discord.HTTPException as error:
        log.error("Discord keeps the old commands until the next start: %s", error)
        return
    sql = "INSERT OR REPLACE INTO settings VALUES ('tree', ?)"
    await database.write(lambda db: db.execute(sql, (digest,)).rowcount)
    log.info("Told Discord about the commands")


async def command_ids(tree: app_commands.CommandTree[Any]) -> dict[str, int]:
    """Return the id by which each command is mentioned. Without them, cards only name commands."""
    try:
        roots = {command.name: command.id for command in await tree.fetch_commands()}
    except discord.HTTPException as error:
        log.warning("Commands on cards cannot be clicked until the next start: %s", error)
        return {}
    return {
        f"/{command.qualified_name}": roots[root]
        for command in tree.walk_commands()
        if isinstance(command, app_commands.Command)
        and (root := (command.root_parent or command).name) in roots
    }


async def _digest(tree: app_commands.CommandTree[Any]) -> str:
    """Hash the bot's commands together with those that Discord has.

    A restored database cannot know what another release has told Discord in the meantime.
    """
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    fetched = sorted(await tree.fetch_commands(), key=attrgetter("name"))
    theirs = [command.to_dict() for command in fetched]
    return hashlib.sha256(json.dumps([ours, theirs]).encode()).hexdigest()
