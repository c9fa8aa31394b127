"""`/treasury`: its commands, and the two cards that are not plain changes of a roster."""

from cogs.kit import Card, Cog, Option, Root, Tone, bold, card, money
from cogs.warband.cards import roster_button
from rules.warband import rival_names, warrior_names
from rules.warband.market import ware_names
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
    return Card(event.name, "\n".join(event.changes), controls=controls)


class TreasuryCog(Cog):
    buy = TREASURY.runs(
        Buy,
        "Buy an item for the stash, a warrior or a whole group",
        item=Option("What it is called", ware_names),
        price="Of one, if not the lists' price; a group pays it for each model",
        warrior=Option("Who gets it; the stash unless given", holder_names),
        count=COUNT,
    )
    sell = TREASURY.runs(
        Sell,
        "Sell an item",
        item=ITEM,
        price="What you get for one; half the lists' price unless given; 0 throws it away",
        warrior=OWNER,
        count=COUNT,
    )
    stash = TREASURY.runs(
        MoveItem,
        "Put a warrior's or a group's item in the stash",
        item=ITEM,
        warrior=Option("Who has it; its only owner unless given", warrior_names),
        count=COUNT,
    )
    move = TREASURY.runs(
        MoveItem,
        "Hand an item to a warrior or a group",
        item=ITEM,
        to=Option("Who gets it", holder_names, required=True),
        warrior=OWNER,
        count=COUNT,
    )
    give = TREASURY.runs(
        Give,
        "Give gold, wyrdstone or an item to another warband, in the open",
        warband=Option("Who gets it", rival_names),
        gold="How much gold",
        wyrdstone="How many shards",
        item=ITEM,
        warrior=OWNER,
        count=COUNT,
    )
