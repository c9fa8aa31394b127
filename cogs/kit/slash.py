"""Declaring slash commands. Several cogs can add theirs to one root, such as `/gm`."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from inspect import Parameter, Signature, signature
from typing import Any, Protocol, TypeVar, cast

from discord import Interaction, Member, User, app_commands
from discord.ext import commands

from cogs.kit.desk import Desk
from cogs.kit.fields import Fields, parameter
from cogs.kit.options import USUAL, Option, as_option, autocomplete
from rules.core import Command, Rolling

Method = Callable[..., Awaitable[None]]
M = TypeVar("M", bound=Method)


@dataclass(frozen=True)
class Slash:
    """A declared slash command. As an attribute of a `Cog`, it is added when the cog loads."""

    root: "Root"
    name: str | None  # None for the attribute's name, "" for the root itself
    description: str
    options: Mapping[str, Option]
    parameters: list[Parameter]
    method: Method  # called with the cog, the interaction and the options by name

    def __post_init__(self) -> None:
        named = {*self.options, *(name for each in self.options.values() for name in each.given)}
        if unknown := named - {each.name for each in self.parameters}:
            raise TypeError(f"“{self.description}” has no option {min(unknown)}")


@dataclass(frozen=True)
class Root:
    """A top-level command. Discord lets only a whole root work in DMs."""

    name: str
    description: str
    dm: bool = False
    _: KW_ONLY
    player: bool = True  # whether a GM can give its commands for a player
    common: Mapping[str, Option] = field(default_factory=dict)  # for each model with that field

    def runs(
        self,
        command: type[Command] | partial[Any],
        description: str,
        /,
        *,
        if_blank: type[Command] | None = None,
        **declared: str | Option | bool,
    ) -> Slash:
        """Derive a subcommand from a command model. It is named after its attribute in the cog.

        Each keyword offers a field as an option, and describes it. After those come `dice` if the
        command rolls, the root's `common` options, `campaign` if it works in DMs, and `player`.
        False leaves one of these out, and True puts it, or the usual `warband`, in that place.
        `partial` fixes a field. `if_blank` is run instead when no declared option is filled in.
        """
        fields, usual = Fields(command), {**USUAL, **self.common}
        implied = {
            "dice": issubclass(fields.model, Rolling),
            **{name: name in fields.open for name in self.common},
            "campaign": self.dm,
            "player": self.player,
        }
        if unknown := [name for name in declared.keys() - usual if type(declared[name]) is bool]:
            raise TypeError(f"{min(unknown)} is not a usual option, so it needs a description")
        wanted = declared | {name: on for name, on in implied.items() if name not in declared}
        options = {
            name: usual[name] if option is True else as_option(option)
            for name, option in wanted.items()
            if option is not False
        }
        # These two say who acts and where, so they go to the desk and not into the command.
        context = {"campaign": str, "player": User if self.dm else Member}
        own = {name: option for name, option in options.items() if name not in context}
        parameters = fields.parameters(own)
        parameters += [parameter(name, kind) for name, kind in context.items() if name in options]
        blank = Fields(if_blank) if if_blank else None
        kept = {name: option for name, option in own.items() if name not in declared}
        if blank:
            blank.parameters(kept)

        def run(cog: Cog, interaction: Interaction, /, **values: Any) -> Awaitable[None]:
            if blank and all(values[name] in (None, "") for name in own.keys() - kept):
                built = blank.build(kept, values)
            else:
                built = fields.build(own, values)
            return cog.run(interaction, built, values.get("player"), values.get("campaign"))

        return Slash(self, None, description, options, parameters, run)

    def command(self, name: str, description: str, /, **declared: str | Option) -> Callable[[M], M]:
        """Declare a method as a subcommand, for one that does more than run a command model.

        Its parameters are the options. Those in `USUAL` describe themselves.
        """

        def declare(method: M) -> M:
            _cog, _interaction, *parameters = signature(method).parameters.values()
            options = {each.name: USUAL[each.name] for each in parameters if each.name in USUAL}
            options |= {name: as_option(option) for name, option in declared.items()}
            vars(method)["slash"] = Slash(self, name, description, options, parameters, method)
            return method

        return declare

    def alone(self, **declared: str | Option) -> Callable[[M], M]:
        """Declare a method as a root that has no subcommands."""
        return self.command("", self.description, **declared)


CAMPAIGN = Root("campaign", "The campaign: where it stands, its rules and its log", player=False)
GM = Root("gm", "For game masters", player=False)
WARBAND = Root("warband", "Your roster and treasury")
ORDERS = Root("orders", "Your sealed orders for this chapter", dm=True)


class _Host(Protocol):
    desk: Desk


class Cog(commands.Cog):
    """Adds the slash commands declared in its body to the bot, in that order."""

    def __init__(self, bot: commands.Bot) -> None:
        self.bot = bot
        self.desk = cast(_Host, bot).desk
        self.run = self.desk.run

    async def cog_load(self) -> None:
        for attribute, value in vars(type(self)).items():
            slash = getattr(value, "slash", value)  # a method carries its declaration
            if isinstance(slash, Slash):
                self._add(attribute.removesuffix("_") if slash.name is None else slash.name, slash)

    def _add(self, name: str, slash: Slash) -> None:
        root, tree = slash.root, self.bot.tree
        command = self._command(name or root.name, slash)
        contexts = app_commands.AppCommandContext(guild=True, dm_channel=root.dm)
        if not name:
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

    def _command(self, name: str, slash: Slash) -> app_commands.Command[Any, ..., None]:
        async def answer(interaction: Interaction, /, **values: Any) -> None:
            try:
                await slash.method(self, interaction, **values)
            except Exception as error:
                await self.desk.fail(interaction, error)

        # discord.py reads a command's options from its callback's signature.
        first = Parameter("interaction", Parameter.POSITIONAL_ONLY)
        vars(answer)["__signature__"] = Signature([first, *slash.parameters])
        command: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=name, description=slash.description, callback=answer
        )
        descriptions = {name: option.description for name, option in slash.options.items()}
        app_commands.describe(**descriptions)(command)
        for option_name, option in slash.options.items():
            if callback := autocomplete(self.desk.engine, option_name, option):
                command.autocomplete(option_name)(callback)
        return command
