"""A campaign on the real engine and store, without Discord, driven by plain calls."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import chain, count

import pytest

from bot.database import Database
from bot.store import SqliteStore
from cogs.kit import cards_of
from cogs.kit.layout import lay_out
from cogs.kit.text import Voice
from rules.campaign import CreateCampaign, SetRule
from rules.core import Refusal
from rules.core.actor import CLOCK, Actor
from rules.core.alarm import Alarm, Ring
from rules.engine import Engine
from rules.families import FAMILIES
from rules.warband import purse_of, warband_named
from tests.support.arrange import Arrange, founding
from tests.support.blank import blank_unless_there
from tests.support.fate import LoadedFate
from tests.support.limits import check_message
from tests.support.phone import check_heights

SERVER, CHANNEL = 1, 10
_FITTING = set()  # letters already laid out: most tests begin with the same ones


def person(user):
    return Actor(user, server=SERVER, channel=CHANNEL)


GM = replace(person(100), manages_server=True)
ANNA, BORIS, CLARA = person(101), person(102), person(103)


def gm_for(actor):
    return replace(GM, for_user=actor.user)


def one(outcome, kind):
    """The outcome's only event of that kind."""
    [event] = every(outcome, kind)
    return event


def every(outcome, kind):
    return [told.event for told in outcome.told if isinstance(told.event, kind)]


async def _without_pictures(cards, people):
    """The cards' messages. Pictures are slow to draw, and have tests of their own."""
    cards = [replace(card, attachments=()) for card in cards]
    return await lay_out(cards, Voice(people), campaign=999_999)


class Game:
    def __init__(self, path, seed=0):
        self.path = blank_unless_there(path)
        self.fate = LoadedFate(seed)
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self._loop = asyncio.new_event_loop()
        self._actions = count(1)
        self._open()
        create = CreateCampaign(name="Cometfall", channel=CHANNEL)
        self.id = self.wait(self.engine.found(GM, create, self.next_action())).campaign_id

    def _open(self):
        self.store = SqliteStore(Database(self.path))
        self.wait(self.store.open())
        self.wait(self.store.database.rows("PRAGMA synchronous = OFF"))
        self.engine = Engine(self.store, FAMILIES, lambda: self.now, self.fate)

    def wait(self, work):
        return self._loop.run_until_complete(work)

    def next_action(self):
        return str(next(self._actions))

    def restart(self):
        self.wait(self.store.database.close())
        self._open()

    def close(self):
        self.wait(self.store.database.close())
        self._loop.close()

    def do(self, actor, command):
        """Run a command. Its cards are laid out too, so each must exist and fit."""
        outcome = self.wait(self.engine.run(self.id, actor, command, self.next_action()))
        self.wait(self._check_cards(outcome))
        if outcome.refusal:
            raise outcome.refusal
        return outcome

    async def _check_cards(self, outcome):
        for letter in outcome.letters:
            content = hash((letter.model_dump_json(include={"events"}), *outcome.people.items()))
            if content in _FITTING:
                continue
            cards = [cards_of([event]) for event in letter.events]
            for message in await _without_pictures(chain(*cards), outcome.people):
                arguments = message.to_send()
                view = arguments.get("view")
                embeds = [embed.to_dict() for embed in message.embeds]
                check_message(
                    {"embeds": embeds, "components": view.to_components() if view else []}
                )
                if message.modal:
                    check_message(message.modal.to_dict())
            await check_heights(letter, cards, outcome.people)
            _FITTING.add(content)

    def refused(self, actor, command):
        """The words with which a command is refused. It must leave the state as it was."""
        before = self.documents()
        with pytest.raises(Refusal) as refusal:
            self.do(actor, command)
        assert self.documents() == before
        return refusal.value.message

    def shown(self, actor, command):
        """Run a command, and return all that its cards say. For the tests of wording."""
        return self.words(self.do(actor, command))

    def words(self, outcome):
        """What an outcome's cards say, in Discord's markdown."""
        return "\n".join(
            part
            for letter in outcome.letters
            for message in self.wait(_without_pictures(cards_of(letter.events), outcome.people))
            for embed in message.embeds
            for part in (embed.author.name, embed.title, embed.description)
            if part
        )

    def read(self, look, actor=CLOCK):
        return self.wait(self.engine.read(self.id, actor, look))

    def arrange(self, change, actor=GM):
        return self.do(actor, Arrange(change=change))

    def pass_time(self, **span):
        """Move the clock on and ring the alarms that fall due. Returns their outcomes."""
        end, outcomes = self.now + timedelta(**span), []
        while due := [each for each in self.read(lambda draft: draft.all(Alarm)) if each.at <= end]:
            alarm = min(due, key=lambda each: each.at)
            self.now = max(self.now, alarm.at)
            try:
                outcomes.append(self.do(CLOCK, Ring(alarm=alarm.id)))
            except Refusal:
                self.do(CLOCK, Ring(alarm=alarm.id, silent=True))
        self.now = end
        return outcomes

    def rule(self, name, value):
        self.do(GM, SetRule(name=name, value=str(value)))

    def found(self, actor, name, **details):
        for command in founding(name, **details):
            self.do(actor, command)
        return self.warband(name)

    def warband(self, name):
        return self.read(lambda draft: warband_named(draft, name))

    def purse(self, name):
        return self.read(lambda draft: purse_of(draft, warband_named(draft, name)))

    def documents(self):
        """Everything stored, for comparing before and after."""
        sql = "SELECT tag, id, body FROM documents WHERE campaign = ? ORDER BY tag, id"
        return self.wait(self.store.database.rows(sql, self.id))
