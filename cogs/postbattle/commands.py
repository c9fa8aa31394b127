from discord import Interaction, Member

from cogs.kit import Cog, Option, Root
from rules.postbattle.answering import answer_labels
from rules.postbattle.commands import (
    Choose,
    Explore,
    Finish,
    GainExperience,
    PayUpkeep,
    RollInjuries,
    RollVeterans,
    SeekRare,
    Sell,
    ShowSequence,
)
from rules.postbattle.injuries import casualty_names
from rules.postbattle.trade import searcher_names
from rules.postbattle.upkeep import unpaid_names

POSTBATTLE = Root("postbattle", "After a game: injuries, experience, exploration and trade")


class PostBattleCog(Cog):
    @POSTBATTLE.command("status", "The steps and choices that you still have, with their buttons")
    async def status(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.run(interaction, ShowSequence(), player)

    @POSTBATTLE.command(
        "injuries",
        "Roll for everyone who went out of action, in the roster's order",
        warrior=Option("Roll for this one only", casualty_names),
    )
    async def injuries(
        self,
        interaction: Interaction,
        dice: str | None = None,
        warrior: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, RollInjuries(dice=dice, warrior=warrior), player)

    @POSTBATTLE.command("experience", "Take the game's experience and roll the advances")
    async def experience(
        self, interaction: Interaction, dice: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, GainExperience(dice=dice), player)

    @POSTBATTLE.command(
        "explore",
        "Search the ruins for wyrdstone",
        slaves="Slaves to spend, for a die each",
        extra="More dice, from skills or items",
        rerolls="Dice that skills or items let you re-roll",
        modifiers="Dice that skills or items let you change by 1",
    )
    async def explore(
        self,
        interaction: Interaction,
        dice: str | None = None,
        slaves: int = 0,
        extra: int = 0,
        rerolls: int = 0,
        modifiers: int = 0,
        player: Member | None = None,
    ) -> None:
        command = Explore(
            dice=dice, slaves=slaves, extra=extra, rerolls=rerolls, modifiers=modifiers
        )
        await self.run(interaction, command, player)

    @POSTBATTLE.command(
        "sell", "Sell wyrdstone, once after each battle", shards="How many; 0 keeps them all"
    )
    async def sell(
        self, interaction: Interaction, shards: int, player: Member | None = None
    ) -> None:
        await self.run(interaction, Sell(shards=shards), player)

    @POSTBATTLE.command(
        "upkeep",
        "Pay your hired swords, or let one go",
        dismiss=Option("Let this one go instead of paying", unpaid_names),
    )
    async def upkeep(
        self, interaction: Interaction, dismiss: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, PayUpkeep(dismiss=dismiss), player)

    @POSTBATTLE.command("veterans", "Roll for recruits who can join an experienced group")
    async def veterans(
        self, interaction: Interaction, dice: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, RollVeterans(dice=dice), player)

    @POSTBATTLE.command(
        "rare",
        "Send a hero to look for a rare item",
        item="What he looks for",
        rarity="What 2D6 must reach",
        price="Buy it for this if he finds it; without a price, you decide after the roll",
        hero=Option("Who searches; the next with a roll left unless given", searcher_names),
        modifier="Added to the roll, such as 2 for Streetwise",
    )
    async def rare(
        self,
        interaction: Interaction,
        item: str,
        rarity: int,
        price: int | None = None,
        hero: str | None = None,
        modifier: int = 0,
        dice: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = SeekRare(
            item=item, rarity=rarity, price=price, hero=hero, modifier=modifier, dice=dice
        )
        await self.run(interaction, command, player)

    @POSTBATTLE.command(
        "choose",
        "Settle a choice that waits: an advance, a captive, a find",
        choice=Option("Your answer", answer_labels),
        detail="The skill, name or price, if the answer needs one",
    )
    async def choose(
        self,
        interaction: Interaction,
        choice: str,
        detail: str = "",
        dice: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Choose(label=choice, typed=detail, dice=dice), player)

    @POSTBATTLE.command("finish", "Leave out the sale, veterans and rare items that are left")
    async def finish(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.run(interaction, Finish(), player)
