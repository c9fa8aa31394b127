"""`/lookup`: the lists' numbers, anywhere and with or without a campaign."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from discord import Interaction, app_commands
from discord.ext.commands import Bot

from cogs.kit import Cog, Option, Root
from cogs.kit.options import Suggestions
from cogs.kit.text import Voice
from cogs.kit.whereabouts import actor_of, find_campaign
from cogs.lookup.cards import ROUTE, answer
from rules.catalogue import Lists, WarbandList, lists_of, published_lists
from rules.catalogue.looking_up import KINDS
from rules.core import Draft, Refusal, checked_text
from rules.engine import Engine, StoreError
from rules.warband import warband_of
from rules.warband.listed import list_of

LOOKUP = Root("lookup", "Look up a warband, warrior, hired sword, item, skill or spell", dm=True)
_KIND = " · "  # between a suggestion's name and its kind


class Reader(NamedTuple):
    """The lists as they hold for whoever asks."""

    lists: Lists
    faction: WarbandList | None = None
    currency: str = "gc"


def _in_campaign(draft: Draft) -> Reader:
    warband = warband_of(draft, draft.player)
    faction = list_of(draft, warband) if warband else None
    return Reader(lists_of(draft), faction, draft.charter.house_rules.campaign.currency)


async def _campaign_meant(engine: Engine, interaction: Interaction) -> int | None:
    try:
        return await find_campaign(engine.store, interaction, interaction.namespace.campaign)
    except Refusal:
        if interaction.namespace.campaign:
            raise
        return None


async def _reader(engine: Engine, interaction: Interaction, campaign: int | None) -> Reader:
    if campaign is None:
        return Reader(published_lists())
    return await engine.read(campaign, actor_of(interaction), _in_campaign)


def suggestions(lists: Lists, faction: WarbandList | None, typed: str) -> Suggestions:
    found = lists.search(typed.partition(_KIND)[0], *KINDS, warband=faction)
    named = ((lists.names([each], faction)[0], each.what) for each in found)
    return [
        app_commands.Choice(name=f"{name}{_KIND}{what}"[:100], value=name[:100])
        for name, what in named
    ]


async def _complete(engine: Engine, interaction: Interaction, typed: str) -> Suggestions:
    try:
        campaign = await _campaign_meant(engine, interaction)
        lists, faction, _ = await _reader(engine, interaction, campaign)
    except (Refusal, StoreError):
        return []
    return suggestions(lists, faction, typed)


class LookupCog(Cog):
    async def cog_load(self) -> None:
        await super().cog_load()
        self.desk.routes[ROUTE] = self._picked

    @LOOKUP.alone(name=Option("What to look up", complete=_complete), public="Show the channel")
    async def lookup(
        self, interaction: Interaction, name: str, public: bool = False, campaign: str | None = None
    ) -> None:
        name = checked_text(name, "name").partition(_KIND)[0]
        meant = await _campaign_meant(self.desk.engine, interaction)
        await self._show(interaction, meant, name, public)

    async def _picked(self, interaction: Interaction, rest: str) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        await self._show(interaction, int(rest) if rest else None, data["values"][0])

    async def _show(
        self, interaction: Interaction, campaign: int | None, name: str, public: bool = False
    ) -> None:
        lists, faction, currency = await _reader(self.desk.engine, interaction, campaign)
        cards = answer(lists, faction, name, campaign)
        await self.desk.show(interaction, *cards, public=public, voice=Voice({}, currency))


async def setup(bot: Bot) -> None:
    await bot.add_cog(LookupCog(bot))
