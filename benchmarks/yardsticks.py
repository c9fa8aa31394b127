"""Two bots to measure Cometfall against: `yardsticks.py floor` and `yardsticks.py plain`.

The floor answers with an embed and stores nothing. Plain is what one would write first: it also
rolls with `d20`, reads a row and commits one, as durably as Cometfall does. Both run on uvloop,
as Cometfall does.
"""

import asyncio
import os
import sys

import discord
import uvloop
from discord import app_commands

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)
raid = app_commands.Group(name="raid", description="Raid")
tree.add_command(raid)


async def floor():
    @raid.command(description="Search")
    async def search(interaction: discord.Interaction):
        embed = discord.Embed(title="You search a building", description="Nothing.")
        await interaction.response.send_message(embed=embed)

    await client.start(os.environ["DISCORD_TOKEN"])


async def plain():
    import aiosqlite  # here, so that they do not count towards the floor's memory
    import d20

    db = await aiosqlite.connect(os.environ["DATABASE_PATH"])
    await db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "CREATE TABLE IF NOT EXISTS hauls (user INTEGER PRIMARY KEY, haul INTEGER);"
    )
    transaction = asyncio.Lock()  # without it, commands would commit one another's half-done work

    @raid.command(description="Search")
    async def search(interaction: discord.Interaction):
        roll, user = d20.roll("1d6+1"), interaction.user.id
        async with transaction:
            rows = await db.execute_fetchall("SELECT haul FROM hauls WHERE user = ?", (user,))
            haul = roll.total + (rows[0][0] if rows else 0)
            await db.execute("INSERT OR REPLACE INTO hauls VALUES (?, ?)", (user, haul))
            await db.commit()
        embed = discord.Embed(title="You search a building", description=f"{roll}\nHaul {haul}")
        await interaction.response.send_message(embed=embed)

    await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    uvloop.run({"floor": floor, "plain": plain}[sys.argv[1]]())
