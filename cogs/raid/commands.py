from functools import partial

from cogs.kit import Cog, Option, Root, required
from cogs.warband import WARRIOR
from rules.raid import (
    Burn,
    Capture,
    EndRaid,
    EndTurn,
    Lose,
    PlayTownsfolk,
    RollInitiative,
    Search,
    ShowRaid,
    StartRaid,
    Throw,
)
from rules.warband import hero_names, warband_names

RAIDERS = Option("Whose raid, if several are under way", warband_names)
COUNT = "How many of a group; a negative number takes them back"
RAID = Root("raid", "Plunder a settlement", common={"warband": RAIDERS})


class RaidCog(Cog):
    start = RAID.runs(
        StartRaid,
        "Fall on a settlement",
        dice=True,
        townsfolk=Option("Who plays the defenders", person=True),
    )
    search = RAID.runs(
        Search,
        "Search an empty building with one Hero or two Henchmen",
        building="Its number; the next one unless given",
    )
    burn = RAID.runs(
        Burn, "Put a torch to a building; it catches on 4+", building=required("Its number")
    )
    throw = RAID.runs(
        Throw,
        "Throw a torch 2D6 inches; it catches on a 6",
        building=required("Its number"),
        distance=required("Inches to it"),
    )
    capture = RAID.runs(
        Capture,
        "Add the townsfolk you have just put out of action to your captives",
        townsmen="Each makes a slave; a negative number corrects",
        inhabitants="Three make a slave; a negative number corrects",
        hero=Option("The hero who took them, for the experience", hero_names),
    )
    casualty = RAID.runs(Lose, "A raider is out of action", warrior=required(WARRIOR), count=COUNT)
    surrender = RAID.runs(
        partial(Lose, surrender=True),
        "A trapped raider gives up, and misses two battles",
        warrior=required(WARRIOR),
        count=COUNT,
    )
    townsfolk = RAID.runs(PlayTownsfolk, "Play the townsfolk in someone's raid")
    initiative = RAID.runs(
        RollInitiative, "Test whether Inhabitants dare to attack", count="How many try"
    )
    turn = RAID.runs(EndTurn, "End the raiders' turn; past the time limit, help may arrive")
    status = RAID.runs(ShowRaid, "How the raid stands, with everything you can do", player=False)
    end = RAID.runs(EndRaid, "Leave the settlement: roll to be traced, and sell the jewellery")
