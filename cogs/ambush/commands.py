from functools import partial

from cogs.kit import GM, Cog, Option, Root, required
from rules import ambush
from rules.ambush import model
from rules.battle import battle_names
from rules.warband import rival_names

BATTLE = Option(
    "Which Ambuscade, if you are in several", partial(battle_names, family=model.AMBUSH)
)
AMBUSH = Root(
    "ambush", "Plot in secret to plunder another warband", dm=True, common={"battle": BATTLE}
)


class AmbushCog(Cog):
    buy = AMBUSH.runs(
        ambush.BuyPoints,
        "Buy Ambush Points in secret; a purchase is final",
        points=required("How many"),
    )
    bid = AMBUSH.runs(
        ambush.PlaceBid,
        "Seal a bid with all the points you hold at the reveal",
        target=Option("The warband to ambush", rival_names, required=True),
    )
    withdraw = AMBUSH.runs(ambush.WithdrawBid, "Take your bid back before the reveal")
    status = AMBUSH.runs(ambush.ShowAmbush, "Your points, your bid, and how your last attempt went")
    terrain = AMBUSH.runs(
        ambush.ChooseTerrain,
        "As the defender, choose where the Ambuscade is fought",
        terrain="In the city or outside it",
    )
    cache = AMBUSH.runs(
        ambush.CarryOff,
        "Half the cache's markers are off the table, so the defender now takes rout tests",
        half_gone="False takes that back",
    )
    plunder = AMBUSH.runs(
        ambush.ListPlunder,
        "List all that the Ambuscade cost, for the report. Give no amounts to open a form",
        gold="Taken from the cache",
        wyrdstone="Shards taken from the cache",
        items="Taken from the cache, such as Sword 2, Lucky Charm",
        defender_lost="The defender's carried items that were left on the field",
        attacker_lost="The attacker's carried items that were left on the field",
        if_blank=ambush.OpenPlunder,
    )
    grant = GM.runs(
        ambush.Grant,
        "Give a warband a loyalty benefit",
        warband=True,
        benefit="With Informants, a failed ambush costs nothing",
        revoke="Take it away instead",
    )
