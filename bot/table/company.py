"""The made-up group that sits at the local table, with warbands ready to raid."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

import discord
import simcord

from bot.client import Cometfall
from rules.book import ConfirmChange, PreviewBook
from rules.book.previewing import PendingChange
from rules.book.workbook import example_pack
from rules.campaign import Adjust, Stock
from rules.core import Command
from rules.core.actor import Actor
from rules.warband import Alignment, CreateWarband
from rules.warband.hire import Hire

WELCOME = """\
**Welcome to the local table.** You are Player 1, and lead Gunther's Gang. **Viewing as** makes \
you Player 2 (The Grey Choir), Player 3 (Gutter Knives) or the GM.

Tap a command or type `/`, pick it from the list, and send it with the arrow.
- A battle: `/battle start`
- A raid: `/raid start`
- A new warband, as the GM: `/warband build`
- All the rest: `/help`

Lost? `/campaign status`. DMs appear in the terminal."""


class Sample(NamedTuple):
    name: str
    faction: str
    alignment: Alignment
    warriors: tuple[tuple[str, str, int, str], ...]  # name, type in the lists, count, equipment


SAMPLES = (
    Sample(
        "Gunther's Gang",
        "Reiklanders",
        Alignment.GOOD,
        (
            ("Gunther", "Captain", 1, "Dagger, Sword, Pistol, Light Armour"),
            ("Wendel", "Champion", 1, "Dagger, Sword, Buckler"),
            ("Little Jost", "Youngblood", 1, "Dagger, Club"),
            ("Pikes", "Warrior", 4, "Dagger, Spear"),
            ("Bows", "Marksman", 2, "Dagger, Bow"),
        ),
    ),
    Sample(
        "The Grey Choir",
        "Sisters of Sigmar",
        Alignment.GOOD,
        (
            ("Mother Adelheid", "Matriarch", 1, "Dagger, Sigmarite Warhammer, Light Armour"),
            ("Irmgard", "Sister Superior", 1, "Dagger, Steel Whip"),
            ("Sisters", "Sigmarite Sister", 3, "Dagger, Hammer, Shield"),
            ("Novices", "Novice", 3, "Dagger, Hammer, Sling"),
        ),
    ),
    Sample(
        "Gutter Knives",
        "Skaven",
        Alignment.EVIL,
        (
            ("Skrit", "Assassin Adept", 1, "Dagger, Weeping Blades, Throwing Stars"),
            ("Half-Tail", "Black Skaven", 1, "Dagger, Halberd"),
            ("Nip", "Night Runner", 1, "Dagger, Sling"),
            ("Verminkin", "Verminkin", 7, "Dagger, Club"),
        ),
    ),
)


class Company(NamedTuple):
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    gm: simcord.MemberActor

    @property
    def everyone(self) -> list[simcord.MemberActor]:
        return [*self.players, self.gm]


async def gather(env: simcord.Env, bot: Cometfall) -> Company:
    env.backend.bot_user.name = "Cometfall"
    guild = env.create_guild("The local table")
    # The preview shows one channel, so games must not move into threads.
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    channel = guild.create_text_channel("mordheim", overwrites={guild.default_role: no_threads})
    admins = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    gm = guild.add_member(env.create_user("GM"), roles=[admins])
    players = [guild.add_member(env.create_user(f"Player {n}")) for n in range(1, len(SAMPLES) + 1)]
    await env.settle()
    await gm.slash(channel, "campaign create", name="City of the Damned")
    [campaign] = await bot.store.campaigns_in(guild.id)
    numbers = count()

    async def give(member: simcord.MemberActor, command: Command) -> None:
        actor = Actor(member.id, guild.id, channel.id)
        outcome = await bot.engine.run(campaign.id, actor, command, f"sample-{next(numbers)}")
        for letter in outcome.letters:
            bot.outbox.delivered(letter)  # the channel starts clean; the log has them

    await give(gm, PreviewBook(file=example_pack()))
    reader = Actor(gm.id, guild.id, channel.id)
    [pack] = await bot.engine.read(campaign.id, reader, lambda draft: draft.all(PendingChange))
    await give(gm, ConfirmChange(pending=pack.id))
    for player, sample in zip(players, SAMPLES, strict=True):
        for command in _founding(sample):
            await give(player, command)
        await give(gm, Adjust(warband=sample.name, field=Stock.BATTLES_SINCE_RAID, amount=5))
    await gm.send(channel, _tappable(WELCOME, bot.outbox.names.commands))
    return Company(channel, players, gm)


def _tappable(markdown: str, ids: Mapping[str, int]) -> str:
    return re.sub(r"`(/[a-z ]+)`", lambda name: f"<{name[1]}:{ids[name[1]]}>", markdown)


def _founding(sample: Sample) -> Iterator[Command]:
    yield CreateWarband(
        name=sample.name, faction=sample.faction, alignment=sample.alignment, gold=200
    )
    for name, type, size, equipment in sample.warriors:  # for free, so that the gold is to spend
        yield Hire(type=type, name=name, count=size, equipment=equipment, cost=0)
