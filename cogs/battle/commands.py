from discord import Interaction, Member

from cogs.kit import Cog, Option, Root
from rules.battle import (
    Cancel,
    Confirm,
    Dispute,
    Forfeit,
    GiveAccount,
    OpenForm,
    Report,
    Role,
    Settle,
    ShowBattle,
    StartBattle,
    battle_names,
)
from rules.battle.reporting import result_names
from rules.battle.starting import AddSide, ChooseRole, ChooseScenario, scenario_names
from rules.warband import rival_names

BATTLE = Root("battle", "Play a game against other warbands")
BATTLE_OPTION = Option("Which battle, if there is more than one", battle_names)
WINNER = Option("The warband that won, or Draw", result_names)
ALLY = Option("A warband that shares the win", result_names)


def _given(*names: str | None) -> list[str]:
    return [name for name in names if name is not None]


class BattleCog(Cog):
    @BATTLE.command(
        "start",
        "Begin the game you have against a warband, or a new one",
        opponent=Option("The warband that you play", rival_names),
        scenario=Option(
            "Any scenario; rolled on the rulebook's table unless given", scenario_names
        ),
        third=Option("A third warband at the table", rival_names),
        fourth=Option("A fourth; /battle add brings in more", rival_names),
        battle=BATTLE_OPTION,
    )
    async def start(
        self,
        interaction: Interaction,
        opponent: str,
        scenario: str | None = None,
        third: str | None = None,
        fourth: str | None = None,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        opponents = _given(opponent, third, fourth)
        command = StartBattle(opponents=opponents, scenario=scenario, battle=battle, dice=dice)
        await self.run(interaction, command, player)

    @BATTLE.command("add", "Bring another warband into your game", battle=BATTLE_OPTION)
    async def add(
        self,
        interaction: Interaction,
        warband: str,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, AddSide(warband=warband, battle=battle, dice=dice), player)

    @BATTLE.command(
        "scenario",
        "Pick the scenario, when the dice leave that to you",
        name=Option("Any scenario", scenario_names),
        battle=BATTLE_OPTION,
    )
    async def scenario(
        self,
        interaction: Interaction,
        name: str,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, ChooseScenario(name=name, battle=battle, dice=dice), player)

    @BATTLE.command(
        "role",
        "Attack or defend, when the scenario leaves that to you",
        role="Your warband's part",
        battle=BATTLE_OPTION,
    )
    async def role(
        self,
        interaction: Interaction,
        role: Role,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, ChooseRole(role=role, battle=battle), player)

    @BATTLE.command(
        "report",
        "Say who won; the other side or a GM confirms",
        winner=WINNER,
        ally=ALLY,
        battle=BATTLE_OPTION,
    )
    async def report(
        self,
        interaction: Interaction,
        winner: str,
        ally: str | None = None,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        command = Report(names=_given(winner, ally), battle=battle, dice=dice)
        await self.run(interaction, command, player)

    @BATTLE.command(
        "casualties",
        "Your form: who fell, who took whom out, and extras. Give no options to open it",
        out="Your warriors who went out of action, such as Captain, Lads 2; a dash for none",
        took_out="By each hero, a number or names, such as Captain: 2; Hans: Sniktch",
        experience="Extra from the scenario, such as Captain 1, Lads 1",
        wyrdstone="Shards won in the scenario",
        battle=BATTLE_OPTION,
    )
    async def casualties(
        self,
        interaction: Interaction,
        out: str | None = None,
        took_out: str | None = None,
        experience: str | None = None,
        wyrdstone: int | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        account = GiveAccount(
            battle=battle, out=out, took_out=took_out, experience=experience, wyrdstone=wyrdstone
        )
        is_blank = account == GiveAccount(battle=battle)
        await self.run(interaction, OpenForm(battle=battle) if is_blank else account, player)

    @BATTLE.command("confirm", "Agree with the reported result", battle=BATTLE_OPTION)
    async def confirm(
        self,
        interaction: Interaction,
        dice: str | None = None,
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Confirm(battle=battle, dice=dice), player)

    @BATTLE.command(
        "dispute",
        "Disagree with the reported result, and leave it to a GM",
        reason="What is wrong with it",
        battle=BATTLE_OPTION,
    )
    async def dispute(
        self,
        interaction: Interaction,
        reason: str = "",
        battle: str | None = None,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, Dispute(reason=reason, battle=battle), player)

    @BATTLE.command(
        "settle", "GM: give a game its result", winner=WINNER, ally=ALLY, battle=BATTLE_OPTION
    )
    async def settle(
        self,
        interaction: Interaction,
        winner: str,
        ally: str | None = None,
        dice: str | None = None,
        battle: str | None = None,
    ) -> None:
        await self.run(interaction, Settle(names=_given(winner, ally), battle=battle, dice=dice))

    @BATTLE.command(
        "forfeit",
        "GM: award a game that will not be played",
        winner=Option("The warband that gets the win", result_names),
        battle=BATTLE_OPTION,
    )
    async def forfeit(
        self, interaction: Interaction, winner: str, battle: str | None = None
    ) -> None:
        await self.run(interaction, Forfeit(names=[winner], battle=battle))

    @BATTLE.command(
        "cancel",
        "Call a game off: a GM any, a player their own friendly one",
        reason="Why",
        battle=BATTLE_OPTION,
    )
    async def cancel(
        self, interaction: Interaction, reason: str = "", battle: str | None = None
    ) -> None:
        await self.run(interaction, Cancel(reason=reason, battle=battle))

    @BATTLE.command(
        "status", "Your battle with everything you can do, and the others", battle=BATTLE_OPTION
    )
    async def status(
        self, interaction: Interaction, battle: str | None = None, player: Member | None = None
    ) -> None:
        await self.run(interaction, ShowBattle(battle=battle), player)
