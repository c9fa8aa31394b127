"""The cards that carry the map: its founding, the reveal's moves, and the close."""

from collections.abc import Iterator
from dataclasses import replace

from cogs.kit import Attachment, Button, Card, Tone, bold, card, code, money
from cogs.turf.board import HEADING, map_card
from cogs.turf.brawl_cards import brawl_cards
from cogs.turf.emblems import BRAWL, SPECIAL, emblem
from rules.core import counted, listed
from rules.postbattle.commands import ShowSequence
from rules.turf import MapView, PlaceRest, ShowMap, ShowParties, ShowStreets, Street, write_map
from rules.turf.closing import Loot, StreetsSettled
from rules.turf.editing import CityChanged
from rules.turf.founding import CityFounded, Placed
from rules.turf.revealing import PartiesMoved
from rules.turf.tables import STREETS_PER_DIE
from rules.turf.views import MapShown, StreetsShown

EMOJI_STYLE = "\ufe0f"
MAP = Button("Map", ShowMap())
IN_WORDS = Button("Map in words", ShowMap(in_words=True))
STREETS = Button("Streets and links", ShowStreets())
PARTIES = Button("My parties", ShowParties())
PLACE_REST = Button("Place all who are left", PlaceRest(), primary=True)


@card
def founded(event: CityFounded) -> Card:
    size = counted(len(event.map.streets), "street")
    return map_card(
        event.map,
        "The city is mapped",
        f"{size}, {'newly generated' if event.is_generated else 'from the GM’s file'}.",
        [
            *event.notes,
            f"Give out starting streets with {code('/turf place')}, or let the bot pick fair ones.",
            f"{code('/turf street')} changes links and adds special locations.",
        ],
        [PLACE_REST, STREETS],
    )


@card
def placed(event: Placed) -> Card:
    starts = "\n".join(f"{warband}: {bold(street)}" for warband, street in event.starts.items())
    if event.map is None:
        left = [f"Still to place: {listed(event.left)}."]
        return Card("On the map", starts, left, [PLACE_REST], HEADING, Tone.GAME)
    how = [f"Split up and move in secret: {bold('My parties')}, or {code('/orders move')}."]
    return map_card(event.map, "Everyone is on the map", starts, how, [PARTIES, IN_WORDS])


@card
def changed(event: CityChanged) -> Card:
    return Card(event.street, "\n".join(event.changes), controls=[MAP], heading="The map changes")


@card
def shown(event: MapShown) -> Card:
    view = event.map
    free = len(view.streets) - sum(len(holder.streets) for holder in view.holders)
    result = f"{counted(len(view.streets), 'street')}, {free} of them nobody's."
    lines = [*_tally(view), *_brawls(view)]
    city = map_card(view, "The city", result, lines, [PARTIES, IN_WORDS, STREETS])
    if event.in_words:
        city = replace(
            city, lines=[*_in_words(view)], controls=[PARTIES, MAP, STREETS], attachments=[]
        )
    return replace(city, is_long=True, in_place=True)


def _tally(view: MapView) -> Iterator[str]:
    for holder in view.holders:
        places = [view.streets[party.street].name for party in holder.parties if party.street]
        where = f"in {listed(dict.fromkeys(places))}" if places else "no party in sight"
        streets = counted(len(holder.streets), "street")
        yield f"{emblem(holder.warband)} {bold(holder.name)}: {streets} · {where}"


def _brawls(view: MapView) -> Iterator[str]:
    for street, game in view.brawls.items():
        yield f"{BRAWL}{EMOJI_STYLE} {bold(view.streets[street].name)}: {game}"


def _in_words(view: MapView) -> Iterator[str]:
    for holder in view.holders:
        yield ""
        yield f"{emblem(holder.warband)} {bold(holder.name)}"
        held = sorted(view.streets[id].name for id in holder.streets)
        yield f"Holds {listed(held) or 'nothing'}."
        for party in holder.parties:
            where = [view.streets[party.street].name] if party.street else []
            state = ", ".join(filter(None, [*where, party.state]))
            yield f"{party.name} ({party.models}): {state}"
        if holder.moves:
            yield f"Moved: {_moves(view, holder.moves)}"
    specials = [street for street in view.streets.values() if street.is_special]
    if view.brawls or specials:
        yield ""
    yield from _brawls(view)
    yield from (f"{SPECIAL} {bold(street.name)}: {_special(street)}" for street in specials)


def _moves(view: MapView, moves: list[tuple[int, int]]) -> str:
    ways = (f"{view.streets[a].name} → {view.streets[b].name}" for a, b in dict.fromkeys(moves))
    return "; ".join(ways)


def _special(street: Street) -> str:
    income = _income(street.gold, street.wyrdstone)
    income += [counted(street.dice, "loot die", "loot dice")] * bool(street.dice)
    return " · ".join(filter(None, [f"{listed(income)} a chapter" * bool(income), street.note]))


def _income(gold: int, wyrdstone: int) -> list[str]:
    return [money(gold)] * bool(gold) + [counted(wyrdstone, "shard")] * bool(wyrdstone)


@card
def streets(event: StreetsShown) -> Card:
    by_id = event.streets
    lines = []
    for street in sorted(by_id.values(), key=lambda street: street.name):
        lines.append(f"{bold(street.name)}: {', '.join(by_id[id].name for id in street.adjacent)}")
        lines += [f"\u2003{SPECIAL} {_special(street)}"] * street.is_special
    return Card(
        "Streets and links",
        f"A GM can edit the attached table and send it with {code('/turf setup')}.",
        lines,
        heading=HEADING,
        attachments=[Attachment("map.csv", lambda: write_map(list(by_id.values())))],
        is_long=True,
    )


@card
def moved(event: PartiesMoved) -> list[Card]:
    view = event.map
    moves = [
        f"{emblem(holder.warband)} {bold(holder.name)}: {_moves(view, holder.moves)}"
        for holder in view.holders
        if holder.moves
    ]
    overview = map_card(
        view,
        "The parties move",
        f"{counted(len(event.brawls), 'brawl')} to play." if event.brawls else "No brawl.",
        [*(moves or ["Nobody leaves their street."]), *event.remarks],
        [IN_WORDS],
    )
    return [replace(overview, is_long=True), *brawl_cards(event.brawls)]


@card
def settled(event: StreetsSettled) -> Card:
    if not event.loot:
        return map_card(event.map, "The streets at the end", "No loot follows.", [], [IN_WORDS])
    looted = map_card(
        event.map,
        "The streets are looted",
        "Roll all your dice and keep six; each slave spent adds one.",
        [line for loot in event.loot for line in _loot(loot)],
        [Button("My loot", ShowSequence(loot=True), primary=True), PARTIES, IN_WORDS],
        Tone.GOOD,
    )
    return replace(looted, is_long=True)


def _loot(loot: Loot) -> Iterator[str]:
    income = "".join(f" + {each}" for each in _income(loot.gold, loot.wyrdstone))
    yield f"{bold(loot.warband)}: {counted(loot.dice, 'die', 'dice')}{income}"
    is_capped = loot.street_dice < loot.streets // STREETS_PER_DIE
    cap = f" (only {counted(loot.heroes, 'Hero', 'Heroes')})" * is_capped
    working = [f"{loot.street_dice} for {counted(loot.streets, 'street')}{cap}"]
    working += ["1 for more wins than losses"] * loot.won_more
    working += ["1 for a street won"] * loot.gained_street
    working += [f"{loot.special_dice} for special locations"] * bool(loot.special_dice)
    yield f"\u2003{' + '.join(working)}"
    if income:
        yield f"\u2003Income from {listed(loot.paying)}"
