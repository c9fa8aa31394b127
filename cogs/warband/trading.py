"""`/treasury`: its commands, and the two cards that are not plain changes of a roster."""

from discord import Interaction, Member

from cogs.kit import Card, Cog, Option, Root, Tone, bold, card, money
from cogs.warband.cards import roster_button
from rules.warband import rival_names, warrior_names
from rules.warband.trading import Buy, Give, Given, MoveItem, Sell, Sold, holder_names, item_names

TREASURY = Root("treasury", "Buy, sell, move and give")
ITEM = Option("Which item", item_names, given=("warrior",))
OWNER = Option("Who has it; the stash, or its only owner, unless given", holder_names)
COUNT = "How many; for a henchman group, how many for each model"


@card
def sold(event: Sold) -> Card:
    result = f"The treasury holds {bold(money(event.balance))}."
    return Card(f"Received {money(event.amount)}", result, tone=Tone.SECRET)


@card
def given(event: Given) -> Card:
    controls = [roster_button(event.warband)]
    return Card(event.name, "\n".join(event.changes), controls=controls, ping=[event.recipient])


class TreasuryCog(Cog):
    @TREASURY.command(
        "buy",
        "Buy an item for the stash, a warrior or a whole group",
        item="What it is called",
        price="Of one; a group pays it for each model",
        count=COUNT,
        warrior=Option("Who gets it; the stash unless given", holder_names),
    )
    async def buy(
        self,
        interaction: Interaction,
        item: str,
        price: int,
        warrior: str | None = None,
        count: int = 1,
        player: Member | None = None,
    ) -> None:
        await self.run(
            interaction, Buy(item=item, price=price, count=count, warrior=warrior), player
        )

    @TREASURY.command(
        "sell",
        "Sell an item",
        item=ITEM,
        price="What you get for one, usually half its list price; 0 throws it away",
        count=COUNT,
        warrior=OWNER,
    )
    async def sell(
        self,
        interaction: Interaction,
        item: str,
        price: int,
        warrior: str | None = None,
        count: int = 1,
        player: Member | None = None,
    ) -> None:
        await self.run(
            interaction, Sell(item=item, price=price, count=count, warrior=warrior), player
        )

    @TREASURY.command(
        "stash",
        "Put a warrior's or a group's item in the stash",
        item=ITEM,
        warrior=Option("Who has it; its only owner unless given", warrior_names),
        count=COUNT,
    )
    async def stash(
        self,
        interaction: Interaction,
        item: str,
        warrior: str | None = None,
        count: int = 1,
        player: Member | None = None,
    ) -> None:
        await self.run(interaction, MoveItem(item=item, count=count, warrior=warrior), player)

    @TREASURY.command(
        "move",
        "Hand an item to a warrior or a group",
        item=ITEM,
        to=Option("Who gets it", holder_names),
        warrior=OWNER,
        count=COUNT,
    )
    async def move(
        self,
        interaction: Interaction,
        item: str,
        to: str,
        warrior: str | None = None,
        count: int = 1,
        player: Member | None = None,
    ) -> None:
        await self.run(
            interaction, MoveItem(item=item, to=to, count=count, warrior=warrior), player
        )

    @TREASURY.command(
        "give",
        "Give gold, wyrdstone or an item to another warband, in the open",
        warband=Option("Who gets it", rival_names),
        gold="How much gold",
        wyrdstone="How many shards",
        item=ITEM,
        warrior=OWNER,
        count=COUNT,
    )
    async def give(
        self,
        interaction: Interaction,
        warband: str,
        gold: int = 0,
        wyrdstone: int = 0,
        item: str | None = None,
        warrior: str | None = None,
        count: int = 1,
        player: Member | None = None,
    ) -> None:
        command = Give(
            warband=warband, gold=gold, wyrdstone=wyrdstone, item=item, count=count, warrior=warrior
        )
        await self.run(interaction, command, player)
