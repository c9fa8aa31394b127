"""A second server for the bot on the table."""

from types import SimpleNamespace

import discord


async def other_server(table, *members):
    """With an admin of its own, and those of the table's people who are named."""
    guild = table.env.create_guild("Elsewhere")
    admins = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    server = SimpleNamespace(
        id=guild.id,
        guild=guild,
        channel=guild.create_text_channel("games"),
        admin=guild.add_member(table.env.create_user("admin"), roles=[admins]),
        members=[guild.add_member(member.user) for member in members],
    )
    await table.env.settle()
    return server
