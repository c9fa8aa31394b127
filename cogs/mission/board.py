"""What every card of a mission ends with: the board, in words and as a picture."""

from collections.abc import Iterator, Sequence
from functools import partial

from cogs.kit import Attachment, Button, Card, Tone, bold, person, signed
from cogs.mission.controls import SHORT, next_steps
from cogs.mission.picture import draw_board, on_the_board
from rules.core import counted, listed
from rules.mission import Mission, Place, ShowBoard, Unit, tables
from rules.mission.board import is_taken, standing_in, supporter_of, vacant_areas
from rules.mission.model import ENEMY_FRONT, FRONT, MIDDLE, Combat, Modifier, slot
from rules.mission.orders import leaders_duty, must_go_on
from rules.mission.tables import Area, Objective
from rules.mission.victory import accomplished, by_vacancy, is_decided, quiet_ending

MARKER_FATES = {Place.AWAY: "safe with", Place.ELIMINATED: "lost with"}


def mission_card(
    mission: Mission,
    title: str,
    result: str,
    lines: Sequence[str] = (),
    tone: Tone = Tone.GAME,
    *,
    in_words: bool = False,
) -> Card:
    """The board in words would push a result off a phone's screen, so it is usually a tap away."""
    words = [] if in_words else [Button("In words", ShowBoard(mission=mission.id, words=True))]
    now = [*_progress(mission, in_words=False), *_prompt(mission)]
    return Card(
        title,
        result,
        [*lines, *now],
        next_steps(mission, *words),
        heading=heading(mission),
        tone=tone,
        attachments=[Attachment("board.png", partial(draw_board, mission), on_the_board(mission))],
    )


def heading(mission: Mission) -> str:
    turn = f"turn {mission.turn} of {mission.turn_limit}" if mission.turn else "set-up"
    return f"Mission {mission.id}, {turn} · {mission.weather.lower()}"


def board_lines(mission: Mission) -> Iterator[str]:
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
    yield from standing(mission)
    force, actions = mission.defender.force, mission.defender.actions
    if actions and force is not mission.acting and not mission.is_over():
        yield f"The {force} will have {counted(actions, 'action')}."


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


def standing(mission: Mission) -> list[str]:
    return [*_losses(mission), *_progress(mission)]


def _losses(mission: Mission) -> Iterator[str]:
    if lost := [unit.name for unit in mission.units if unit.place is Place.ELIMINATED]:
        yield f"Eliminated: {listed(lost)}"


def _progress(mission: Mission, in_words: bool = True) -> Iterator[str]:
    """How far the aggressor has come, once there is anything to tell."""
    taken = sum(is_taken(mission, each) for each in mission.terrain)
    if taken and mission.objective is Objective.PLUNDER:
        yield f"The aggressor holds {taken} of the 2 prizes."
    if (manor := mission.manor) and is_taken(mission, manor):
        turns = f"{mission.turns_in_manor} of {tables.TURNS_TO_BURN} turns"
        yield f"Burning the {manor.ground}: {turns}"
    for marker in mission.markers:
        if marker.carrier is not None:
            carrier = mission.units[marker.carrier]
            if in_words or not carrier.on_board:  # the picture shows who carries one
                fate = f"{MARKER_FATES.get(carrier.place, 'carried by')} {carrier.name}"
                yield f"{marker.area.capitalize()} marker: {fate}"


def _prompt(mission: Mission) -> Iterator[str]:
    if mission.is_over():
        return
    if not mission.turn:
        if len(mission.players) == 1:
            yield "You play both sides."
        return
    if mission.combat:
        yield from combat_lines(mission, mission.combat)
        return
    if is_decided(mission):
        yield from list(_dangers(mission)) or ["Nothing can change the result now."]
        return
    yield from _dangers(mission)
    side = mission.active
    left = counted(side.actions, "action") if side.actions else "no actions"
    yield f"{bold(f'{side.force}: {left} left')} · {person(side.player)}"
    if leaders_duty(mission):
        yield "The command unit must fill the vacant slot first."
    elif side.actions and not must_go_on(mission):
        yield f"{bold('End turn')} leaves it to the commander."


def _dangers(mission: Mission) -> Iterator[str]:
    if accomplished(mission):
        yield bold(f"The {mission.aggressor.force} win when this turn ends.")
        return
    if (verdict := by_vacancy(mission)) and verdict.winner:
        loser = mission.enemy_of(verdict.winner)
        gaps = listed(vacant_areas(mission, loser))
        yield f"{bold(f'Vacant {gaps}:')} the {loser} lose if the turn ends so."
    elif mission.quiet_turns and not mission.middle_entered:
        winner = quiet_ending(mission).winner
        result = f"the {winner} win" if winner else "it is a draw"
        yield f"If nobody enters a middle slot this turn, {result}."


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
    yield f"After {bold('Always roll')}, every attack is rolled as it is made."


def modifiers(applied: list[Modifier]) -> str:
    return " ".join(f"{signed(each.amount)} {each.reason}" for each in applied)
