"""The GM's warbands: `/gm npc` and `/gm play`."""

from discord import Attachment, Interaction
from discord.ext.commands import Bot

from cogs.kit import GM, Card, Choice, Cog, Menu, Option, Tone, bold, card, code
from cogs.rosters.commands import preview_file
from rules.warband.founding import faction_names
from rules.warband.npcs import MYSELF, CreateNpc, Play, Playing, playable_names


class NpcCog(Cog):
    @GM.command(
        "npc",
        "Found a warband that any GM plays, from a file or with the builder",
        name="The warband's name",
        file="A roster, as for /warband import; leave it out to use the builder",
        faction=Option("Its list, for the builder", faction_names),
        gold="Its treasury for the builder, instead of the list's",
    )
    async def npc(
        self,
        interaction: Interaction,
        name: str,
        file: Attachment | None = None,
        faction: str | None = None,
        gold: int | None = None,
    ) -> None:
        if file:
            await preview_file(self.desk, interaction, file, name, npc=True)
            return
        typed = {"name": name, "faction": faction, "gold": gold}
        given = {option: value for option, value in typed.items() if value is not None}
        await self.run(interaction, CreateNpc.model_validate(given))

    play = GM.runs(
        Play,
        "Choose whom your commands are for: one of the GMs' warbands, or yourself",
        warband=Option("Leave it out to see whom you play now", playable_names),
    )


@card
def playing(event: Playing) -> Card:
    if not event.npcs:
        return Card("The GMs have no warband", f"Found one with {code('/gm npc')}.")
    names = {0: event.own or MYSELF, **event.npcs}
    now = event.npc or 0
    choices = [Choice(name, id, chosen=id == now) for id, name in names.items()]
    return Card(
        "Whom you play",
        f"Your commands are for {bold(names[now] if now or event.own else 'yourself')}.",
        [f"Change that here, or with {code('/gm play')}."],
        [Menu("Play", Play(), "id", choices)],
        tone=Tone.SECRET,
        in_place=True,
    )


async def setup(bot: Bot) -> None:
    await bot.add_cog(NpcCog(bot))
