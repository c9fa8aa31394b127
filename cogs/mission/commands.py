from collections.abc import Iterable
from functools import partial

from discord import Interaction, Member

from cogs.kit import Cog, Option, Root
from cogs.kit.whereabouts import user_id
from rules.mission import (
    Abandon,
    Concede,
    EndTurn,
    Garrison,
    GiveOrder,
    PlaceUnit,
    SettleCombat,
    ShowBoard,
    ShowTally,
    StartMission,
    Verb,
    views,
)
from rules.mission.lookup import mission_names
from rules.mission.tables import Area, District, Force, Objective, Weather

MISSION = Root("mission", "Against the Shadow: raid missions on a battle board")
BATTLE = Option("Which mission, if you are in several", mission_names)


def _one_of(description: str, choices: Iterable[str]) -> Option:
    return Option(description, lambda _: map(str, choices))


def _unit(verb: Verb, description: str = "Which unit") -> Option:
    return Option(description, partial(views.able_units, verb), ("battle",))


def _aim(verb: Verb, description: str) -> Option:
    return Option(description, partial(views.aims, verb), ("battle", "unit"))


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
        "move",
        "Move a unit one slot",
        unit=_unit(Verb.MOVE),
        to=_aim(Verb.MOVE, "Where to"),
        battle=BATTLE,
    )
    async def move(
        self,
        interaction: Interaction,
        unit: str,
        to: str,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = GiveOrder(verb=Verb.MOVE, unit=unit, to=to, battle=battle)
        await self.run(interaction, command, player)

    @MISSION.command(
        "switch",
        "Swap a unit in reserve with one in a front slot",
        unit=_unit(Verb.SWITCH, "The unit in reserve"),
        target=_aim(Verb.SWITCH, "The unit that it relieves"),
        battle=BATTLE,
    )
    async def switch(
        self,
        interaction: Interaction,
        unit: str,
        target: str,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = GiveOrder(verb=Verb.SWITCH, unit=unit, target=target, battle=battle)
        await self.run(interaction, command, player)

    @MISSION.command(
        "attack",
        "Attack a unit in contact, or charge one",
        unit=_unit(Verb.ATTACK),
        target=_aim(Verb.ATTACK, "Which enemy"),
        battle=BATTLE,
    )
    async def attack(
        self,
        interaction: Interaction,
        unit: str,
        target: str,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = GiveOrder(verb=Verb.ATTACK, unit=unit, target=target, battle=battle)
        await self.run(interaction, command, player)

    @MISSION.command(
        "shoot",
        "Shoot across an empty middle slot",
        unit=_unit(Verb.SHOOT),
        target=_aim(Verb.SHOOT, "Which enemy"),
        battle=BATTLE,
    )
    async def shoot(
        self,
        interaction: Interaction,
        unit: str,
        target: str,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = GiveOrder(verb=Verb.SHOOT, unit=unit, target=target, battle=battle)
        await self.run(interaction, command, player)

    @MISSION.command(
        "support",
        "Give +1 from the reserve",
        unit=_unit(Verb.SUPPORT, "The unit in reserve"),
        target=_aim(Verb.SUPPORT, "Which friend"),
        battle=BATTLE,
    )
    async def support(
        self,
        interaction: Interaction,
        unit: str,
        target: str,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = GiveOrder(verb=Verb.SUPPORT, unit=unit, target=target, battle=battle)
        await self.run(interaction, command, player)

    @MISSION.command(
        "pass",
        "Hand a Scout marker to a friend; it costs no action",
        unit=_unit(Verb.PASS, "Its carrier"),
        target=_aim(Verb.PASS, "Which friend"),
        battle=BATTLE,
    )
    async def pass_marker(
        self,
        interaction: Interaction,
        unit: str,
        target: str,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = GiveOrder(verb=Verb.PASS, unit=unit, target=target, battle=battle)
        await self.run(interaction, command, player)

    @MISSION.command(
        "rally",
        "Have your commander rally a routed unit",
        target=Option("The routed unit", partial(views.aims, Verb.RALLY), ("battle",)),
        battle=BATTLE,
    )
    async def rally(
        self,
        interaction: Interaction,
        target: str,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = GiveOrder(verb=Verb.RALLY, target=target, dice=dice, battle=battle)
        await self.run(interaction, command, player)

    @MISSION.command(
        "wait", "Give an action to your commander, who leaves it unused", battle=BATTLE
    )
    async def wait(
        self, interaction: Interaction, battle: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, GiveOrder(verb=Verb.WAIT, battle=battle), player)

    @MISSION.command(
        "assassinate", "Send the Benaudi Monks after the Shadow's leader", battle=BATTLE
    )
    async def assassinate(
        self,
        interaction: Interaction,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = GiveOrder(verb=Verb.ASSASSINATE, dice=dice, battle=battle)
        await self.run(interaction, command, player)

    @MISSION.command(
        "combat",
        "Enter the combat's outcome, or roll on the house table",
        outcome=Option(
            "From your own rules; without it, the bot rolls", views.outcome_names, ("battle",)
        ),
        battle=BATTLE,
    )
    async def combat(
        self,
        interaction: Interaction,
        outcome: str | None = None,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, SettleCombat(outcome=outcome, dice=dice, battle=battle), player)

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
