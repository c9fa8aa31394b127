"""Declaring slash commands. Several cogs can add theirs to one root, such as `/gm`."""

import inspect
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Protocol, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.controls import CHOICES
from cogs.kit.desk import Desk
from cogs.kit.text import size
from cogs.kit.whereabouts import actor_of, campaigns_for, find_campaign
from rules.core import Refusal, folded
from rules.core.names import near_misses
from rules.engine import StoreError
from rules.warband import warband_names

F = TypeVar("F", bound=Callable[..., Coroutine[Any, Any, None]])
Suggestions = list[app_commands.Choice[str]]


@dataclass(frozen=True)
class Option:
    """An option with autocomplete. `suggest(draft, *given)` is a plain function of the rules."""

    description: str
    suggest: Callable[..., Iterable[str]]
    given: tuple[str, ...] = ()  # other options whose values it needs


USUAL: dict[str, str | Option] = {
    "dice": "Real dice in the order of rolling, such as 4 2 6; the bot rolls any that are missing",
    "player": "GM only: act for this player",
    "campaign": "Which campaign, if you are in more than one",
    "warband": Option("Which warband", warband_names),
}


@dataclass(frozen=True)
class Root:
    """A top-level command. Discord lets only a whole root work in DMs."""

    name: str
    description: str
    dm: bool = False

    def command(self, name: str, description: str, /, **options: str | Option) -> Callable[[F], F]:
        """Declare a subcommand. `dice`, `player`, `campaign` and `warband` describe themselves."""

        def declare(method: F) -> F:
            @wraps(method)
            async def answer(cog: "Cog", interaction: discord.Interaction, **given: Any) -> None:
                try:
                    await method(cog, interaction, **given)
                except Exception as error:
                    await cog.desk.fail(interaction, error)

            answer.__dict__["slash"] = _Declared(self, name, description, options)
            return cast(F, answer)

        return declare

    def alone(self, **options: str | Option) -> Callable[[F], F]:
        """Declare a root that has no subcommands."""
        return self.command("", self.description, **options)


CAMPAIGN = Root("campaign", "The campaign: where it stands, its rules and its log")
GM = Root("gm", "For game masters")
WARBAND = Root("warband", "Your roster and treasury")
ORDERS = Root("orders", "Your sealed orders for this chapter", dm=True)


@dataclass(frozen=True)
class _Declared:
    root: Root
    name: str
    description: str
    options: dict[str, str | Option]


class _Host(Protocol):
    desk: Desk


class Cog(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self.bot = bot
        self.desk = cast(_Host, bot).desk
        self.run = self.desk.run

    async def cog_load(self) -> None:
        for name, method in vars(type(self)).items():
            if declared := getattr(method, "slash", None):
                self._add(declared, getattr(self, name))

    def _add(self, declared: _Declared, method: Any) -> None:
        root, tree = declared.root, self.bot.tree
        usual = {
            name: USUAL[name] for name in inspect.signature(method).parameters if name in USUAL
        }
        options = usual | declared.options
        command: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=declared.name or root.name, description=declared.description, callback=method
        )
        descriptions = {
            name: option if isinstance(option, str) else option.description
            for name, option in options.items()
        }
        app_commands.describe(**descriptions)(command)
        for name, option in options.items():
            if isinstance(option, Option):
                command.autocomplete(name)(self._suggester(option))
            elif name == "campaign":
                command.autocomplete(name)(self._suggest_campaigns)
        contexts = app_commands.AppCommandContext(guild=True, dm_channel=root.dm)
        if not declared.name:
            command.allowed_contexts = contexts
            tree.add_command(command)
            return
        group = tree.get_command(root.name)
        if not isinstance(group, app_commands.Group):
            group = app_commands.Group(
                name=root.name, description=root.description, allowed_contexts=contexts
            )
            tree.add_command(group)
        group.add_command(command)

    def _suggester(self, option: Option) -> Any:
        async def suggest(interaction: discord.Interaction, typed: str) -> Suggestions:
            engine, filled = self.desk.engine, interaction.namespace
            given = [getattr(filled, name) or "" for name in option.given]
            try:
                campaign = await find_campaign(engine.store, interaction, filled.campaign)
                actor = actor_of(interaction, filled.player)
                names = await engine.read(
                    campaign, actor, lambda draft: list(option.suggest(draft, *given))
                )
            except (Refusal, StoreError):
                return []
            return _matching(typed, names)

        return suggest

    async def _suggest_campaigns(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        return _matching(typed, list(await campaigns_for(self.desk.engine.store, interaction)))


def _matching(typed: str, names: list[str]) -> Suggestions:
    wanted = folded(typed)
    names = [name for name in dict.fromkeys(names) if size(name) <= 100]
    found = [name for name in names if wanted in folded(name)]
    found.sort(key=lambda name: not folded(name).startswith(wanted))
    found = found or near_misses(typed, names)
    return [app_commands.Choice(name=name, value=name) for name in found[:CHOICES]]
