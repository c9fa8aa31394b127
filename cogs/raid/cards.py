"""The public cards of a raid."""

from collections.abc import Iterator

from cogs.kit import Card, Tone, bold, buttons, card, faces, italic, money, person, rolled, signed
from cogs.raid.board import heading, next_steps, raid_card, table_steps, townsfolk_steps
from cogs.warband import roster_button
from rules.core import counted, listed
from rules.effects import rulebook_tables
from rules.raid import Raid, tables
from rules.raid.ending import RaidEnded
from rules.raid.fighting import Captured, Lost
from rules.raid.plunder import Searched, Torched
from rules.raid.starting import RaidStarted
from rules.raid.townsfolk import InitiativeRolled, TownsfolkTaken, TurnEnded

SEARCHERS = "one Hero or two Henchmen, in an empty building"
READINESS = {2: "wild panic", 1: "caught unready", -1: "forewarned", -2: "cleared out"}


@card
def started(event: RaidStarted) -> Card:
    raid = event.raid
    modifier = raid.search_modifier
    player = f", played by {person(raid.townsfolk_player)}" if raid.townsfolk_player else ""
    beyond = {"Buildings": tables.BUILDINGS_BEYOND_D3, "Turns": tables.TURNS_BEYOND_D6}
    return Card(
        f"{event.raiders} fall on a settlement",
        ": ".join(filter(None, (raid.townsfolk_row.name, raid.townsfolk_row.text))),
        [
            f"{bold(counted(raid.buildings, 'building'))} to plunder in "
            f"{bold(counted(raid.turn_limit, 'turn'))}"
            + (f", searching at {bold(signed(modifier))}." if modifier else "."),
            f"{bold(_townsfolk(raid.townsmen, raid.inhabitants) or 'No townsfolk')}{player}.",
            f"A search takes {SEARCHERS}.",
            "",
            *(
                rolled(roll) + (f" +{beyond[roll.purpose]}" if roll.purpose in beyond else "")
                for roll in event.rolls
            ),
        ],
        [*next_steps(raid), *table_steps(raid)],
        heading=heading(raid),
        tone=Tone.GAME,
    )


def _townsfolk(townsmen: int, inhabitants: int) -> str:
    counts = [(townsmen, "Townsman", "Townsmen"), (inhabitants, "Inhabitant", "Inhabitants")]
    return listed(counted(*count) for count in counts if count[0])


@card
def searched(event: Searched) -> Card:
    modifier, bonus = event.townsfolk_modifier, event.bonus
    working = rolled(event.roll)
    if event.roll.total == 1:
        working += ", which always fails"
    elif modifier or bonus:
        working += f" {signed(modifier)} {READINESS.get(modifier, 'townsfolk')}" if modifier else ""
        working += f" {signed(bonus)} last search" if bonus else ""
        working += f" = {event.roll.total + modifier + bonus}"
    # Release 1.1 logged only the name of the rulebook's row.
    texts = {row.name: row.text for row in rulebook_tables()["raid_search"].rows}
    result = event.text or texts.get(event.find, event.find)
    if event.pieces:
        result += f": {bold(counted(event.pieces, 'piece'))}."
    return raid_card(
        event,
        f"{event.raiders} search building {event.building}",
        result,
        [
            working,
            *([rolled(event.jewellery_roll)] if event.jewellery_roll else []),
            italic(f"By {SEARCHERS}."),
        ],
        Tone.GOOD if event.pieces else Tone.GAME,
    )


@card
def torched(event: Torched) -> Card:
    burns = event.building in event.raid.burning
    lines = []
    if event.throw:
        lines.append(f'{rolled(event.throw)} = {event.throw.total}", needing {event.distance:g}"')
    if event.fire:
        lines.append(f"{rolled(event.fire)}, needing {event.needs}{'+' * (event.needs < 6)}")
    if burns:
        result = f"{bold('It burns.')} Everyone inside must get out."
    elif event.throw:
        result = "The torch goes out in the air." if event.fire else "The torch falls short."
    else:
        result = "It does not catch. That warrior can try again next turn."
    verb = "throw a torch at" if event.throw else "put a torch to"
    title = f"{event.raiders} {verb} building {event.building}"
    return raid_card(event, title, result, lines, Tone.GOOD if burns else Tone.GAME)


@card
def captured(event: Captured) -> Card:
    raid = event.raid
    taken = _townsfolk(max(event.townsmen, 0), max(event.inhabitants, 0))
    freed = _townsfolk(max(-event.townsmen, 0), max(-event.inhabitants, 0))
    result = f"{bold(taken)} taken{f' by {event.hero}' if event.hero else ''}. " if taken else ""
    result += f"{freed} struck from the count." if freed else ""
    held = _townsfolk(raid.captive_townsmen, raid.captive_inhabitants) or "nobody"
    lines = [f"Held: {held}. A Townsman makes a slave, and so do three Inhabitants."]
    return raid_card(event, f"{event.raiders} take captives", result.strip(), lines)


@card
def lost(event: Lost) -> Card:
    if event.taken_back:
        mistake = "Did not surrender" if event.surrender else "Not out of action"
        result = f"{mistake} after all: {bold(listed(event.who))}."
        return raid_card(event, f"{event.raiders} correct their losses", result)
    fate = "Surrendered, to miss the next two battles" if event.surrender else "Out of action"
    result = f"{fate}: {bold(listed(event.who))}."
    return raid_card(
        event, f"The townsfolk fight back against {event.raiders}", result, tone=Tone.BAD
    )


@card
def townsfolk_taken(event: TownsfolkTaken) -> Card:
    result = f"{person(event.raid.townsfolk_player or 0)} defends against {event.raiders}."
    controls = [*next_steps(event.raid), *table_steps(event.raid)]
    return raid_card(event, "The townsfolk have a player", result, controls=controls)


@card
def initiative(event: InitiativeRolled) -> Card:
    count = len(event.roll.faces)
    if count == 1:
        result = bold("Passed: may attack.") if event.passed else "Failed: does nothing this turn."
    else:
        result = f"{bold(f'{event.passed} of {count}')} may attack; the rest do nothing this turn."
    working = f"{rolled(event.roll)}, needing {tables.INHABITANT['I']} or less"
    controls = [*next_steps(event.raid), *townsfolk_steps(event.raid)]
    return raid_card(event, "Do the Inhabitants dare?", result, [working], controls=controls)


@card
def turn_ended(event: TurnEnded) -> Card:
    raid = event.raid
    title = f"{event.raiders} end turn {raid.turn - 1}"
    lines = [f"{rolled(event.roll)}, needing {_at_least(event.needed)}"] if event.roll else []
    if event.arrivals:
        result = f"{bold(f'{event.arrivals.total} Townsmen arrive')}, all along one table edge."
        lines += [rolled(event.arrivals), "They may move at once."]
    else:
        result = "No help arrives yet." if event.roll else "The townsfolk take their turn."
    tone = Tone.BAD if event.arrivals else Tone.GAME
    if not event.goes_on:
        return Card(title, result, [*lines, _time_left(raid)], tone=tone)
    controls = [*next_steps(raid), *townsfolk_steps(raid)]
    return raid_card(event, title, result, [*lines, _time_left(raid)], tone, controls)


def _time_left(raid: Raid) -> str:
    if raid.turn > raid.turn_limit:
        needed = _at_least(raid.reinforcements_need)
        return f"Stay past turn {raid.turn}, and help arrives on {needed}."
    left = raid.turn_limit - raid.turn + 1
    return bold("One turn left to get away.") if left == 1 else f"{left} turns left."


def _at_least(face: int) -> str:
    return f"{face}+" if face < 6 else "a 6"


@card
def ended(event: RaidEnded) -> Card:
    raid = event.raid
    total = event.trace.total - raid.slaves + len(raid.burning)
    trace = rolled(event.trace)
    if raid.slaves or raid.burning:
        trace += f" −{counted(raid.slaves, 'slave')}" if raid.slaves else ""
        trace += f" +{len(raid.burning)} burnt" if raid.burning else ""
        trace += f" = {total}".replace("-", "−")
    return Card(
        f"{event.raiders} {'are traced to their camp' if event.hurt_roll else 'get clean away'}",
        f"They bring home {bold(money(event.gold))} and {bold(counted(raid.slaves, 'slave'))}.",
        [
            *_losses(event),
            *event.experience,
            "",
            f"Jewellery {raid.jewellery} × {money(event.jewellery_price)}",
            f"{trace}; traced on 1 or less",
            *([rolled(event.hurt_roll)] if event.hurt_roll else []),
            *(
                f"One of {hurt.name} {faces(hurt.roll)} {'dies' if hurt.dead else 'recovers'}"
                for hurt in event.hurt
            ),
            *(result for hurt in event.hurt for result in hurt.results),
        ],
        [*buttons(event.next), roster_button(raid.warband)],
        heading="The raid is over",
        tone=Tone.BAD if event.hurt_roll else Tone.GOOD,
    )


def _losses(event: RaidEnded) -> Iterator[str]:
    if event.hurt:
        dead = sum(hurt.dead for hurt in event.hurt)
        hurt = counted(len(event.hurt), "henchman", "henchmen")
        yield f"The mob hurts {hurt}, and {bold(f'kills {dead}') if dead else 'kills none'}."
    elif event.hurt_roll:
        yield "The mob finds no henchmen to hurt."
    if event.surrendered:
        yield f"In the pillory for two battles: {listed(event.surrendered)}."
