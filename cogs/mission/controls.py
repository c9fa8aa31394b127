"""The buttons and menus under the board. They offer only what is legal now."""

from collections.abc import Iterator
from dataclasses import replace

from cogs.kit import Button, Choice, Menu
from rules.mission import Appoint, Conclude, Deploy, EndTurn, Garrison, PickOrder, ShowTally, tables
from rules.mission.board import seen_by, vacant_areas
from rules.mission.combat import Outcome, SettleCombat, possible_outcomes
from rules.mission.deploying import appointable, formations, garrison_choices, line_units
from rules.mission.model import Combat, Mission, Place, Unit
from rules.mission.orders import Order, Verb, is_charge, is_leader_action, legal_orders, must_go_on
from rules.mission.tables import Area, Force, Harm, Troop
from rules.mission.victory import is_decided
from rules.mission.views import ShowMore, ShowSetUp

SHORT = {Force.RIDERS: "Riders", Force.SHADOW: "Shadow"}
SHORT_TROOPS = {Troop.RESISTANCE: "Resistance", Troop.KILLERS: "Killers"}
MENUS = {
    "Attack": (Verb.ATTACK, Verb.SHOOT),
    "Move": (Verb.MOVE, Verb.SWITCH),
    "Support and command": (Verb.RALLY, Verb.ASSASSINATE, Verb.SUPPORT, Verb.WAIT),
    "Pass a marker (free)": (Verb.PASS,),
}
HARMS = {
    Harm.RECOIL: ("recoils", "One slot back"),
    Harm.ROUT: ("is routed", "To the reserve, until rallied"),
    Harm.ELIMINATED: ("is eliminated", "Off the board"),
}


def next_steps(mission: Mission, *extras: Button) -> list[Button | Menu]:
    if mission.is_over():
        return [Button("Tally by district", ShowTally()), *extras]
    if not mission.turn:
        return list(_set_up_steps(mission, *extras))
    id, step = mission.id, mission.step
    menus, buttons = order_menus(mission, mission.acting), []
    if combat := mission.combat:
        settle = SettleCombat(mission=id, step=step)
        menus.insert(0, Menu("Enter the outcome", settle, "outcome", _outcomes(mission, combat)))
        buttons.append(Button("Roll on the house table", settle, primary=True))
        buttons.append(Button("Always roll", SettleCombat(mission=id, step=step, always=True)))
    elif not must_go_on(mission):
        if is_decided(mission):
            buttons.append(Button("End the mission", Conclude(mission=id, step=step), primary=True))
        is_next = not (buttons or (mission.active.actions and menus))
        buttons.append(Button("End turn", EndTurn(mission=id, step=step), primary=is_next))
    return [*menus, *buttons, Button("More", ShowMore(mission=id)), *extras]


def _set_up_steps(mission: Mission, *extras: Button) -> Iterator[Button | Menu]:
    id, step = mission.id, mission.step
    if units := garrison_choices(mission):
        question = f"{SHORT[mission.defender.force]}: who holds the {mission.house}?"
        choices = [Choice(unit.name, unit.name) for unit in units]
        yield Menu(question, Garrison(mission=id, step=step), "unit", choices)
    yield Button("Begin the battle", EndTurn(mission=id, step=step), primary=True)
    yield Button("More", ShowMore(mission=id))
    yield from extras
    yield Button("Change the set-up", ShowSetUp(mission=id))


def set_up_choices(mission: Mission, force: Force) -> Iterator[Button | Menu]:
    id, step, units = mission.id, mission.step, line_units(mission, force)
    if choices := [_formation(units, areas) for areas in formations(mission, force)]:
        deploy = Deploy(mission=id, step=step, side=force)
        yield Menu(f"{SHORT[force]}: choose a deployment", deploy, "areas", choices)
    for troop in appointable(mission):
        if tables.COMMANDERS[troop] is force:
            yield Button(f"Put {troop} in command", Appoint(mission=id, step=step, troop=troop))


def _formation(units: list[Unit], areas: tuple[Area, ...]) -> Choice:
    troops = [unit.troop for unit in units]
    odd = [
        f"{SHORT_TROOPS.get(unit.troop, unit.name)} {area}"
        for unit, area in zip(units, areas, strict=True)
        if troops.count(unit.troop) == 1
    ]
    counts = ", ".join(f"{areas.count(area)} {area}" for area in Area)
    return Choice(" · ".join([counts, *odd]), " ".join(areas))


def order_menus(mission: Mission, force: Force) -> list[Menu]:
    orders = [order for order in legal_orders(mission) if mission.units[order.unit].force is force]
    menus = []
    for number, (name, verbs) in enumerate(MENUS.items()):
        offered = [order for verb in verbs for order in orders if order.verb is verb]
        if choices := [_choice(mission, order) for order in offered]:
            pick = PickOrder(mission=mission.id, step=mission.step, menu=number)
            menus.append(Menu(name, pick, "order", choices))
    if len(menus) == len(MENUS):  # many moves take two rows, and the buttons need the fifth
        last, before = menus.pop(), menus.pop()
        name = "Support, command · Pass a marker"
        menus.append(replace(before, placeholder=name, choices=[*before.choices, *last.choices]))
    return menus


def _choice(mission: Mission, order: Order) -> Choice:
    notes = [_explained(mission, order)]
    if is_leader_action(mission, order):
        spent = mission.active.leader_actions
        notes.append(f"leader action {spent + 1} of {tables.LEADER_ACTIONS}")
    if mission.always_rolls and order.verb in MENUS["Attack"]:
        notes.append("rolled at once")
    return Choice(_label(mission, order), order.code, " · ".join(notes))


def _label(mission: Mission, order: Order) -> str:
    unit, target = mission.units[order.unit].name, mission.units[order.target].name
    return {
        Verb.ATTACK: f"{unit} {'charges' if is_charge(mission, order) else 'attacks'} {target}",
        Verb.SHOOT: f"{unit} shoots at {target}",
        Verb.MOVE: f"{unit} → {order.to}",
        Verb.SWITCH: f"{unit} relieves {target}",
        Verb.SUPPORT: f"{unit} supports {target}",
        Verb.RALLY: f"Rally {target}",
        Verb.WAIT: "Leave an action unused",
        Verb.ASSASSINATE: "Send the monks after the leader",
        Verb.PASS: f"{unit} passes to {target}",
    }[order.verb]


def _explained(mission: Mission, order: Order) -> str:
    unit, target = mission.units[order.unit], mission.units[order.target]
    if order.verb is Verb.MOVE:
        return _move_explained(mission, order)
    there = seen_by(unit.force, target)
    charge = f"Advances to the {there.area} middle and fights"
    return {
        Verb.ATTACK: charge if is_charge(mission, order) else f"In the {there}",
        Verb.SHOOT: f"Across the {there.area}, at no risk",
        Verb.SWITCH: f"They swap the reserve and the {there}",
        Verb.SUPPORT: "+1 until your next turn",
        Verb.RALLY: f"Needs {tables.RALLY}+",
        Verb.WAIT: "The commander keeps it",
        Verb.ASSASSINATE: f"Once a game: {tables.ASSASSINATION}+ wins the mission",
        Verb.PASS: f"In the {there}",
    }[order.verb]


def _move_explained(mission: Mission, order: Order) -> str:
    unit = mission.units[order.unit]
    if order.to is Place.AWAY:
        return "Its markers are safe, and it does not return"
    area = unit.place.area
    friends = [each for each in mission.units_of(unit.force) if each.place.area is area]
    if area and area is not order.to.area and friends == [unit]:
        return f"Leaves the {area} vacant!"
    if order.to.area in vacant_areas(mission, unit.force):
        return f"Fills the vacant {order.to.area}"
    return f"From the {unit.place}"


def _outcomes(mission: Mission, combat: Combat) -> list[Choice]:
    return [
        Choice(
            outcome_words(mission, combat, outcome),
            outcome.name,
            HARMS[outcome.harm][1] if outcome.harm in HARMS else None,
        )
        for outcome in possible_outcomes(mission, combat)
    ]


def outcome_words(mission: Mission, combat: Combat, outcome: Outcome) -> str:
    if outcome.harm is Harm.NONE:
        return "No result"
    return f"{mission.units[outcome.loser(combat)].name} {HARMS[outcome.harm][0]}"
