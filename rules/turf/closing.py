"""The close: streets change hands, the scattered return, and every warband loots its turf."""

from rules.core import Draft, Event, Model, Refusal, Section, chronicle, listed
from rules.postbattle import open_loot
from rules.turf import tables
from rules.turf.board import Board
from rules.turf.city import City
from rules.turf.declaring import declaring, end_declarations
from rules.turf.recruits import come_back
from rules.turf.retreats import plain_retreats
from rules.turf.views import MapView, map_view
from rules.warband import Kind, Warband, earn, may_retire, retire


class Loot(Model):
    warband: str
    streets: int
    heroes: int
    won_more: bool
    gained_street: bool
    special_dice: int
    gold: int
    wyrdstone: int
    paying: list[str]  # the streets that gold and wyrdstone come from

    @property
    def street_dice(self) -> int:
        return min(self.streets // tables.STREETS_PER_DIE, self.heroes)

    @property
    def dice(self) -> int:
        return self.street_dice + self.won_more + self.gained_street + self.special_dice


class StreetsSettled(Event):
    """Turf War's page of the chronicle."""

    tag = "turf.settled"

    map: MapView
    loot: list[Loot]


def close(draft: Draft) -> StreetsSettled | None:
    if draft.find(City) is None or not (board := Board(draft)).turfs:
        return None
    end_declarations(board, declaring(board))
    board = Board(draft)
    changes = [
        f"{warband.name}, {line}"
        for warband in board.warbands.values()
        for line in plain_retreats(board, warband)
    ]
    conquests = take_conquests(board)
    changes += [*conquests, *_claim(board)]
    for warband in board.warbands.values():
        changes += come_back(board, warband, draft.charter.chapter)
    for warband in board.warbands.values():
        changes += _eliminate(board, warband)
    for change in changes:
        chronicle(draft, Section.STREETS, change, is_headline=change in conquests)
    board = Board(draft)
    looters = [] if draft.charter.ended else board.warbands.values()
    loot = [_loot(board, warband) for warband in looters]
    for turf in board.turfs.values():
        turf.moves, turf.has_conquered, turf.won, turf.lost = [], False, 0, 0
        for party in turf.parties:
            party.engaged = party.retreated = False
    return StreetsSettled(map=map_view(board), loot=loot)


def take_conquests(board: Board) -> list[str]:
    """Streets won in brawls go to their winners."""
    city, lines = board.city, []
    for turf in board.turfs.values():
        for street in turf.conquests:
            loser = board.owners.get(street)
            board.hand_over(street, turf.id)
            whose = f" from {board.warbands[loser].name}" if loser else ""
            lines.append(f"{board.warbands[turf.id].name} win {city.name(street)}{whose}.")
            turf.has_conquered = True
        turf.conquests = []
    return lines


def _claim(board: Board) -> list[str]:
    city, lines = board.city, []
    for turf in board.turfs.values():
        claims = {
            party.street
            for party in turf.parties
            if party.street and not (party.retreated or party.routed_in)
            if party.street not in board.owners and party.street not in board.brawls
        }
        for street in sorted(claims):
            board.hand_over(street, turf.id)
        if claims:
            lines.append(f"{board.warbands[turf.id].name} claim {listed(city.names(claims))}.")
    return lines


def _eliminate(board: Board, warband: Warband) -> list[str]:
    if warband.of_kind(Kind.HERO) or board.turfs[warband.id].streets:
        return []
    try:
        may_retire(board.draft, warband)
    except Refusal:
        return [f"{warband.name} have no Hero and no street, and leave once their games are over."]
    retire(board.draft, warband)
    return [f"{warband.name} have no Hero and no street, and are out of the campaign."]


def _loot(board: Board, warband: Warband) -> Loot:
    draft, turf = board.draft, board.turfs[warband.id]
    streets = [board.city.streets[id] for id in turf.streets]
    loot = Loot(
        warband=warband.name,
        streets=len(streets),
        heroes=sum(hero.id not in turf.newcomers for hero in warband.of_kind(Kind.HERO)),
        won_more=turf.won > turf.lost,
        gained_street=turf.has_conquered,
        special_dice=sum(street.dice for street in streets),
        gold=sum(street.gold for street in streets),
        wyrdstone=sum(street.wyrdstone for street in streets),
        paying=[street.name for street in streets if street.gold or street.wyrdstone],
    )
    earn(draft, warband, loot.gold, f"Special locations, chapter {draft.charter.chapter}")
    warband.wyrdstone += loot.wyrdstone
    open_loot(draft, warband, f"Looting the streets, chapter {draft.charter.chapter}", loot.dice)
    return loot
