"""The options of slash commands, and their autocomplete."""

from collections.abc import Callable, Coroutine, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from discord import Interaction, app_commands

from cogs.kit.controls import CHOICES
from cogs.kit.text import size
from cogs.kit.whereabouts import actor_of, campaigns_for, find_campaign
from rules.core import Refusal, folded
from rules.core.names import near_misses
from rules.engine import Engine, StoreError
from rules.warband import warband_names

Suggestions = list[app_commands.Choice[str]]
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, Suggestions]]


@dataclass(frozen=True)
class Option:
    """An option that needs more than a description.

    `suggest(draft, *given)` is a plain function of the rules that lists names for autocomplete.
    It gets the values of the other options named in `given`, with "" for one not yet filled in.
    """

    description: str
    suggest: Callable[..., Iterable[str]] | None = None
    given: tuple[str, ...] = ()
    _: KW_ONLY
    field: str = ""  # the field that it fills, if named otherwise; several can fill one list
    person: bool = False  # it picks a member, and the field gets their Discord id
    is_list: bool = False  # separated by commas, of which the last entry is completed
    required: bool = False  # although the field has a default
    # Instead of `suggest`, for suggestions that need no campaign.
    complete: Callable[[Engine, Interaction, str], Coroutine[Any, Any, Suggestions]] | None = None


def as_option(option: str | Option) -> Option:
    return Option(option) if isinstance(option, str) else option


def required(option: str | Option) -> Option:
    """Require an option whose field has a default only so that a menu or form can fill it."""
    return replace(as_option(option), required=True)


USUAL = {
    "dice": Option(
        "Real dice in the order of rolling, such as 4 2 6; the bot rolls any that are missing"
    ),
    "player": Option("GM only: act for this player"),
    "campaign": Option("Which campaign, if you are in more than one"),
    "warband": Option("Which warband", warband_names),
}


def autocomplete(engine: Engine, name: str, option: Option) -> Autocomplete | None:
    """Return discord.py's autocomplete callback for an option, if it has suggestions."""

    async def campaigns(interaction: Interaction, typed: str) -> Suggestions:
        return _matching(typed, await campaigns_for(engine.store, interaction))

    if complete := option.complete:

        async def completed(interaction: Interaction, typed: str) -> Suggestions:
            return await complete(engine, interaction, typed)

        return completed
    if not (suggest := option.suggest):
        return campaigns if name == "campaign" else None

    async def suggested(interaction: Interaction, typed: str) -> Suggestions:
        filled = interaction.namespace
        given = [getattr(filled, other) or "" for other in option.given]
        try:
            campaign = await find_campaign(engine.store, interaction, filled.campaign)
            actor = actor_of(interaction, filled.player)
            names = await engine.read(campaign, actor, lambda draft: list(suggest(draft, *given)))
        except (Refusal, StoreError):
            return []
        if not option.is_list:
            return _matching(typed, names)
        start, comma, last = typed.rpartition(",")
        return _matching(last, names, before=f"{start}{comma} ".lstrip())

    return suggested


def _matching(typed: str, names: Iterable[str], before: str = "") -> Suggestions:
    wanted = folded(typed)
    names = [name for name in dict.fromkeys(names) if size(before + name) <= 100]
    found = [name for name in names if wanted in folded(name)]
    found.sort(key=lambda name: not folded(name).startswith(wanted))
    found = found or near_misses(typed, names)
    return [
        app_commands.Choice(name=before + name, value=before + name) for name in found[:CHOICES]
    ]
