"""A brawl from its outbreak to its first turn, and the arrivals after that."""

from collections.abc import Sequence
from dataclasses import replace

from cogs.kit import Button, Card, Choice, Menu, Tone, buttons, card
from cogs.kit.text import bold, faces, moment, person, with_commands
from cogs.turf.board import HEADING
from rules.battle import BeginBattle, Role, ShowBattle, Status
from rules.core import counted, listed
from rules.core.asking import HOW_TO_UNDO
from rules.turf import EndDeclarations
from rules.turf.brawls import BrawlView
from rules.turf.declaring import ArrivalsRolled, BrawlsReady, Declared
from rules.turf.outcomes import Forfeited, LeaderFelled
from rules.turf.tables import Ground
from rules.turf.views import BrawlRulesShown

MOST_CARDS = 3  # more brawls than this share one card, so as not to flood the channel


def brawl_cards(brawls: Sequence[BrawlView]) -> list[Card]:
    if len(brawls) <= MOST_CARDS:
        return [_brawl(each) for each in brawls]
    lines = []
    for each in brawls:
        lines.append(f"{bold(each.battle.title)}: {each.battle.versus}")
        if each.awaited:
            lines.append(f"\u2003May send a party: {' '.join(map(person, each.awaited))}")
    choices = [Choice(each.battle.title, each.battle.id, each.battle.versus) for each in brawls]
    controls: list[Button | Menu] = [Menu("Open a brawl", ShowBattle(), "battle", choices)]
    until = next((each.declare_until for each in brawls if each.declare_until), None)
    if until:
        controls.append(Button("GM: end declaring", EndDeclarations()))
    return [
        Card(
            counted(len(brawls), "brawl"),
            f"Declarations end {moment(until, 'R')}." if until else "They can begin.",
            lines,
            controls,
            tone=Tone.GAME,
        )
    ]


def _brawl(view: BrawlView) -> Card:
    battle = view.battle
    lines = [_ground(view) + (f" Scenario {faces(view.roll)}" if view.roll else "")]
    if defenders := [side.name for side in battle.in_role(Role.DEFENDER)]:
        attackers = [side.name for side in battle.in_role(Role.ATTACKER)]
        lines.append(f"{listed(attackers)} attack, {listed(defenders)} defend.")
    elif battle.status is Status.ARRANGED:
        lines.append("The lower rating chooses to attack or defend.")
    lines += ["", *view.notes]
    controls = buttons(view.offers)
    if view.declare_until:
        lines.append(f"Declarations end {moment(view.declare_until, 'R')}; silence stays out.")
    elif battle.status is Status.ARRANGED:
        controls.append(Button("Begin the brawl", BeginBattle(battle=battle.id), primary=True))
    else:
        controls.append(Button("Show the brawl", ShowBattle(battle=battle.id)))
    return Card(battle.title, battle.versus, lines, controls, f"Battle {battle.id}", Tone.GAME)


def _ground(view: BrawlView) -> str:
    return {
        Ground.UNCONTROLLED: "Nobody holds the street.",
        Ground.OCCUPIED: f"{view.owner} hold and occupy the street.",
        Ground.UNOCCUPIED: f"{view.owner} hold the street from next door, if they send a party.",
        Ground.LOST: "Its owner has lost the street.",
    }[view.ground]


@card
def declared(event: Declared) -> Card:
    if event.parties:
        title = f"{event.warband} make for {event.street}"
        result = f"They send {listed(event.parties)}."
    else:
        title, result = f"{event.warband} have answered", f"Nobody more goes to {event.street}."
    result += " With another warband in it, the scenario is settled anew." * event.is_rerolled
    if event.given_up:
        result += f"\nThat gives up {listed(event.given_up)}. {with_commands(HOW_TO_UNDO)}"
    if event.brawl is None:
        return Card(title, result, heading=HEADING, tone=Tone.GAME)
    brawl = _brawl(event.brawl)
    return replace(brawl, title=title, result=result, lines=[bold(brawl.title), *brawl.lines])


@card
def ready(event: BrawlsReady) -> list[Card]:
    cards = brawl_cards(event.brawls)
    if event.remarks or not cards:
        return [_remarks("Declarations have ended", event.remarks), *cards]
    return [replace(each, heading=f"{each.heading} · ready to play".strip(" ·")) for each in cards]


@card
def arrivals(event: ArrivalsRolled) -> Card:
    come = [each for each in event.arrivals if each.edge]
    view = event.brawl
    controls = [*buttons(view.offers), Button("Show the brawl", ShowBattle(battle=view.battle.id))]
    return Card(
        f"Help reaches {event.warband}" if come else f"{event.warband} wait for help",
        "\n".join(
            f"{each.party}: D6 {faces(each.roll)}, "
            + (f"arrives at the {bold(each.edge)}." if each.edge else "not yet.")
            for each in event.arrivals
        ),
        ["", *view.notes] if come and event.goes_on else [],
        controls if event.goes_on else [],
        f"{view.battle.title}, turn {event.turn}",
        Tone.GOOD if come else Tone.GAME,
    )


@card
def brawl_rules(event: BrawlRulesShown) -> Card:
    result = "" if event.rules else "The GM has switched them all off."
    return Card("House rules", result, event.rules, heading=HEADING, tone=Tone.GAME)


@card
def forfeited(event: Forfeited) -> Card:
    return _remarks("A forfeit", event.remarks)


def _remarks(title: str, remarks: Sequence[str]) -> Card:
    return Card(title, "\n".join(remarks), heading=HEADING, tone=Tone.GAME)


@card
def leader_felled(event: LeaderFelled) -> Card:
    return Card(
        f"A victory point for {event.victor}",
        f"Good against evil: they have killed or captured the leader of {event.victim}.",
        [f"They now have {counted(event.victory_points, 'victory point')}."],
        heading=HEADING,
        tone=Tone.GOOD,
    )
