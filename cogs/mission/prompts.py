"""The private cards of a mission."""

from collections.abc import Sequence
from dataclasses import replace

from cogs.kit import Button, Card, Choice, Menu, Tone, bold, buttons, card, plain_buttons
from cogs.mission.board import board_lines, heading, mission_card
from cogs.mission.briefing import WEATHER, aim, opponents, stakes
from cogs.mission.controls import order_menus, set_up_choices
from rules.mission import Abandon, Concede, Mission, PlaceUnit, ShowMore
from rules.mission.combat import StopRolling
from rules.mission.lookup import offer_to_show
from rules.mission.views import (
    BoardShown,
    MoreShown,
    PlacesOffered,
    RulesShown,
    SetUpShown,
    ShowRules,
)

RULES = {
    "Actions": "must be spent while any can be, but for those that the commander can take. "
    "Each unit moves once and attacks once; a charge is both. A unit can be attacked once a turn.",
    "Hold": "bars actions in that area. Reserves may still move in, and Riders who do may attack.",
    "The command unit": "takes two actions at most, and may leave them unused. "
    "It cannot both support and rally.",
    "Support": "is +1 from the reserve for an action, and +1 from a friend in the area who "
    "touches no enemy. Neither helps against shooting.",
    "The house table": "is Cometfall's own: a D6 each, plus modifiers. Losing by 1 or 2 is a "
    "recoil, by 3 a rout, and by more elimination.",
}


def _menu(
    mission: Mission,
    title: str,
    result: str = "",
    lines: Sequence[str] = (),
    controls: Sequence[Button | Menu] = (),
) -> Card:
    return Card(title, result, lines, controls, heading(mission), Tone.GAME, in_place=True)


@card
def board_shown(event: BoardShown) -> list[Card]:
    """The words come first, so that the picture and the menus share the last screen."""
    mission = event.mission
    lines = ["", *board_lines(mission), "", "It is over." if mission.is_over() else aim(mission)]
    words = _menu(mission, mission.title, opponents(mission), lines)
    if event.words:
        return [replace(words, controls=plain_buttons([offer_to_show(mission)]))]
    if event.words is False:
        return [replace(mission_card(mission, mission.title, ""), in_place=True)]
    return [words, mission_card(mission, "The board", "", in_words=True)]


@card
def set_up_shown(event: SetUpShown) -> Card:
    mission = event.mission
    return _menu(
        mission,
        "Change the set-up",
        "What you choose here replaces what was rolled, and the channel is told.",
        ["Left and right are as in the picture."],
        [control for force in event.forces for control in set_up_choices(mission, force)],
    )


@card
def more_shown(event: MoreShown) -> Card:
    mission = event.mission
    id, step = mission.id, mission.step
    controls: list[Button | Menu] = [*buttons([offer_to_show(mission)])]
    if mission.always_rolls:
        controls.append(Button("Stop rolling at once", StopRolling(mission=id, step=step)))
    if event.concedes:
        label = f"Concede for the {event.concedes}"
        controls.append(Button(label, Concede(mission=id, step=step), danger=True))
    if event.may_abandon:
        controls.append(Button("Call it off", Abandon(mission=id, step=step), danger=True))
    if units := [mission.units[each] for each in event.placeable]:
        choices = [Choice(unit.name, unit.name, unit.place.capitalize()) for unit in units]
        controls.insert(0, Menu("Place a unit by hand", ShowMore(mission=id), "unit", choices))
    if event.may_pass:
        controls[:0] = order_menus(mission, mission.aggressor.force)
    controls.insert(
        len(controls) - event.may_abandon - bool(event.concedes),
        Button("General rules", ShowRules()),
    )
    return _menu(
        mission,
        "How this mission is played",
        aim(mission),
        [stakes(mission), WEATHER[mission.weather]],
        controls,
    )


@card
def rules_shown(event: RulesShown) -> Card:
    rules = [f"{bold(subject)} {rule}" for subject, rule in RULES.items()]
    return Card("The rules of every mission", lines=rules, tone=Tone.GAME)


@card
def places_offered(event: PlacesOffered) -> Card:
    mission = event.mission
    unit = mission.units[event.unit]
    shown = _menu(mission, f"{unit.name} cannot be placed just now")
    if not event.places:
        return replace(shown, controls=plain_buttons([offer_to_show(mission)]))
    place = PlaceUnit(mission=mission.id, step=mission.step, unit=unit.name)
    choices = [Choice(each.capitalize(), each) for each in event.places]
    return replace(
        shown,
        title=f"Where does {unit.name} go?",
        result="It costs no action. The channel and the log will say that it was done by hand.",
        controls=[Menu("Choose a place", place, "to", choices)],
    )
