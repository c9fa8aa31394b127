from cogs.kit import Cog, Option, Root
from rules.postbattle.answering import answer_labels, detail_names
from rules.postbattle.commands import (
    Choose,
    Explore,
    Finish,
    GainExperience,
    PayUpkeep,
    RollInjuries,
    RollVeterans,
    SeekListed,
    Sell,
    ShowSequence,
)
from rules.postbattle.injuries import casualty_names
from rules.postbattle.trade import rare_names, searcher_names
from rules.postbattle.upkeep import unpaid_names

POSTBATTLE = Root("postbattle", "After a game: injuries, experience, exploration and trade")


class PostBattleCog(Cog):
    status = POSTBATTLE.runs(
        ShowSequence, "The steps and choices that you still have, with their buttons"
    )
    injuries = POSTBATTLE.runs(
        RollInjuries,
        "Roll for everyone who went out of action, in the roster's order",
        dice=True,
        warrior=Option("Roll for this one only", casualty_names),
    )
    experience = POSTBATTLE.runs(GainExperience, "Take the game's experience and roll the advances")
    explore = POSTBATTLE.runs(
        Explore,
        "Search the ruins for wyrdstone",
        dice=True,
        slaves="Slaves to spend, for a die each",
        extra="More dice, from skills or items",
        rerolls="Dice that skills or items let you re-roll",
        modifiers="Dice that skills or items let you change by 1",
    )
    sell = POSTBATTLE.runs(
        Sell, "Sell wyrdstone, once after each battle", shards="How many; 0 keeps them all"
    )
    upkeep = POSTBATTLE.runs(
        PayUpkeep,
        "Pay your hired swords, or let one go",
        dismiss=Option("Let this one go instead of paying", unpaid_names),
    )
    veterans = POSTBATTLE.runs(RollVeterans, "Roll for recruits who can join an experienced group")
    rare = POSTBATTLE.runs(
        SeekListed,
        "Send a hero to look for a rare item",
        item=Option("What the hero looks for", rare_names, required=True),
        rarity="What 2D6 must reach; the lists' unless given",
        price="Buy it for this if it is found; without a price, you decide after the roll",
        hero=Option("Who searches; the next with a roll left unless given", searcher_names),
        modifier="Added to the roll; 2 for a hero with Streetwise unless given",
    )
    choose = POSTBATTLE.runs(
        Choose,
        "Settle a choice that waits: an advance, a captive, a find",
        choice=Option("Your answer", answer_labels, field="label", required=True),
        detail=Option(
            "The skill, name or price, if the answer needs one",
            detail_names,
            ("choice",),
            field="typed",
        ),
    )
    finish = POSTBATTLE.runs(Finish, "Leave out the sale, veterans and rare items that are left")
