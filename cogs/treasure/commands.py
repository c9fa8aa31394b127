from functools import partial

from discord import Interaction, Member

from cogs.kit import Cog, Option, Root
from rules.battle import battle_names
from rules.treasure import (
    Deploy,
    EndTurn,
    Falter,
    JoinHunt,
    LeaveHunt,
    ShowGroups,
    ShowHunt,
    Split,
    StartHunt,
    TurnCounter,
    model,
)
from rules.warband import hero_names, rival_names

TREASURE = Root("treasure", "Discovered Treasure, for two to eight warbands")
BATTLE = Option(
    "Which hunt, if several are under way", partial(battle_names, family=model.TREASURE)
)


class TreasureCog(Cog):
    @TREASURE.command(
        "start",
        "Race another warband for the treasure; more can join",
        opponent=Option("Which warband", rival_names),
        counters="Ten face-down counters instead of one roll for the winner",
        fast="Reinforcements on 5+ from the first turn, and easier each turn",
    )
    async def start(
        self,
        interaction: Interaction,
        opponent: str,
        counters: bool = False,
        fast: bool = False,
        player: Member | None = None,
    ) -> None:
        await self.run(
            interaction, StartHunt(opponent=opponent, counters=counters, fast=fast), player
        )

    @TREASURE.command("join", "Join a hunt that has not deployed yet", battle=BATTLE)
    async def join(
        self, interaction: Interaction, battle: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, JoinHunt(battle=battle), player)

    @TREASURE.command("leave", "Drop out before deployment", battle=BATTLE)
    async def leave(
        self, interaction: Interaction, battle: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, LeaveHunt(battle=battle), player)

    @TREASURE.command(
        "groups",
        "See how your warband is divided, or divide it yourself",
        split="Such as: Gunther + Lads x2; Odo + Lads",
        battle=BATTLE,
    )
    async def groups(
        self,
        interaction: Interaction,
        split: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = Split(battle=battle, split=split) if split else ShowGroups(battle=battle)
        await self.run(interaction, command, player)

    @TREASURE.command("deploy", "Roll off, and set up each warband's first group", battle=BATTLE)
    async def deploy(
        self,
        interaction: Interaction,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Deploy(battle=battle, dice=dice), player)

    @TREASURE.command(
        "turn", "End your turn; the next warband rolls for reinforcements", battle=BATTLE
    )
    async def turn(
        self,
        interaction: Interaction,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, EndTurn(battle=battle, dice=dice), player)

    @TREASURE.command(
        "counter",
        "Turn over a counter that your models are touching",
        number="From 1 to 10; the lowest face-down one unless given",
        hero=Option("The hero who picks it up, for his experience", hero_names),
        battle=BATTLE,
    )
    async def counter(
        self,
        interaction: Interaction,
        number: int | None = None,
        hero: str | None = None,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = TurnCounter(battle=battle, number=number, hero=hero, dice=dice)
        await self.run(interaction, command, player)

    @TREASURE.command("wiped", "You have nothing left on the table", battle=BATTLE)
    async def wiped(
        self,
        interaction: Interaction,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Falter(battle=battle, how="wiped", dice=dice), player)

    @TREASURE.command("rout", "Give up the fight", battle=BATTLE)
    async def rout(
        self,
        interaction: Interaction,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Falter(battle=battle, how="rout", dice=dice), player)

    @TREASURE.command(
        "status", "The table, whose turn it is, and who is still to come", battle=BATTLE
    )
    async def status(self, interaction: Interaction, battle: str | None = None) -> None:
        await self.run(interaction, ShowHunt(battle=battle))
