"""Takes every interaction from Discord through the engine, and answers it with cards."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Protocol

import discord
from discord import app_commands

from cogs.kit.cards import Button, Card, Tone, buttons, cards_of, plain_buttons
from cogs.kit.controls import read_control
from cogs.kit.gate import Gate
from cogs.kit.layout import Message, lay_out, messages_of
from cogs.kit.live import LiveCards
from cogs.kit.live_card import receipt
from cogs.kit.names import Names
from cogs.kit.receipts import Receipts
from cogs.kit.refused_forms import Opener, RefusedForms
from cogs.kit.reply import TOO_LARGE, Posted, Reply
from cogs.kit.text import Voice, channel, code, with_commands
from cogs.kit.whereabouts import actor_of, find_campaign
from rules.core import Command, Query, Refusal, Unconfirmed
from rules.engine import Engine, Letter, Outcome, Repeated, StoreError

log = logging.getLogger(__name__)

CLOSING_SECONDS = 5
CANCEL, REOPEN = "cancel", "reopen"
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Undelivered(NamedTuple):
    letter: Letter
    reason: str
    given_up: bool


class Outbox(Protocol):
    names: Names
    live_cards: LiveCards

    def post(self, letter: Letter, already_sent: int = 0) -> None:
        """Deliver a stored letter, or the rest of one, as ordinary messages."""

    def delivered(self, letter: Letter) -> None: ...

    async def undelivered(self, campaign: int) -> list[Undelivered]:
        """List public letters not yet posted, oldest first. A private one is itself a secret."""

    async def send_again(self, campaign: int) -> int:
        """Post those that were given up, and return how many they are."""

    async def discard(self, campaign: int) -> int: ...


class Desk:
    """Admits interactions, runs their commands and sends the answers."""

    def __init__(self, engine: Engine, outbox: Outbox, gate: Gate) -> None:
        self.engine = engine
        self.outbox = outbox
        self.routes: dict[str, Callable[[discord.Interaction, str], Awaitable[None]]] = {}
        """Buttons outside any campaign: the id `name|rest` calls `routes[name]` with the rest."""
        self.routes |= {CANCEL: self._cancel, REOPEN: self._reopen}
        self._forms = RefusedForms()
        self._receipts = Receipts()
        self._gate = gate
        self._at_work: set[asyncio.Task[Any]] = set()
        self._closed = False

    async def close(self) -> None:
        """Turn new interactions away, and give those under way time to be answered."""
        self._closed = True
        if self._at_work:
            await asyncio.wait(self._at_work, timeout=CLOSING_SECONDS)
        for task in self._at_work:
            task.cancel()
        await asyncio.gather(*self._at_work, return_exceptions=True)

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Start the clock on an interaction, unless it is a repeat or part of a flood."""
        if self._gate.is_repeat(interaction.id):
            return False
        Reply.to(interaction)
        self.outbox.names.note(interaction.user)
        try:
            if self._closed:
                raise Refusal("The bot is restarting, and did not do that. Try again in a minute.")
            if task := asyncio.current_task():
                self._at_work.add(task)
                task.add_done_callback(partial(self._let_go, interaction))
            await self._gate.pace(interaction.user.id)
        except Refusal as refusal:
            await self.fail(interaction, refusal)
            return False
        return True

    async def run(
        self,
        interaction: discord.Interaction,
        command: Command,
        player: discord.abc.Snowflake | None = None,
        campaign: str | int | None = None,
    ) -> None:
        """Give a command as the sender, or a GM for `player`, and answer with its cards."""
        if not isinstance(campaign, int):
            campaign = await find_campaign(self.engine.store, interaction, campaign)
        interaction.extras["campaign"] = campaign
        if isinstance(command, Query):
            interaction.extras["opener"] = Opener(command, player, campaign)
        actor = actor_of(interaction, player)
        outcome = await self.engine.run(campaign, actor, command, str(interaction.id))
        if (form := _sent_form(interaction)) and not outcome.refusal:
            self._forms.forget(interaction.user.id, form)
        await self._answer(interaction, outcome)

    async def found(self, interaction: discord.Interaction, command: Command) -> None:
        outcome = await self.engine.found(actor_of(interaction), command, str(interaction.id))
        await self._answer(interaction, outcome)

    async def show(
        self,
        interaction: discord.Interaction,
        *cards: Card,
        public: bool = False,
        voice: Voice | None = None,
    ) -> None:
        """Answer with cards that come from no action."""
        campaign = interaction.extras.get("campaign", 0)
        voice = replace(voice or Voice({}), commands=self.outbox.names.commands)
        messages = await lay_out(cards, voice, campaign)
        await self._send(interaction, messages, public and Reply.to(interaction).can_be_public)

    async def press(self, interaction: discord.Interaction) -> None:
        """Answer a button, a menu or a form."""
        if interaction.type not in _CONTROLS or not await self.admit(interaction):
            return
        data: Mapping[str, Any] = interaction.data or {}
        name, _, rest = data["custom_id"].partition("|")
        try:
            if name in self.routes:
                await self.routes[name](interaction, rest)
            else:
                campaign, command = read_control(data)
                await self.run(interaction, command, campaign=campaign)
        except Exception as error:
            await self.fail(interaction, error)
        if not interaction.extras.get("secret"):  # an edit would show that something was done
            await self.outbox.live_cards.reset_menu(Reply.to(interaction))
        await self._receipts.tidy_after(interaction)

    async def fail(self, interaction: discord.Interaction, error: Exception) -> None:
        """Tell the sender of an error. No other place turns errors into answers."""
        if isinstance(error, app_commands.CommandInvokeError):
            error = error.original
        if isinstance(error, Repeated):
            Reply.to(interaction).close()
            return
        card, form = _error_card(error), _sent_form(interaction)
        if form and (name := self._forms.keep(interaction.user.id, form)):
            back = Button("Back to the form", f"{REOPEN}|{name}", primary=not card.controls)
            card = replace(card, controls=[*card.controls, back])
        await self.show(interaction, card)

    async def _reopen(self, interaction: discord.Interaction, name: str) -> None:
        await self.run(interaction, *self._forms.opener(interaction.user.id, name))

    async def _cancel(self, interaction: discord.Interaction, _: str) -> None:
        await self.show(interaction, Card("", "Cancelled.", in_place=True))

    def _let_go(self, interaction: discord.Interaction, task: asyncio.Task[Any]) -> None:
        self._at_work.discard(task)
        # It and its reply hold each other, and would lie about until the collector came.
        interaction.extras.clear()

    async def _answer(self, interaction: discord.Interaction, outcome: Outcome) -> None:
        reply = Reply.to(interaction)
        sent = {letter.id: 0 for letter in outcome.letters}
        if outcome.entry and not (outcome.entry.number or reply.is_from_private_card):
            interaction.extras["secret"] = True
        try:
            if outcome.refusal:
                await self.fail(interaction, outcome.refusal)
            if outcome.handouts:
                cards = cards_of(outcome.handouts)
                voice = await self._voice(outcome, cards)
                await self._send(interaction, await lay_out(cards, voice, outcome.campaign_id))
            for letter in sorted(outcome.letters, key=partial(_precedence, reply)):
                if letter.is_reply and await self._reply_with(letter, interaction, outcome, sent):
                    del sent[letter.id]
        finally:
            for letter in outcome.letters if outcome.entry else ():
                if letter.id in sent:
                    self.outbox.post(letter, sent[letter.id])
                else:
                    self.outbox.delivered(letter)
        if not reply.answered:
            await self._say_done(interaction, outcome)
        if reply.card and reply.is_from_private_card and _only_moves_a_game(outcome):
            reply.used_up = reply.card.id

    async def _say_done(self, interaction: discord.Interaction, outcome: Outcome) -> None:
        """Answer an action whose cards have all gone elsewhere."""
        reply = Reply.to(interaction)
        letter = next((each for each in outcome.letters if each.live and each.is_reply), None)
        edited = self.outbox.live_cards.edited_by(letter) if letter else None
        can_be_silent = reply.card and not reply.is_from_private_card and reply.can_be_public
        if letter and can_be_silent and (not edited or reply.is_from(edited)):
            await reply.acknowledge()
            return
        places = [channel(each.channel) for each in outcome.letters if each.channel]
        where = f"It is announced in {places[0]}." if places else ""
        card = Card("Done", where, heading=outcome.campaign.name)
        if letter and edited:
            card = receipt(letter, edited.channel, edited.message)
        elif places[:1] == [channel(interaction.channel_id or 0)]:
            card = Card("", "Done.")  # the card itself follows just below
        await self.show(interaction, card, voice=await self._voice(outcome, [card]))
        reply.is_receipt = True

    async def _voice(self, outcome: Outcome, cards: Sequence[Card]) -> Voice:
        voice = Voice(outcome.people, outcome.campaign.house_rules.campaign.currency)
        return await self.outbox.names.added_to(voice, outcome.campaign.server, cards)

    async def _reply_with(
        self,
        letter: Letter,
        interaction: discord.Interaction,
        outcome: Outcome,
        sent: dict[str, int],
    ) -> bool:
        reply = Reply.to(interaction)
        render = partial(messages_of, people=outcome.people, names=self.outbox.names)

        async def post(messages: Sequence[Message]) -> Posted | None:
            if not reply.can_be_public:  # drawing a picture may have taken until a deferral
                return None
            if messages[0].files and messages[0].notifies and not reply.card:
                return None  # a command's deferred answer is an edit, which notifies nobody
            sent[letter.id] = await self._send(interaction, messages, public=True)
            return reply.posted if sent[letter.id] == len(messages) else None

        if not (letter.is_public and outcome.entry):
            messages = await render(letter)
            public = letter.is_public and reply.can_be_public
            sent[letter.id] = await self._send(interaction, messages, public)
            return sent[letter.id] == len(messages)
        if not (reply.can_be_public or (letter.live and letter.live.edits)):
            return False
        return await self.outbox.live_cards.show(letter, render, post, reply)

    async def _send(
        self, interaction: discord.Interaction, messages: Sequence[Message], public: bool = False
    ) -> int:
        for message in messages:
            if message.modal:
                opener = interaction.extras.get("opener")
                self._forms.open(interaction.user.id, message.modal, opener)
        return await Reply.to(interaction).send(messages, public=public)


def _precedence(reply: Reply, letter: Letter) -> int:
    """Put private letters first: anyone can open the options of a command answered in public.

    A press on a public card has no options, and its quickest answer is that card's edit.
    """
    if letter.live and letter.live.edits and not reply.is_from_private_card:
        return 0
    return 2 if letter.is_public else 1


def _only_moves_a_game(outcome: Outcome) -> bool:
    """Return whether an action's whole answer is on a game's card, with no menu to go on in."""
    replies = [letter for letter in outcome.letters if letter.is_reply]
    return any(each.live for each in replies) and all(each.is_public for each in replies)


def _sent_form(interaction: discord.Interaction) -> Mapping[str, Any] | None:
    return interaction.data if interaction.type is discord.InteractionType.modal_submit else None


def _error_card(error: Exception) -> Card:
    if isinstance(error, Unconfirmed):
        go_ahead, *instead = error.offers
        controls = [
            Button(go_ahead.label, go_ahead.command, danger=True),
            *plain_buttons(instead),
            Button("Cancel", CANCEL),
        ]
        return Card("Are you sure?", with_commands(error.message), controls=controls, tone=Tone.BAD)
    if isinstance(error, Refusal):
        return Card("", with_commands(error.message), controls=buttons(error.offers), tone=Tone.BAD)
    if isinstance(error, app_commands.TransformerError):
        return Card("", f"“{error.value}” is not one of that option's choices.", tone=Tone.BAD)
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        text = "That command has changed since your app loaded it. Restart Discord and try again."
        return Card("", text, tone=Tone.BAD)
    if isinstance(error, discord.HTTPException) and error.code == TOO_LARGE:
        text = "Discord refused the answer's file as too large here. Tell the bot's host."
        return Card("", text, tone=Tone.BAD)
    if isinstance(error, StoreError):
        log.error("The database failed: %s", error)
        text = f"{error} Nothing was changed. Try again, and tell the bot's host if it goes on."
        return Card("That could not be saved", text, tone=Tone.BAD)
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return Card(
        "Something went wrong",
        f"Give the bot's host this reference: {code(reference)}",
        [f"{code('/campaign log')} shows whether your command was carried out."],
        tone=Tone.BAD,
    )
