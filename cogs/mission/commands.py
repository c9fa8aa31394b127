"""The commands that set a mission up, run its turns and end it."""

from collections.abc import Iterable

from discord import Interaction, Member

from cogs.kit import Cog, Option, Root
from cogs.kit.whereabouts import user_id
from rules.mission import (
    Abandon,
    Appoint,
    Concede,
    Deploy,
    EndTurn,
    Garrison,
    PlaceUnit,
    ShowBoard,
    ShowTally,
    StartMission,
    views,
)
from rules.mission.lookup import mission_names
from rules.mission.tables import COMMANDERS, Area, District, Force, Objective, Weather

MISSION = Root("mission", "Against the Shadow: raid missions on a battle board")
BATTLE = Option("Which mission, if you are in several", mission_names)
AREAS = "five units' areas in order, such as left left centre centre right, or l l c c r"


def _one_of(description: str, choices: Iterable[str]) -> Option:
    return Option(description, lambda _: map(str, choices))


class MissionCog(Cog):
    @MISSION.command(
        "start",
        "Set a mission up; whatever you do not choose is rolled",
        opponent="Who plays the other side; without one you play both",
        side=_one_of("The side that you play; the aggressor unless given", Force),
        aggressor=_one_of("Who attacks", Force),
        mission=_one_of("What the aggressor must do", Objective),
        district=_one_of("Where it is fought", District),
        no_terrain=_one_of("The area that gets no terrain", Area),
        manor=_one_of("In Terror, the area of the manor or outpost", Area),
        weather=_one_of("The weather", Weather),
        cultivated="In Plunder, fields instead of villages",
        specials="The monks in Sharuun and the Smiling Killers in Alvedar; on unless turned off",
        commander=_one_of(
            "The kind of unit that commands its side, such as Village Resistance", COMMANDERS
        ),
        riders_deploy=f"The Free Riders' {AREAS}",
        shadow_deploy=f"The Shadow's {AREAS}",
    )
    async def start(
        self,
        interaction: Interaction,
        opponent: Member | None = None,
        dice: str | None = None,
        side: str | None = None,
        aggressor: str | None = None,
        mission: str | None = None,
        district: str | None = None,
        no_terrain: str | None = None,
        manor: str | None = None,
        weather: str | None = None,
        cultivated: bool = False,
        specials: bool = True,
        commander: str | None = None,
        riders_deploy: str | None = None,
        shadow_deploy: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = StartMission(
            opponent=user_id(opponent),
            dice=dice,
            side=side,
            aggressor=aggressor,
            objective=mission,
            district=district,
            no_terrain=no_terrain,
            manor=manor,
            weather=weather,
            cultivated=cultivated,
            specials=specials,
            commander=commander,
            riders_deploy=riders_deploy,
            shadow_deploy=shadow_deploy,
        )
        await self.run(interaction, command, player)

    @MISSION.command(
        "turn",
        "Begin the battle, or end your side's turn",
        dice="For a new turn: the aggressor's D4 and D6, then the defender's",
        battle=BATTLE,
    )
    async def turn(
        self,
        interaction: Interaction,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, EndTurn(dice=dice, battle=battle), player)

    @MISSION.command("board", "The board, with everything that can be done now", battle=BATTLE)
    async def board(
        self, interaction: Interaction, battle: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, ShowBoard(battle=battle), player)

    @MISSION.command(
        "appoint",
        "Choose your command unit before the first turn",
        troop=Option("Which kind of unit commands", views.commander_names, ("battle",)),
        battle=BATTLE,
    )
    async def appoint(
        self,
        interaction: Interaction,
        troop: str,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Appoint(troop=troop, battle=battle), player)

    @MISSION.command(
        "deploy",
        "Choose your deployment before the first turn",
        areas=Option(f"Your {AREAS}", views.formation_names, ("battle", "side")),
        side=_one_of("Which side, if you play both; the aggressor unless given", Force),
        battle=BATTLE,
    )
    async def deploy(
        self,
        interaction: Interaction,
        areas: str,
        side: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Deploy(areas=areas, side=side, battle=battle), player)

    @MISSION.command(
        "garrison",
        "In Terror, choose the manor's defender before the first turn",
        unit=Option("Which unit", views.garrison_names, ("battle",)),
        battle=BATTLE,
    )
    async def garrison(
        self,
        interaction: Interaction,
        unit: str,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Garrison(unit=unit, battle=battle), player)

    @MISSION.command(
        "place",
        "Put a unit somewhere by hand; the log says so",
        unit=Option("Which unit", views.placeable_names, ("battle",)),
        to=Option("Where", views.destination_names, ("battle", "unit")),
        battle=BATTLE,
    )
    async def place(
        self,
        interaction: Interaction,
        unit: str,
        to: str,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, PlaceUnit(unit=unit, to=to, battle=battle), player)

    @MISSION.command("concede", "Give the mission to the other side", battle=BATTLE)
    async def concede(
        self, interaction: Interaction, battle: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, Concede(battle=battle), player)

    @MISSION.command("abandon", "Call a mission off, with no result", battle=BATTLE)
    async def abandon(
        self, interaction: Interaction, battle: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, Abandon(battle=battle), player)

    @MISSION.command("tally", "Missions won by each side, district by district")
    async def tally(self, interaction: Interaction) -> None:
        await self.run(interaction, ShowTally())
