"""The public map, as its picture and its card show it. Sealed orders never come near it."""

from rules.battle import as_named_now
from rules.combat.house_rules import switches_of
from rules.core import Draft, Event, Model, Offer, Query, rule
from rules.turf.board import Board, Piece
from rules.turf.city import Street, city_of
from rules.turf.model import head
from rules.turf.tables import house_rules_in_force


class PartyView(Model):
    name: str
    street: int | None
    models: int
    state: str = ""


class Holder(Model):
    warband: int
    name: str
    streets: list[int]
    parties: list[PartyView]
    moves: list[tuple[int, int]]


class MapView(Model):
    title: str
    chapter: int
    streets: dict[int, Street]
    holders: list[Holder]
    brawls: dict[int, str]  # by street: who plays what


def map_view(board: Board) -> MapView:
    draft = board.draft
    battles = {street: board.battle(brawl) for street, brawl in board.brawls.items()}
    return MapView(
        title=draft.charter.name,
        chapter=draft.charter.chapter,
        streets=board.city.streets,
        holders=[
            Holder(
                warband=id,
                name=board.warbands[id].name,
                streets=turf.streets,
                parties=[party_view(piece) for piece in board.pieces_of(id)],
                moves=turf.moves,
            )
            for id, turf in board.turfs.items()
        ],
        brawls={
            street: f"{each.scenario}, {as_named_now(board.draft, each).versus}"
            for street, each in battles.items()
        },
    )


def party_view(piece: Piece) -> PartyView:
    party, state = piece.party, ""
    if party.street is None:
        state = f"scattered through chapter {party.hides_through}"
        if not piece.has_hero:
            is_held = head(piece.warband, party.warriors).captor
            state = "held captive" if is_held else "hiding until they can rejoin a Hero"
    elif party.routed_in is not None:
        state = "must retreat"
    elif party.brawl is not None:
        state = "on the way to a brawl" if party.edge else "in a brawl"
    return PartyView(name=piece.name, street=party.street, models=piece.strength, state=state)


class ShowMap(Query):
    tag = "turf.map"

    share: bool = False
    in_words: bool = False  # instead of the picture


MAP = Offer(label="Map", command=ShowMap())


class MapShown(Event):
    tag = "turf.map_shown"

    map: MapView
    in_words: bool


@rule
def show_map(draft: Draft, command: ShowMap) -> None:
    shown = MapShown(map=map_view(Board(draft)), in_words=command.in_words)
    if command.share:
        draft.announce(shown)
    else:
        draft.tell(shown)


class ShowStreets(Query):
    tag = "turf.streets"


class StreetsShown(Event):
    tag = "turf.streets_shown"

    streets: dict[int, Street]


@rule
def show_streets(draft: Draft, command: ShowStreets) -> None:
    draft.tell(StreetsShown(streets=city_of(draft).streets))


class ShowBrawlRules(Query):
    tag = "turf.brawl_rules"


class BrawlRulesShown(Event):
    tag = "turf.brawl_rules_shown"

    rules: list[str]


@rule
def show_brawl_rules(draft: Draft, command: ShowBrawlRules) -> None:
    draft.tell(BrawlRulesShown(rules=house_rules_in_force(switches_of(draft))[1:]))


class Asked(Event):
    """A command that could mean several things asks its sender which."""

    tag = "turf.asked"

    question: str
    text: str
    offers: list[Offer]
