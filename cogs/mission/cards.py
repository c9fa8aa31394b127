"""The public cards of a mission."""

from dataclasses import replace

from cogs.kit import Card, Tone, bold, card, code, faces, person, rolled, table
from cogs.mission.board import combat_lines, heading, mission_card, modifiers, standing
from cogs.mission.briefing import WEATHER, aim, opponents, vacancy
from cogs.mission.controls import SHORT, next_steps, outcome_words
from rules.core import Roll, counted, listed
from rules.mission import Place, Verb, tables
from rules.mission.acting import Ordered
from rules.mission.combat import CombatSettled, RollingStopped, score
from rules.mission.deploying import Appointed, Deployed, Garrisoned, line_units
from rules.mission.ending import MissionEnded, ResultPosted, Tally
from rules.mission.handover import SidePassed
from rules.mission.model import MIDDLE, Ending, Side
from rules.mission.placing import Placed
from rules.mission.starting import MissionStarted
from rules.mission.tables import Area, Harm, Weather
from rules.mission.turns import HandedOver, HourReported, TurnBegan


@card
def started(event: MissionStarted) -> Card:
    mission = event.mission
    lines = [f"{aim(mission)} {vacancy(mission)}"]
    if mission.weather is not Weather.CLEAR:
        lines.append(WEATHER[mission.weather])
    thrown = {roll.purpose: [roll] for roll in event.premise_rolls} | {
        "Terrain": event.terrain_rolls,
        "Deployment": event.deployment_rolls,
        "Weather": event.weather_rolls,
    }
    if dice := [f"{name} {_together(rolls)}" for name, rolls in thrown.items() if rolls]:
        lines.append(" · ".join(dice))
    shown = mission_card(mission, mission.title, opponents(mission), lines)
    return replace(shown, thread=mission.name)


def _together(rolls: list[Roll]) -> str:
    dice = [face for roll in rolls for face in roll.faces]
    return faces(Roll(purpose="", sides=6, faces=dice, typed=sum(roll.typed for roll in rolls)))


@card
def appointed(event: Appointed) -> Card:
    name = event.mission.commander(event.force).name
    title = f"The {event.force} choose their command unit"
    return mission_card(event.mission, title, f"{bold(name)} leads them.")


@card
def deployed(event: Deployed) -> Card:
    units = line_units(event.mission, event.force)
    names = {area: listed(unit.name for unit in units if unit.place.area is area) for area in Area}
    result = " ".join(f"{bold(area.capitalize())}: {names[area] or 'nobody'}." for area in Area)
    return mission_card(event.mission, f"The {event.force} choose their deployment", result)


@card
def garrisoned(event: Garrisoned) -> Card:
    mission = event.mission
    result = f"{bold(mission.units[event.unit].name)} will defend the {mission.house}."
    return mission_card(mission, f"The {mission.defender.force} choose a garrison", result)


def _allowance(side: Side) -> str:
    return f"{bold(counted(side.actions, 'action'))}; the {side.holds} holds."


@card
def turn_began(event: TurnBegan) -> Card:
    mission = event.mission
    lines = [f"{mission.units[id].name} has picked up a marker." for id in event.picked_up_by]
    if mission.weather is not event.weather_before:
        lifted = event.weather_before is Weather.FOG
        lines.append(bold("The fog lifts." if lifted else "It starts to rain: shooting is at −1."))
    for side, actions, areas in zip(
        mission.sides, event.rolls[::2], event.rolls[1::2], strict=True
    ):
        hold = f"{faces(areas)} {side.holds} holds"
        lines.append(f"{SHORT[side.force]}: actions {faces(actions)} · {hold}")
    title = f"Turn {mission.turn}: the {mission.acting} act"
    return mission_card(mission, title, _allowance(mission.active), lines)


@card
def handed_over(event: HandedOver) -> Card:
    mission = event.mission
    title = f"Turn {mission.turn}: the {mission.acting} answer"
    leader, went = mission.commander(mission.acting), event.leader_went_to
    lines = [f"{leader.name} has had to fill the {went}, for one action."] if went else []
    return mission_card(mission, title, _allowance(mission.active), lines)


@card
def ordered(event: Ordered) -> Card:
    mission, order = event.mission, event.order
    unit, target = mission.units[order.unit], mission.units[order.target]
    if mission.combat and order.verb is not Verb.PASS:
        verb = "shoots at" if mission.combat.shooting else "charges" if event.charge else "attacks"
        return Card(
            f"{unit.name} {verb} {target.name}",
            f"{'Into' if event.charge else 'From'} the {unit.place}.",
            list(combat_lines(mission, mission.combat)),
            next_steps(mission),
            heading=heading(mission),
            tone=Tone.GAME,
        )
    lines = []
    if event.roll:
        needs = tables.RALLY if order.verb is Verb.RALLY else tables.ASSASSINATION
        lines.append(f"{rolled(event.roll)}, needing {needs}+")
    return mission_card(mission, *_order_told(event), lines)


def _order_told(event: Ordered) -> tuple[str, str]:
    mission, order = event.mission, event.order
    unit, target = mission.units[order.unit], mission.units[order.target]
    match order.verb:
        case Verb.MOVE if order.to is Place.AWAY:
            return f"{unit.name} leaves the board", "What it carried is safe."
        case Verb.MOVE:
            return f"{unit.name} moves", f"To the {bold(order.to)}."
        case Verb.SWITCH:
            return f"{unit.name} relieves {target.name}", f"In the {bold(unit.place)}."
        case Verb.SUPPORT:
            return f"{unit.name} supports {target.name}", "+1 until that side next acts."
        case Verb.RALLY:
            result = "It is still running." if target.routed else bold("It rallies.")
            return f"The commander calls {target.name} back", result
        case Verb.ASSASSINATE:
            return "The monks strike", "The leader survives, and there is no second attempt."
        case Verb.PASS:
            return f"{unit.name} passes a marker", f"To {bold(target.name)}."
    return f"{unit.name} waits", "A leader action goes unused."


@card
def combat_settled(event: CombatSettled) -> Card:
    mission, combat, harm = event.mission, event.combat, event.outcome.harm
    loser = mission.units[event.outcome.loser(combat)]
    result = bold(outcome_words(mission, combat, event.outcome))
    if event.stood_firm:
        result = f"{bold(f'{loser.name} holds the {mission.house}')}, ignoring the {harm}"
    elif harm is Harm.RECOIL:
        result += f" to the {loser.place}"
    elif harm is Harm.ELIMINATED and (markers := mission.markers_on(loser)):
        result += f", and {counted(len(markers), 'marker')} lost with it"
    result += "."
    if event.new_garrison is not None:
        result += f" {mission.units[event.new_garrison].name} takes over the {mission.house}."
    attacker, target = mission.units[combat.attacker], mission.units[combat.target]
    verb = "charges" if event.charge else "against"
    title = f"{attacker.name} {verb} {target.name}{' (house table)' if event.rolls else ''}"
    return mission_card(mission, title, result, _working(event))


def _working(event: CombatSettled) -> list[str]:
    if not event.rolls:
        return ["Entered by the players."]
    applied = event.combat.attacker_modifiers, event.combat.target_modifiers
    return [
        f"{roll.purpose}: D6 {faces(roll)}"
        + (f" {modifiers(each)} = {score(roll, each)}" if each else "")
        for roll, each in zip(event.rolls, applied, strict=True)
    ]


@card
def rolling_stopped(event: RollingStopped) -> Card:
    return mission_card(event.mission, "Attacks wait for their outcome", "Enter it, or roll.")


@card
def placed(event: Placed) -> Card:
    name = event.mission.units[event.unit].name
    return mission_card(
        event.mission, f"{name} is placed by hand", f"{event.was.capitalize()} → {bold(event.now)}."
    )


@card
def side_passed(event: SidePassed) -> Card:
    new = event.mission.side(event.force).player
    result = f"{person(new)} takes over from {person(event.old)}."
    return mission_card(event.mission, f"The {event.force} change hands", result)


@card
def hour_reported(event: HourReported) -> Card:
    mission = event.mission
    strengths, lines = [], []
    for side in mission.sides:
        units = mission.units_of(side.force)
        strengths.append(f"the {side.force} have {counted(len(units), 'unit')}")
        advanced = sum(unit.place.depth >= MIDDLE for unit in units)
        routed = sum(unit.routed for unit in units)
        lines.append(f"{SHORT[side.force]}: {advanced} in or past the middle, {routed} routed")
    return Card(
        f"Report for hour {mission.turn // tables.TURNS_IN_AN_HOUR}: {mission.title}",
        f"After turn {mission.turn}, {listed(strengths)}.",
        [*lines, *standing(mission)],
        heading=heading(mission),
    )


@card
def ended(event: MissionEnded) -> Card:
    mission = event.mission
    winner = mission.verdict and mission.verdict.winner
    lines = [f"{rolled(event.roll)}, needing {tables.ASSASSINATION}+"] if event.roll else []
    lines += [f"Victory to {person(mission.side(winner).player)}."] if winner else []
    if mission.verdict and mission.verdict.ending in (Ending.CONCEDED, Ending.ABANDONED):
        lines.append(f"A mistake? A GM can take it back with {code('/gm undo')}.")
    tone = Tone.GOOD if winner else Tone.PLAIN
    return mission_card(mission, event.headline, event.reason, lines, tone)


@card
def tally(event: Tally) -> Card:
    riders = sum(each.riders for each in event.scores)
    shadow = sum(each.shadow for each in event.scores)
    rows = [[each.district, each.riders, each.shadow, each.draws] for each in event.scores]
    return Card(
        "The war in Lower Erenland",
        f"Missions won: Free Riders {bold(riders)}, Shadow Forces {bold(shadow)}.",
        table(["District", "Riders", "Shadow", "Draws"], *rows),
    )


@card
def result_posted(event: ResultPosted) -> Card:
    return replace(tally(event), heading=event.headline)
