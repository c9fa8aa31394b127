from dataclasses import replace

from cogs.kit import WARBAND, Cog, Option
from rules import warband
from rules.warband.builder import Build
from rules.warband.correcting import owner_names, traits_to_add, traits_to_remove
from rules.warband.founding import STARTING_GOLD, faction_names
from rules.warband.hire import Hire, equipment_names, type_names
from rules.warband.legality import CheckWarband
from rules.warband.spells import RollSpell, lore_names, wizard_names

WARRIOR = Option("Which warrior or group", warband.warrior_names)
PROFILE = "M WS BS S T W I A Ld as nine numbers, or some by name: T4 Ld8"
TYPE = Option("Such as Captain, Marksman or Ogre Bodyguard", type_names)
FACTION = Option("Such as Reiklanders or Skaven", faction_names)
EQUIPMENT = Option("Of each model, separated by commas", equipment_names, ("type",), is_list=True)
ALIGNMENT = "Good and evil warbands score for each other's leaders in a turf war"


class WarbandCog(Cog):
    create = WARBAND.runs(
        warband.CreateWarband,
        "Found your warband",
        name="What it is called",
        faction=FACTION,
        gold=f"Its treasury, which only you will see; its list's, or {STARTING_GOLD}, unless given",
        alignment=ALIGNMENT,
    )
    build = WARBAND.runs(Build, "Found, hire and equip by menus, with the gold left in view")
    hire = WARBAND.runs(
        Hire,
        "Hire a warrior, a group or a hired sword at the list's prices",
        type=TYPE,
        name="One is made up unless given; a group's name adds to that group",
        count="How many henchmen",
        equipment=EQUIPMENT,
        cost="Gold for each model with its equipment, instead of the list's price",
    )
    spell = WARBAND.runs(
        RollSpell,
        "Roll a new wizard's spell, or a priest's prayer",
        warrior=Option("Who learns it", wizard_names),
        lore=Option("If he has a choice of lores", lore_names, given=("warrior",)),
    )
    check = WARBAND.runs(
        CheckWarband, "What about a roster breaks its list", warband=True, player=False
    )
    recruit = WARBAND.runs(
        warband.Recruit,
        "Add a warrior or a group with your own numbers, or add to a group",
        name="The warrior's or group's name",
        kind="The first hero leads",
        count="How many henchmen",
        cost="Gold for each model, paid from the treasury",
        experience="Of each model",
        large="A large creature, which rates 20 instead of 5",
        type=TYPE,
        profile=PROFILE,
        equipment=EQUIPMENT,
    )
    show = WARBAND.runs(
        warband.ShowWarband,
        "A roster with its rating; yours also shows the treasury",
        warband=True,
        player=False,
    )
    edit = WARBAND.runs(
        warband.EditWarrior,
        "Correct a warrior or group; what you leave out stays",
        warrior=Option("Which warrior or group; “the warband” for its own traits", owner_names),
        name="A new name",
        kind="A new kind",
        type=TYPE,
        race="Sets the maximum profile, such as Human or Skaven",
        count="How many henchmen",
        experience="Of each model",
        large="A large creature",
        profile=PROFILE,
        equipment=replace(
            EQUIPMENT, description="The whole list, separated by commas; - empties it"
        ),
        skills="The whole list, separated by commas; - empties it",
        notes="The whole list, separated by commas; - empties it",
        base_rating="What each model adds to the rating before experience",
        upkeep="A hired sword's upkeep",
        leader="Make this hero the leader",
        returns="Misses no more games",
        add_trait=Option("Such as Hard to Kill or a hatred", traits_to_add, given=("warrior",)),
        remove_trait=Option("One that should not apply", traits_to_remove, given=("warrior",)),
    )
    dismiss = WARBAND.runs(
        warband.Dismiss,
        "Take a warrior off the roster",
        warrior=WARRIOR,
        count="How many of a group; all unless given",
    )
    rename = WARBAND.runs(
        warband.RenameWarband,
        "Change your warband's name, faction or alignment",
        name="A new name",
        faction=FACTION,
        alignment=ALIGNMENT,
    )
    retire = WARBAND.runs(
        warband.RetireWarband, "Take your warband out of the campaign; you can then found another"
    )
