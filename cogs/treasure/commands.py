from functools import partial

from cogs.kit import Cog, Option, Root
from rules import treasure
from rules.battle import battle_names
from rules.treasure import model
from rules.warband import hero_names, rival_names

BATTLE = Option(
    "Which hunt, if several are under way", partial(battle_names, family=model.TREASURE)
)
TREASURE = Root(
    "treasure", "Discovered Treasure, for two to eight warbands", common={"battle": BATTLE}
)


class TreasureCog(Cog):
    start = TREASURE.runs(
        treasure.StartHunt,
        "Race another warband for the treasure; more can join",
        opponent=Option("Which warband", rival_names),
        counters="Ten face-down counters instead of one roll for the winner",
        fast="Reinforcements on 5+ from the first turn, and easier each turn",
    )
    join = TREASURE.runs(treasure.JoinHunt, "Join a hunt that has not deployed yet")
    leave = TREASURE.runs(treasure.LeaveHunt, "Drop out before deployment")
    groups = TREASURE.runs(
        treasure.Split,
        "See how your warband is divided, or divide it yourself",
        split="Such as: Gunther + Lads x2; Odo + Lads",
        if_blank=treasure.ShowGroups,
    )
    deploy = TREASURE.runs(treasure.Deploy, "Roll off, and set up each warband's first group")
    turn = TREASURE.runs(
        treasure.EndTurn, "End your turn; the next warband rolls for reinforcements"
    )
    counter = TREASURE.runs(
        treasure.TurnCounter,
        "Turn over a counter that your models are touching",
        number="From 1 to 10; the lowest face-down one unless given",
        hero=Option("The hero who picks it up, for the experience", hero_names),
    )
    wiped = TREASURE.runs(
        partial(treasure.Falter, how="wiped"), "You have nothing left on the table"
    )
    rout = TREASURE.runs(partial(treasure.Falter, how="rout"), "Give up the fight")
    status = TREASURE.runs(
        treasure.ShowHunt, "The table, whose turn it is, and who is still to come", player=False
    )
