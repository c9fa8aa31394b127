from discord import Interaction, Member

from cogs.kit import WARBAND, Cog, Option
from rules.warband import (
    Alignment,
    CreateWarband,
    Dismiss,
    EditWarrior,
    Kind,
    Recruit,
    RenameWarband,
    RetireWarband,
    ShowWarband,
    warrior_names,
)
from rules.warband.founding import STARTING_GOLD

WARRIOR = Option("Which warrior or group", warrior_names)
PROFILE = "M WS BS S T W I A Ld as nine numbers, or some by name: T4 Ld8"
TYPE = "Such as Captain, Marksman or Ogre Bodyguard"
FACTION = "Such as Reiklanders or Skaven"
ALIGNMENT = "Good and evil warbands score for each other's leaders in a turf war"


class WarbandCog(Cog):
    @WARBAND.command(
        "create",
        "Found your warband",
        name="What it is called",
        faction=FACTION,
        gold=f"Its treasury, which only you will see; {STARTING_GOLD} unless given",
        alignment=ALIGNMENT,
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        faction: str = "",
        gold: int = STARTING_GOLD,
        alignment: Alignment = Alignment.NEUTRAL,
        player: Member | None = None,
    ) -> None:
        command = CreateWarband(name=name, faction=faction, gold=gold, alignment=alignment)
        await self.run(interaction, command, player)

    @WARBAND.command(
        "recruit",
        "Add a warrior or a henchman group, or add to a group",
        name="The warrior's or group's name",
        kind="The first hero leads",
        count="How many henchmen",
        cost="Gold for each model, paid from the treasury",
        experience="Of each model",
        large="A large creature, which rates 20 instead of 5",
        type=TYPE,
        profile=PROFILE,
        equipment="Separated by commas",
    )
    async def recruit(
        self,
        interaction: Interaction,
        name: str,
        kind: Kind,
        count: int = 1,
        cost: int = 0,
        experience: int = 0,
        large: bool = False,
        type: str = "",
        profile: str | None = None,
        equipment: str = "",
        player: Member | None = None,
    ) -> None:
        command = Recruit(
            name=name,
            kind=kind,
            count=count,
            cost=cost,
            experience=experience,
            large=large,
            type=type,
            profile=profile,
            equipment=equipment,
        )
        await self.run(interaction, command, player)

    @WARBAND.command("show", "A roster with its rating; yours also shows the treasury")
    async def show(self, interaction: Interaction, warband: str | None = None) -> None:
        await self.run(interaction, ShowWarband(warband=warband))

    @WARBAND.command(
        "edit",
        "Correct a warrior or group; what you leave out stays",
        warrior=WARRIOR,
        name="A new name",
        kind="A new kind",
        type=TYPE,
        race="Sets the maximum profile, such as Human or Skaven",
        count="How many henchmen",
        experience="Of each model",
        large="A large creature",
        profile=PROFILE,
        equipment="The whole list, separated by commas; - empties it",
        skills="The whole list, separated by commas; - empties it",
        notes="The whole list, separated by commas; - empties it",
        base_rating="What each model adds to the rating before experience",
        upkeep="A hired sword's upkeep",
        leader="Make this hero the leader",
        returns="Misses no more games",
    )
    async def edit(
        self,
        interaction: Interaction,
        warrior: str,
        name: str | None = None,
        kind: Kind | None = None,
        type: str | None = None,
        race: str | None = None,
        count: int | None = None,
        experience: int | None = None,
        large: bool | None = None,
        profile: str | None = None,
        equipment: str | None = None,
        skills: str | None = None,
        notes: str | None = None,
        base_rating: int | None = None,
        upkeep: int | None = None,
        leader: bool = False,
        returns: bool = False,
        player: Member | None = None,
    ) -> None:
        command = EditWarrior(
            warrior=warrior,
            name=name,
            kind=kind,
            type=type,
            race=race,
            count=count,
            experience=experience,
            large=large,
            profile=profile,
            equipment=equipment,
            skills=skills,
            notes=notes,
            base_rating=base_rating,
            upkeep=upkeep,
            leader=leader,
            returns=returns,
        )
        await self.run(interaction, command, player)

    @WARBAND.command(
        "dismiss",
        "Take a warrior off the roster",
        warrior=WARRIOR,
        count="How many of a group; all unless given",
    )
    async def dismiss(
        self,
        interaction: Interaction,
        warrior: str,
        count: int | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Dismiss(warrior=warrior, count=count), player)

    @WARBAND.command(
        "rename",
        "Change your warband's name, faction or alignment",
        name="A new name",
        faction=FACTION,
        alignment=ALIGNMENT,
    )
    async def rename(
        self,
        interaction: Interaction,
        name: str | None = None,
        faction: str | None = None,
        alignment: Alignment | None = None,
        player: Member | None = None,
    ) -> None:
        command = RenameWarband(name=name, faction=faction, alignment=alignment)
        await self.run(interaction, command, player)

    @WARBAND.command("retire", "Take your warband out of the campaign; you can then found another")
    async def retire(self, interaction: Interaction, player: Member | None = None) -> None:
        await self.run(interaction, RetireWarband(), player)
