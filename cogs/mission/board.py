"""What every card of a mission ends with: the board, in words and as a picture."""

from collections.abc import Iterator, Sequence
from functools import partial

from cogs.kit import Attachment, Card, Tone, bold, person, signed
from cogs.mission.controls import next_steps
from cogs.mission.picture import board_picture
from rules.core import counted, listed
from rules.mission import Mission, Place, Unit, tables
from rules.mission.board import is_taken, standing_in, supporter_of, vacant_areas
from rules.mission.model import ENEMY_FRONT, FRONT, MIDDLE, Combat, Modifier, slot
from rules.mission.orders import leaders_duty, must_go_on
from rules.mission.tables import Area, Force, Objective

SHORT = {Force.RIDERS: "Riders", Force.SHADOW: "Shadow"}
MARKER_FATES = {Place.AWAY: "carried to safety by", Place.ELIMINATED: "lost with"}


def mission_card(
    mission: Mission, title: str, result: str, lines: Sequence[str] = (), tone: Tone = Tone.GAME
) -> Card:
    paragraphs = [lines, list(_board(mission)), [*standing(mission)], list(_prompt(mission))]
    body = [line for part in paragraphs if part for line in ("", *part)]
    return Card(
        title,
        result,
        body[1:] if lines else body,
        next_steps(mission),
        heading=heading(mission),
        tone=tone,
        attachments=[Attachment("board.png", partial(board_picture, mission))],
    )


def heading(mission: Mission) -> str:
    turn = f"turn {mission.turn} of {mission.turn_limit}" if mission.turn else "set-up"
    return f"Mission {mission.id}, {turn} · {mission.weather.lower()}"


def _board(mission: Mission) -> Iterator[str]:
    """Area by area, from the defender's edge down, as in the picture."""
    aggressor, defender = (SHORT[side.force] for side in mission.sides)
    rows = {ENEMY_FRONT: f"{defender} front", MIDDLE: "Middle", FRONT: f"{aggressor} front"}
    grounds = {
        each.place: f" ({each.ground}{', marker' * (each.place in mission.lying_markers)})"
        for each in mission.terrain
    }
    for area in Area:
        held = listed(SHORT[side.force] for side in mission.sides if side.holds is area)
        yield bold(area.capitalize()) + (f" · {held} hold" if held else "")
        for depth, row in rows.items():
            place = slot(area, depth)
            units = standing_in(mission, mission.aggressor.force, place)
            if units or place in grounds:
                yield f"{row}{grounds.get(place, '')}: {_names(mission, units) or 'empty'}"
    for side in reversed(mission.sides):
        units = [unit for unit in mission.units_of(side.force) if not unit.in_line]
        yield f"{bold(f'{SHORT[side.force]} reserve')}: {_names(mission, units) or 'empty'}"


def _names(mission: Mission, units: list[Unit]) -> str:
    return ", ".join(_described(mission, unit) for unit in units)


def _described(mission: Mission, unit: Unit) -> str:
    notes = {
        "routed": unit.routed,
        "supported": unit.in_line and supporter_of(mission, unit),
        counted(len(mission.markers_on(unit)), "marker"): mission.markers_on(unit),
        "inside": mission.manor and mission.manor.holder == unit.id,
    }
    said = ", ".join(note for note, applies in notes.items() if applies)
    return f"{unit.name} ({said})" if said else unit.name


def standing(mission: Mission) -> Iterator[str]:
    """The losses, and how far the aggressor has come."""
    if lost := [unit.name for unit in mission.units if unit.place is Place.ELIMINATED]:
        yield f"Eliminated: {listed(lost)}"
    if mission.objective is Objective.PLUNDER:
        taken = sum(is_taken(mission, each) for each in mission.terrain)
        yield f"The aggressor holds {taken} of the 2 prizes."
    if manor := mission.manor:
        turns = f"{mission.turns_in_manor} of {tables.TURNS_TO_BURN} turns"
        yield f"Burning the {manor.ground}: {turns}"
    for marker in mission.markers:
        if marker.carrier is not None:
            carrier = mission.units[marker.carrier]
            fate = f"{MARKER_FATES.get(carrier.place, 'carried by')} {carrier.name}"
            yield f"{marker.area.capitalize()} marker: {fate}"


def _prompt(mission: Mission) -> Iterator[str]:
    if mission.is_over():
        return
    if not mission.turn:
        yield "Either player begins the battle."
        return
    if mission.combat:
        yield from combat_lines(mission, mission.combat)
        return
    yield from _dangers(mission)
    side = mission.active
    left = counted(side.actions, "action") if side.actions else "no actions"
    yield f"{bold(f'{side.force}: {left} left')} · {person(side.player)}"
    if side is mission.aggressor:
        yield f"Then the {mission.defender.force}: {counted(mission.defender.actions, 'action')}"
    if leaders_duty(mission):
        yield "The command unit must fill the vacant slot first."
    elif side.actions and not must_go_on(mission):
        yield "What is left need not be spent."


def _dangers(mission: Mission) -> Iterator[str]:
    if mission.objective not in tables.FOUGHT_PAST_A_VACANCY:
        for side in mission.sides:
            if gaps := vacant_areas(mission, side.force):
                yield (
                    f"{bold('Vacant:')} the {side.force} have nobody in the {listed(gaps)}, "
                    "and lose if the turn ends so."
                )
    if mission.quiet_turns and not mission.middle_entered:
        yield "If nobody enters a middle slot this turn, it is a draw."


def combat_lines(mission: Mission, combat: Combat) -> Iterator[str]:
    attacker, target = mission.units[combat.attacker], mission.units[combat.target]
    yield f"{bold(attacker.name)}: {modifiers(combat.attacker_modifiers) or 'no modifiers'}"
    yield f"{bold(target.name)}: {modifiers(combat.target_modifiers) or 'no modifiers'}"
    if combat.shooting:
        yield "The target of a shot gets no support."
    if (manor := mission.manor) and manor.holder in (attacker.id, target.id):
        firm = "" if is_taken(mission, manor) else ", and its defender cannot be driven out"
        yield f"The {manor.ground} is bad going{firm}."
    yield "Enter the outcome from your own rules, or roll on Cometfall's house table."


def modifiers(applied: list[Modifier]) -> str:
    return " ".join(f"{signed(each.amount)} {each.reason}" for each in applied)
