"""The commands that set a mission up, run its turns and end it."""

from collections.abc import Iterable

from cogs.kit import Cog, Option, Root
from rules import mission
from rules.mission import views
from rules.mission.lookup import mission_names
from rules.mission.tables import COMMANDERS, Area, District, Force, Objective, Weather

BATTLE = Option("Which mission, if you are in several", mission_names)
MISSION = Root(
    "mission", "Against the Shadow: raid missions on a battle board", common={"battle": BATTLE}
)
AREAS = "five units' areas in order, such as left left centre centre right, or l l c c r"


def _one_of(description: str, choices: Iterable[str], field: str = "") -> Option:
    return Option(description, lambda _: map(str, choices), field=field)


class MissionCog(Cog):
    start = MISSION.runs(
        mission.StartMission,
        "Set a mission up; whatever you do not choose is rolled",
        opponent=Option("Who plays the other side; without one you play both", person=True),
        dice=True,
        side=_one_of("The side that you play; the aggressor unless given", Force),
        aggressor=_one_of("Who attacks", Force),
        mission=_one_of("What the aggressor must do", Objective, field="objective"),
        district=_one_of("Where it is fought", District),
        no_terrain=_one_of("The area that gets no terrain", Area),
        manor=_one_of("In Terror, the area of the manor or outpost", Area),
        weather=_one_of("The weather", Weather),
        cultivated="In Plunder, fields instead of villages",
        specials="The monks in Sharuun and the Smiling Killers in Alvedar; on unless turned off",
        commander=_one_of(
            "The kind of unit that commands its side, such as Village Resistance", COMMANDERS
        ),
        riders_deploy=f"The Free Riders' {AREAS}",
        shadow_deploy=f"The Shadow's {AREAS}",
    )
    turn = MISSION.runs(
        mission.EndTurn,
        "Begin the battle, or end your side's turn",
        dice="For a new turn: the aggressor's D4 and D6, then the defender's",
    )
    board = MISSION.runs(mission.ShowBoard, "The board, with everything that can be done now")
    appoint = MISSION.runs(
        mission.Appoint,
        "Choose your command unit before the first turn",
        troop=Option("Which kind of unit commands", views.commander_names, ("battle",)),
    )
    deploy = MISSION.runs(
        mission.Deploy,
        "Choose your deployment before the first turn",
        areas=Option(f"Your {AREAS}", views.formation_names, ("battle", "side"), required=True),
        side=_one_of("Which side, if you play both; the aggressor unless given", Force),
    )
    garrison = MISSION.runs(
        mission.Garrison,
        "In Terror, choose the manor's defender before the first turn",
        unit=Option("Which unit", views.garrison_names, ("battle",), required=True),
    )
    place = MISSION.runs(
        mission.PlaceUnit,
        "Put a unit somewhere by hand; the log says so",
        unit=Option("Which unit", views.placeable_names, ("battle",)),
        to=Option("Where", views.destination_names, ("battle", "unit"), required=True),
    )
    handover = MISSION.runs(
        mission.PassSide,
        "Pass your side to another player",
        to=Option("Its new player", field="user", person=True),
        side=_one_of("Which side, if you play both or are a GM", Force),
    )
    conclude = MISSION.runs(mission.Conclude, "End a mission whose result can no longer change")
    concede = MISSION.runs(mission.Concede, "Give the mission to the other side")
    abandon = MISSION.runs(mission.Abandon, "Call a mission off, with no result")
    tally = MISSION.runs(
        mission.ShowTally, "Missions won by each side, district by district", player=False
    )
