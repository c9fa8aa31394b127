from functools import partial

from discord import Interaction, User

from cogs.kit import GM, Cog, Option, Root
from rules.ambush import (
    Benefit,
    BuyPoints,
    ChooseTerrain,
    Grant,
    ListPlunder,
    OpenPlunder,
    PlaceBid,
    ShowAmbush,
    Terrain,
    WithdrawBid,
    model,
)
from rules.battle import battle_names
from rules.warband import rival_names

AMBUSH = Root("ambush", "Plot in secret to plunder another warband", dm=True)
BATTLE = Option(
    "Which Ambuscade, if you are in several", partial(battle_names, family=model.AMBUSH)
)


class AmbushCog(Cog):
    @AMBUSH.command("buy", "Buy Ambush Points in secret; a purchase is final", points="How many")
    async def buy(
        self,
        interaction: Interaction,
        points: int,
        campaign: str | None = None,
        player: User | None = None,
    ) -> None:
        await self.run(interaction, BuyPoints(points=points), player, campaign)

    @AMBUSH.command(
        "bid",
        "Seal a bid with all the points you hold at the reveal",
        target=Option("The warband to ambush", rival_names),
    )
    async def bid(
        self,
        interaction: Interaction,
        target: str,
        campaign: str | None = None,
        player: User | None = None,
    ) -> None:
        await self.run(interaction, PlaceBid(target=target), player, campaign)

    @AMBUSH.command("withdraw", "Take your bid back before the reveal")
    async def withdraw(
        self, interaction: Interaction, campaign: str | None = None, player: User | None = None
    ) -> None:
        await self.run(interaction, WithdrawBid(), player, campaign)

    @AMBUSH.command("status", "Your points, your bid, and how your last attempt went")
    async def status(
        self, interaction: Interaction, campaign: str | None = None, player: User | None = None
    ) -> None:
        await self.run(interaction, ShowAmbush(), player, campaign)

    @AMBUSH.command(
        "terrain",
        "As the defender, choose where the Ambuscade is fought",
        terrain="In the city or outside it",
        battle=BATTLE,
    )
    async def terrain(
        self,
        interaction: Interaction,
        terrain: Terrain,
        battle: str | None = None,
        campaign: str | None = None,
        player: User | None = None,
    ) -> None:
        await self.run(interaction, ChooseTerrain(terrain=terrain, battle=battle), player, campaign)

    @AMBUSH.command(
        "plunder",
        "List all that the Ambuscade cost, for the report. Give no amounts to open a form",
        gold="Taken from the cache",
        wyrdstone="Shards taken from the cache",
        items="Taken from the cache, such as Sword 2, Lucky Charm",
        defender_lost="The defender's carried items that were left on the field",
        attacker_lost="The attacker's carried items that were left on the field",
        battle=BATTLE,
    )
    async def plunder(
        self,
        interaction: Interaction,
        gold: int | None = None,
        wyrdstone: int | None = None,
        items: str = "",
        defender_lost: str = "",
        attacker_lost: str = "",
        battle: str | None = None,
        campaign: str | None = None,
        player: User | None = None,
    ) -> None:
        plunder = ListPlunder(
            battle=battle,
            gold=gold or 0,
            wyrdstone=wyrdstone or 0,
            items=items,
            defender_lost=defender_lost,
            attacker_lost=attacker_lost,
        )
        is_blank = gold is None and wyrdstone is None and plunder == ListPlunder(battle=battle)
        command = OpenPlunder(battle=battle) if is_blank else plunder
        await self.run(interaction, command, player, campaign)

    @GM.command(
        "grant",
        "Give a warband a loyalty benefit",
        benefit="With Informants, a failed ambush costs nothing",
        revoke="Take it away instead",
    )
    async def grant(
        self, interaction: Interaction, warband: str, benefit: Benefit, revoke: bool = False
    ) -> None:
        await self.run(interaction, Grant(warband=warband, benefit=benefit, revoke=revoke))
