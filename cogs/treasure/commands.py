from functools import partial

from cogs.kit import Cog, Option, Root
from rules.battle import battle_names
from rules.treasure import (
    Deploy,
    EndTurn,
    Falter,
    JoinHunt,
    LeaveHunt,
    ShowGroups,
    ShowHunt,
    Split,
    StartHunt,
    TurnCounter,
    model,
)
from rules.warband import hero_names, rival_names

BATTLE = Option(
    "Which hunt, if several are under way", partial(battle_names, family=model.TREASURE)
)
TREASURE = Root(
    "treasure", "Discovered Treasure, for two to eight warbands", common={"battle": BATTLE}
)


class TreasureCog(Cog):
    start = TREASURE.runs(
        StartHunt,
        "Race another warband for the treasure; more can join",
        opponent=Option("Which warband", rival_names),
        counters="Ten face-down counters instead of one roll for the winner",
        fast="Reinforcements on 5+ from the first turn, and easier each turn",
    )
    join = TREASURE.runs(JoinHunt, "Join a hunt that has not deployed yet")
    leave = TREASURE.runs(LeaveHunt, "Drop out before deployment")
    groups = TREASURE.runs(
        Split,
        "See how your warband is divided, or divide it yourself",
        split="Such as: Gunther + Lads x2; Odo + Lads",
        if_blank=ShowGroups,
    )
    deploy = TREASURE.runs(Deploy, "Roll off, and set up each warband's first group")
    turn = TREASURE.runs(EndTurn, "End your turn; the next warband rolls for reinforcements")
    counter = TREASURE.runs(
        TurnCounter,
        "Turn over a counter that your models are touching",
        number="From 1 to 10; the lowest face-down one unless given",
        hero=Option("The hero who picks it up, for the experience", hero_names),
    )
    wiped = TREASURE.runs(partial(Falter, how="wiped"), "You have nothing left on the table")
    rout = TREASURE.runs(partial(Falter, how="rout"), "Give up the fight")
    status = TREASURE.runs(
        ShowHunt, "The table, whose turn it is, and who is still to come", player=False
    )
