from discord import Interaction, Member

from cogs.kit import Cog, Option, Root
from cogs.kit.whereabouts import user_id
from cogs.warband import WARRIOR
from rules.raid import (
    Burn,
    Capture,
    EndRaid,
    EndTurn,
    Lose,
    PlayTownsfolk,
    RollInitiative,
    Search,
    ShowRaid,
    StartRaid,
    Throw,
)
from rules.warband import hero_names, warband_names

RAID = Root("raid", "Plunder a settlement")
RAIDERS = Option("Whose raid, if several are under way", warband_names)


class RaidCog(Cog):
    @RAID.command("start", "Fall on a settlement", townsfolk="Who plays the defenders")
    async def start(
        self,
        interaction: Interaction,
        dice: str | None = None,
        townsfolk: Member | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, StartRaid(dice=dice, townsfolk=user_id(townsfolk)), player)

    @RAID.command(
        "search",
        "Search an empty building with one Hero or two Henchmen",
        building="Its number; the next one unless given",
    )
    async def search(
        self,
        interaction: Interaction,
        building: int | None = None,
        dice: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Search(building=building, dice=dice), player)

    @RAID.command("burn", "Put a torch to a building; it catches on 4+", building="Its number")
    async def burn(
        self,
        interaction: Interaction,
        building: int,
        dice: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Burn(building=building, dice=dice), player)

    @RAID.command(
        "throw",
        "Throw a torch 2D6 inches; it catches on a 6",
        building="Its number",
        distance="Inches to it",
    )
    async def throw(
        self,
        interaction: Interaction,
        building: int,
        distance: float,
        dice: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Throw(building=building, distance=distance, dice=dice), player)

    @RAID.command(
        "capture",
        "Add the townsfolk you have just put out of action to your captives",
        townsmen="Each makes a slave; a negative number corrects",
        inhabitants="Three make a slave; a negative number corrects",
        hero=Option("The hero who took them, for his experience", hero_names),
    )
    async def capture(
        self,
        interaction: Interaction,
        townsmen: int = 0,
        inhabitants: int = 0,
        hero: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = Capture(townsmen=townsmen, inhabitants=inhabitants, hero=hero)
        await self.run(interaction, command, player)

    @RAID.command(
        "casualty", "A raider is out of action", warrior=WARRIOR, count="How many of a group"
    )
    async def casualty(
        self, interaction: Interaction, warrior: str, count: int = 1, player: Member | None = None
    ) -> None:
        await self.run(interaction, Lose(warrior=warrior, count=count), player)

    @RAID.command(
        "surrender",
        "A trapped raider gives up, and misses two battles",
        warrior=WARRIOR,
        count="How many of a group",
    )
    async def surrender(
        self, interaction: Interaction, warrior: str, count: int = 1, player: Member | None = None
    ) -> None:
        await self.run(interaction, Lose(surrender=True, warrior=warrior, count=count), player)

    @RAID.command("townsfolk", "Play the townsfolk in someone's raid", warband=RAIDERS)
    async def townsfolk(
        self, interaction: Interaction, warband: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, PlayTownsfolk(warband=warband), player)

    @RAID.command(
        "initiative",
        "Test whether Inhabitants dare to attack",
        count="How many try",
        warband=RAIDERS,
    )
    async def initiative(
        self,
        interaction: Interaction,
        count: int = 1,
        dice: str | None = None,
        warband: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, RollInitiative(count=count, dice=dice, warband=warband), player)

    @RAID.command("turn", "End the raiders' turn; past the time limit, help may arrive")
    async def turn(
        self, interaction: Interaction, dice: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, EndTurn(dice=dice), player)

    @RAID.command("status", "How the raid stands, with everything you can do", warband=RAIDERS)
    async def status(self, interaction: Interaction, warband: str | None = None) -> None:
        await self.run(interaction, ShowRaid(warband=warband))

    @RAID.command("end", "Leave the settlement: roll to be traced, and sell the jewellery")
    async def end(
        self, interaction: Interaction, dice: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, EndRaid(dice=dice), player)
