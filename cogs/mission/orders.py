"""A command for each order that the board's menus offer."""

from functools import partial

from discord import Interaction, Member

from cogs.kit import Cog, Option
from cogs.mission.commands import BATTLE, MISSION
from rules.mission import GiveOrder, SettleCombat, Verb, views


def _unit(verb: Verb, description: str = "Which unit") -> Option:
    return Option(description, partial(views.able_units, verb), ("battle",))


def _aim(verb: Verb, description: str) -> Option:
    return Option(description, partial(views.aims, verb), ("battle", "unit"))


class MissionOrdersCog(Cog):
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
