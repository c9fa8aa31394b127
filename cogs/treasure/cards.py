"""The public cards of a hunt."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from cogs.battle import absentees
from cogs.kit import Button, Card, Tone, buttons, card
from cogs.kit.text import bold, faces, money, person, rolled, table, with_commands
from cogs.postbattle import report_card
from cogs.treasure.board import heading, hunt_card, picture, to_come
from rules.core import Roll, counted, listed
from rules.core.asking import HOW_TO_UNDO
from rules.treasure import Deploy, Hunt, JoinHunt, LeaveHunt, SetVariants, ShowGroups, tables
from rules.treasure.deploying import Deployed
from rules.treasure.fighting import monster_offers
from rules.treasure.gathering import Gathering, SplitChosen
from rules.treasure.model import Arrival, Turned
from rules.treasure.rewards import CounterTurned, Rewarded
from rules.treasure.tables import Face
from rules.treasure.turns import Faltered, TurnBegun
from rules.warband import STATS


@card
def gathering(event: Gathering) -> Card:
    hunt = event.hunt
    prize = (
        "Scatter ten counters, numbered 1 to 10: each warband keeps what it turns over."
        if hunt.with_counters
        else "The winner rolls for Hidden Treasure."
    )
    pace = "on 5+ in turn 1, and one easier each turn" if hunt.fast else "on 4+ from turn 2"
    return Card(
        f"{counted(len(hunt.hunters), 'warband')} after the treasure",
        event.news,
        [
            *(f"• {each.name} · {person(event.players[each.warband])}" for each in hunt.hunters),
            "",
            f"A Skirmish without rout tests: the last warband standing wins. {prize}",
            f"Each starts with one small group. The others come {pace}.",
        ],
        _gathering_steps(hunt),
        heading=heading(hunt),
        tone=Tone.GAME,
    )


def _gathering_steps(hunt: Hunt) -> list[Button]:
    counters, fast = hunt.with_counters, hunt.fast
    join = [Button("Join", JoinHunt(battle=hunt.id))] if len(hunt.hunters) < tables.ZONES else []
    return [
        Button("Deploy", Deploy(battle=hunt.id), primary=True),
        *join,
        Button("My groups", ShowGroups(battle=hunt.id)),
        Button(
            "No counters" if counters else "Use counters",
            SetVariants(battle=hunt.id, counters=not counters),
        ),
        Button("Usual pace" if fast else "Play fast", SetVariants(battle=hunt.id, fast=not fast)),
        Button("Drop out", LeaveHunt(battle=hunt.id)),
    ]


@card
def split_chosen(event: SplitChosen) -> Card:
    hunter = event.hunt.hunter(event.warband)
    return Card(
        f"{hunter.name} divide",
        f"Into {counted(len(hunter.groups), 'group')}.",
        [f"• {group.label}" for group in hunter.groups],
        _gathering_steps(event.hunt),
        heading=heading(event.hunt),
        tone=Tone.GAME,
    )


@card
def deployed(event: Deployed) -> list[Card]:
    hunt, lines = event.hunt, []
    for arrival in event.first_groups:
        lines.append(f"{bold(hunt.hunter(arrival.warband).name)} · {_where(arrival)}")
    for side in event.sides:
        if bonus := event.underdog.get(side.warband):
            lines.append(f"Underdogs: {side.name}, +{bonus} XP each.")
        if side.missing:
            missing = listed(f"{absentees(each)} ({each.reason})" for each in side.missing)
            lines.append(f"{side.name} are without {missing}.")
    if event.split_again:
        lines.append(f"The roster has changed the groups of {listed(event.split_again)}.")
    zones = " ".join(faces(roll) for each in event.first_groups for roll in each.zone_rolls)
    versus = " v ".join(side.name for side in event.sides)
    thread = f"{tables.SCENARIO}: {versus}" if event.begins else None
    set_up = Card(
        "The first groups arrive",
        'Set up in this order, within 8" of the edge.',
        [
            *lines,
            *map(rolled, event.wound_rolls),
            f"Set-up: {_roll_off(event.set_up_rolls)}",
            f"Zones D8 {zones}",
            f"Turn order: {_roll_off(event.order_rolls)}",
        ],
        heading=heading(hunt),
        tone=Tone.GAME,
        thread=thread,
    )
    opening = TurnBegun(hunt=hunt, players=event.players, arrival=event.opening)
    shown = turn_begun(opening)
    return [set_up, replace(shown, attachments=shown.attachments or [picture(hunt)], thread=thread)]


def _roll_off(rolls: list[Roll]) -> str:
    by_warband = defaultdict(list)
    for roll in rolls:
        by_warband[roll.purpose].append(faces(roll))
    return ", ".join(f"{name} {' '.join(dice)}" for name, dice in by_warband.items())


def _where(arrival: Arrival) -> str:
    assert arrival.group and arrival.group.zone
    zone = arrival.group.zone
    return f"Zone {zone} ({tables.edge_of(zone)}): {arrival.group.label}"


@card
def turn_begun(event: TurnBegun) -> Card:
    hunt, arrival = event.hunt, event.arrival
    if arrival.group:
        result = f"{bold('A group comes on.')} {_where(arrival)}"
    elif arrival.roll:
        result = "Nobody comes."
    else:
        result = "Reinforcements begin in turn 2." if hunt.current.reserves else "Play on."
    lines = [f"{rolled(arrival.roll)}, needing {arrival.needs}+"] if arrival.roll else []
    lines += [*map(rolled, arrival.zone_rolls), to_come(hunt.current)]
    attachments = [picture(hunt, arrival.group.zone)] if arrival.group else []
    title = f"Turn {hunt.turn}: {hunt.current.name}" if event.goes_on else "Reinforcements"
    return hunt_card(event, title, result, lines, attachments, goes_on=event.goes_on)


@card
def faltered(event: Faltered) -> Card:
    hunt = event.hunt
    hunter = hunt.hunter(event.warband)
    if event.how == "rout":
        title, result = "rout", "They quit the field."
    elif event.how == "send":
        title, result = "fight on", "A group comes at the start of their next turn, without a roll."
    elif hunter.out:
        title, result = "are wiped out", "They have nobody left to send."
    else:
        title = "have nothing on the table"
        result = "They must send a group or rout, and play waits for that."
    if len(hunt.standing) == 1:
        result += f" {bold(hunt.standing[0].name)} are the last standing."
    lines = [] if event.how == "send" else [with_commands(HOW_TO_UNDO)]
    return hunt_card(
        event, f"{hunter.name} {title}", result, lines, tone=Tone.BAD, goes_on=event.goes_on
    )


def counter_text(counter: Turned) -> str:
    if monster := tables.MONSTERS.get(counter.face):
        return f"A {monster.name}"
    return {
        Face.WYRDSTONE: f"{counted(counter.amount, 'shard')} of wyrdstone",
        Face.ARTEFACT: "A magical artefact",
        Face.GEMS: f"Gems worth {money(counter.amount)}",
        Face.WEAPONS: "An Armourer's find",
    }[counter.face]


@card
def counter_turned(event: CounterTurned) -> Card:
    counter = event.counter
    monster = tables.MONSTERS.get(counter.face)
    lines = [*(_monster(monster, event.moderator) if monster else _treasure(event))]
    if event.spare:
        lines.append(f"The typed {event.spare.total} does not fit this counter, and is set aside.")
    shown = hunt_card(
        event,
        f"{event.hunt.hunter(counter.warband).name} turn counter {counter.number}",
        f"{bold(counter_text(counter))}{' charges!' if monster else '.'}",
        lines,
        tone=Tone.BAD if monster else Tone.GOOD,
    )
    if not monster:
        return shown
    usual = [replace(each, primary=False) for each in shown.controls if isinstance(each, Button)]
    return replace(shown, controls=[*buttons(monster_offers(event.hunt, counter)), *usual])


def _monster(monster: tables.Monster, moderator: int | None) -> Iterator[str]:
    yield "It is in combat with every model that touches the counter."
    yield from table(STATS, monster.profile)
    yield monster.rules
    if moderator:
        yield f"{person(moderator)} controls it, or else a player with no models near."
    else:
        yield "A GM who is not playing controls it, or else a player with no models near."


def _treasure(event: CounterTurned) -> Iterator[str]:
    if event.hero:
        yield f"{event.hero} gains 1 XP."
    if event.roll:
        times = f" × {tables.GOLD_PER_GEM_PIP}" if event.counter.face is Face.GEMS else ""
        yield rolled(event.roll) + times
    yield f"It is {'paid' if event.roll else 'rolled for'} when the result is confirmed."


@card
def rewarded(event: Rewarded) -> Card:
    title = "count their finds" if event.from_counters else "take the treasure"
    return replace(
        report_card(f"{event.name} {title}", event.report, tables.SCENARIO), tone=Tone.GOOD
    )
