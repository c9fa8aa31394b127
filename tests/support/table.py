"""The real bot on SimCord, with a GM, three players and a campaign."""

from contextlib import asynccontextmanager
from datetime import timedelta
from itertools import count

import discord
import simcord

from bot.client import Cometfall
from cogs.kit.gate import Gate
from rules.campaign import SetRule
from rules.core.actor import CLOCK, Actor
from rules.core.needs import LogEntries
from rules.warband import purse_of, warband_named
from tests.support.arrange import Arrange, founding
from tests.support.blank import blank_unless_there
from tests.support.fate import LoadedFate
from tests.support.game import every
from tests.support.limits import check_message


def text(message):
    """All that a message, or the answer to an interaction, says."""
    if hasattr(message, "followups"):
        return "\n".join(map(text, [message.response, *message.followups]))
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [item for row in rows for item in row["components"]]


def labels(message):
    return [item["label"] for item in controls(message) if item["type"] == 2]


def menu(message, placeholder):
    [found] = [item for item in controls(message) if placeholder in item.get("placeholder", "")]
    return found


def _offers(message, words):
    prompts = [item.get("placeholder", "") for item in controls(message)]
    return words in labels(message) or any(words in prompt for prompt in prompts)


async def pick(member, message, placeholder, *choices):
    """Choose, by their labels, in the menu whose placeholder holds these words."""
    found = menu(message, placeholder)
    values = {option["label"]: option["value"] for option in found["options"]}
    return await member.select(message, [values[c] for c in choices], custom_id=found["custom_id"])


class Table:
    def __init__(self, path, seed=0):
        self.path = blank_unless_there(path)
        self.fate = LoadedFate(seed)
        self.bot = self._new_bot()
        self._actions = count(1)

    def _new_bot(self):
        return Cometfall(self.path, fate=self.fate, gate=Gate(burst=1_000_000))

    def seat(self, env):
        self.env = env
        self.guild = env.create_guild("The Club")
        self.channel = self.guild.create_text_channel("mordheim")
        admins = self.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.guild.add_member(env.create_user("gm"), roles=[admins])
        self.anna, self.boris, self.clara = map(self.join, ("anna", "boris", "clara"))

    def join(self, name):
        return self.guild.add_member(self.env.create_user(name))

    async def slash(self, member, command, /, **options):
        return await member.slash(self.channel, command, **options)

    async def pass_time(self, **span):
        await self.env.advance_time(timedelta(**span).total_seconds())

    async def create_campaign(self, name="Cometfall"):
        await self.slash(self.gm, "campaign create", name=name)
        self.id = (await self.bot.store.campaigns_in(self.guild.id))[-1].id

    async def restart(self, down_for=0):
        await self.env.settle()
        await self.bot.close_books()
        self.env.backend.advance_clock(down_for)
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)

    def last(self, viewer=None):
        """The newest message in the channel that `viewer` can see; by default, a public one."""
        history = self.channel.history(viewer=viewer) if viewer else self.public()
        return [each for each in history if each.type is not discord.MessageType.thread_created][-1]

    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    def card(self, label, viewer=None, channel=None):
        """The newest message that has this button, or a menu with these words in its prompt."""
        history = (channel or self.channel).history(viewer=viewer)
        found = [
            message
            for message in history
            if (viewer or not message.flags.ephemeral) and _offers(message, label)
        ]
        assert found, f"no card offers {label!r}"
        return found[-1]

    async def press(self, member, label, channel=None):
        """Press a button wherever it is: on a new card or an edited one, public or private."""
        return await member.click(self.card(label, member, channel), label=label)

    async def choose(self, member, placeholder, *choices, channel=None):
        return await pick(member, self.card(placeholder, member, channel), placeholder, *choices)

    def everything_public(self):
        """For comparing before and after: an edit shows in it, as a new message does."""
        return [(text(message), controls(message)) for message in self.public()]

    async def events(self, kind):
        """Every stored event of that kind, oldest first, whoever was told of it."""
        log = await self.read(lambda draft: draft.fetch(LogEntries()))
        return [event for entry in reversed(log) for event in every(entry, kind)]

    async def event(self, kind):
        return (await self.events(kind))[-1]

    async def refused(self, interaction):
        """The words of a refusal, which must be private and leave the state as it was."""
        sql = "SELECT * FROM documents ORDER BY campaign, tag, id"
        before = await self.bot.database.rows(sql)
        answer = await interaction
        assert answer.response.ephemeral and await self.bot.database.rows(sql) == before
        return text(answer)

    def dms(self, member):
        return member.user.dm_channel.history()

    # Setting a situation up through the engine is quicker, and says nothing in the channel.

    async def do(self, member, command):
        actor = Actor(member.id, self.guild.id, self.channel.id, manages_server=member is self.gm)
        with self.env.time_context():
            outcome = await self.bot.engine.run(self.id, actor, command, f"t{next(self._actions)}")
        for letter in outcome.letters:
            self.bot.outbox.delivered(letter)
        return outcome

    async def arrange(self, change):
        return await self.do(self.gm, Arrange(change=change))

    async def rule(self, name, value):
        await self.do(self.gm, SetRule(name=name, value=str(value)))

    async def found(self, member, name, **details):
        for command in founding(name, **details):
            await self.do(member, command)
        return await self.warband(name)

    async def read(self, look):
        return await self.bot.engine.read(self.id, CLOCK, look)

    async def warband(self, name):
        return await self.read(lambda draft: warband_named(draft, name))

    async def purse(self, name):
        return await self.read(lambda draft: purse_of(draft, warband_named(draft, name)))


class Thumb:
    """Counts a player's taps. A menu takes two: one to open it, and one to pick."""

    def __init__(self, table, member):
        self.table, self.member, self.taps = table, member, 0

    async def press(self, label, *dice):
        self.taps += 1
        self.table.fate.load(*dice)
        return await self.table.press(self.member, label)

    async def choose(self, prompt, choice, *dice):
        self.taps += 2
        self.table.fate.load(*dice)
        return await self.table.choose(self.member, prompt, choice)

    async def fill(self, label, **picks):
        form = await self.press(label)
        self.taps += 2 * len(picks) + 1
        answers = {f"picked.{index}": values for index, values in enumerate(picks.values())}
        return await self.member.submit_modal(form, answers)


@asynccontextmanager
async def open_table(path, seed=0):
    """A table without a campaign. Every message that the bot sends on it must fit Discord."""
    table = Table(path, seed)
    env = simcord.Env(table.bot, shard_count=1)
    try:
        await env.start()
        await table.bot.database.rows("PRAGMA synchronous = OFF")
        table.seat(env)
        await env.settle()
        yield table
    finally:
        await table.bot.close_books()
        await env.shutdown()
    env.raise_errors()
    for request in env.http_requests:
        if isinstance(request.json, dict):
            check_message(request.json.get("data") or request.json)
