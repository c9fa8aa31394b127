from collections.abc import Iterator
from dataclasses import replace

from cogs.kit import Button, Card, Tone, card, cards_of, plain_buttons
from cogs.kit.text import bold, code, money, person, rolled, signed
from rules.chapter.results import ShowRecord
from rules.core import counted, folded, listed
from rules.core.asking import HOW_TO_UNDO
from rules.core.prose import lots
from rules.warband import STATS, Kind, ShowWarband, Warband, Warrior, rating
from rules.warband.approval import Answer, Declined, Parted, Proposed, RosterChanged
from rules.warband.builder import Build
from rules.warband.counters import CounterMoved
from rules.warband.founding import TreasuryOpened, WarbandFounded
from rules.warband.rating import base_rating, warrior_rating
from rules.warband.secrets import Peeked
from rules.warband.trading import Bought
from rules.warband.traits import WarbandTrait
from rules.warband.treasury import GoldMoved, Paid
from rules.warband.views import Roster

HEADINGS = {
    Kind.HERO: "Heroes",
    Kind.HENCHMEN: "Henchmen",
    Kind.HIRED_SWORD: "Hired swords",
    Kind.DRAMATIS_PERSONAE: "Dramatis Personae",
}


def roster_button(warband: int) -> Button:
    return Button("Roster", ShowWarband(id=warband))


def stash_line(warband: Warband) -> str:
    return f"Stash: {', '.join(lots(warband.stash))}"


@card
def founded(event: WarbandFounded) -> Card:
    faction = f"{event.faction}, played" if event.faction else "Played"
    result, lines = f"{faction} by {person(event.player)}.", [event.note] if event.note else []
    return Card(f"{event.name} enter the city", result, lines, tone=Tone.GOOD)


@card
def treasury_opened(event: TreasuryOpened) -> Card:
    return Card(
        f"The treasury of {event.name}",
        f"It holds {bold(money(event.gold))}.",
        [f"Build it by menus, or type {code('/warband hire')}."],
        [Button("Build it", Build(id=event.warband), primary=True)],
        tone=Tone.SECRET,
        in_place=True,
    )


@card
def changed(event: RosterChanged) -> Card:
    return Card(
        event.name,
        "\n".join(event.changes),
        [f"Rating {event.rating} · {counted(event.models, 'model')}"],
        [roster_button(event.warband)],
    )


@card
def parted(event: Parted) -> Card:
    shown = changed(event)
    return replace(shown, lines=[*shown.lines, HOW_TO_UNDO])


@card
def bought(event: Bought) -> Card:
    shown = changed(event)
    return replace(
        shown,
        lines=[*map(rolled, event.rolls), *event.notes, *shown.lines],
        controls=[*shown.controls, *plain_buttons([event.take_back])],
    )


@card
def proposed(event: Proposed) -> Card:
    preview = cards_of(event.preview)
    return replace(
        preview[0],
        heading=f"Change {event.proposal} waits for a GM's approval",
        title=f"{preview[0].title} ask for a change",
        lines=[line for line in preview[0].lines if line != HOW_TO_UNDO],
        controls=[
            Button("Approve", Answer(proposal=event.proposal, approve=True), primary=True),
            Button("Decline", Answer(proposal=event.proposal, approve=False)),
        ],
    )


@card
def declined(event: Declined) -> Card:
    asked = f"{person(event.player)} had asked for it."
    if event.too_dear:
        why = "A GM approved it, but the treasury no longer covers it. Ask again when it does."
        return Card("Change lapsed", event.summary, [asked, why])
    return Card("Change declined", event.summary, [asked])


@card
def gold_moved(event: GoldMoved) -> Card:
    reason = event.reason.removesuffix(".")
    return Card("Treasury", f"{signed(event.amount)}, making {money(event.balance)}. {reason}.")


@card
def counter_moved(event: CounterMoved) -> Card:
    reason = event.reason.removesuffix(".")
    return Card(event.counter, f"{signed(event.amount)}, making {event.balance}. {reason}.")


@card
def paid(event: Paid) -> Card:
    result = f"{bold(money(event.balance))} left."
    lines, controls = [f"{event.reason}."], plain_buttons(event.offers)
    return Card(f"Paid {money(-event.amount)}", result, lines, controls, tone=Tone.SECRET)


@card
def peeked(event: Peeked) -> Card:
    if event.by_undo:
        result = f"The purse and orders of {listed(event.warbands)} are open to {person(event.gm)}."
        return Card("The undo counts as a peek", result, tone=Tone.SECRET)
    result = f"{person(event.gm)} has looked at the purse or orders of {listed(event.warbands)}."
    return Card("A GM has peeked", result, tone=Tone.SECRET)


@card
def roster(event: Roster) -> Card:
    warband = event.warband
    lines = [*_holdings(event)]
    for kind, heading in HEADINGS.items():
        if warriors := warband.of_kind(kind):
            # Each warrior is one piece, so that a long roster is divided between them.
            first, *others = ("\n".join(_warrior(warband, each)) for each in warriors)
            lines += ["", f"{bold(heading)}\n{first}", *others]
    if not warband.warriors:
        lines += ["", f"No warriors yet. Add them with {code('/warband build')}."]
    about = [warband.faction, warband.alignment.capitalize(), "Retired" * warband.retired]
    return Card(
        warband.name,
        f"Rating {bold(rating(warband))} · {counted(warband.models, 'model')}"
        f" · {person(warband.player)}",
        lines,
        [Button("Record", ShowRecord(of=warband.id))],
        heading=" · ".join(filter(None, about)),
        tone=Tone.SECRET if event.purse else Tone.PLAIN,
        is_long=True,
    )


def counter_line(counters: dict[str, int]) -> str:
    return " · ".join(f"{name} {held}" for name, held in counters.items())


def _holdings(event: Roster) -> Iterator[str]:
    warband, purse = event.warband, event.purse
    if purse:
        debt = f" · owing {money(purse.debt)}" if purse.debt else ""
        yield f"🔒 {bold(money(purse.gold))} · {counted(purse.ambush_points, 'Ambush Point')}{debt}"
    yield (
        f"Wyrdstone {warband.wyrdstone} · slaves {warband.slaves}"
        f" · victory points {warband.victory_points}"
    )
    if event.counters:
        yield counter_line(event.counters)
    if event.secret_counters:
        yield f"🔒 {counter_line(event.secret_counters)}"
    yield f"Battles since a raid: {warband.battles_since_raid}"
    if warband.stash:
        yield stash_line(warband)
        if corrected := _item_traits(warband, warband.stash):
            yield f"Traits: {', '.join(corrected)}"
    traits = [each for each in warband.traits if isinstance(each, WarbandTrait)]
    if counts_as := [each.label for each in warband.traits if each not in traits]:
        yield f"Counts as: {', '.join(counts_as)}"
    yield from (f"• {note}" for note in dict.fromkeys([*(t.note for t in traits), *warband.notes]))


def _item_traits(warband: Warband, items: list[str]) -> list[str]:
    """List only those that the player has corrected: the others are plain from the item's name."""
    return [
        f"{item} ({', '.join(each.label for each in warband.item_traits(item)) or 'no traits'})"
        for item in dict.fromkeys(items)
        if folded(item) in warband.items
    ]


def _warrior(warband: Warband, warrior: Warrior) -> Iterator[str]:
    count = f" ×{warrior.count}" if warrior.kind is Kind.HENCHMEN else ""
    about = [warrior.type, "leader" * (warrior.id == warband.leader), "large" * warrior.large]
    each = f"{base_rating(warrior)} + {warrior.experience} XP"
    working = f"{warrior.count} × ({each})" if warrior.count > 1 else each
    yield " · ".join(filter(None, [bold(warrior.name) + count, *about]))
    yield f"\u2003Rating {working} = {warrior_rating(warrior)}"
    profile = [
        f"{stat}{warrior.profile[stat]}" if stat in warrior.profile else f"{stat}{signed(change)}"
        for stat in STATS
        if (change := warrior.changes.get(stat, 0)) or stat in warrior.profile
    ]
    away = [f"misses {counted(each.games, 'game')} ({each.reason})" for each in warrior.absences]
    if warrior.count > 1:
        away = [f"{away.count(each)} of them: {each}" for each in dict.fromkeys(away)]
    if warrior.captor:
        away.append(f"held captive by {warrior.captor}")
    spelt_out = {each.note for each in warrior.traits}
    notes = [note for note in warrior.notes if note not in spelt_out]
    skills = set(map(folded, warrior.skills))
    traits = [each.note for each in warrior.traits if folded(each.note) not in skills]
    traits += [f"Hates {each.words}" for each in warrior.hatreds]
    if traits := traits + _item_traits(warband, warrior.equipment):
        traits[0] = f"Traits: {traits[0]}"
    for details in ([" ".join(profile)], warrior.equipment, warrior.skills, traits, notes, away):
        if any(details):
            yield f"\u2003{', '.join(details)}"
