"""Where recruits appear and scattered parties come back, so that every warrior has one party."""

from rules.core import Command, Draft, Event, Offer, Query, Refusal, listed, rule
from rules.turf.board import Board, Piece
from rules.turf.model import Party, head, heroes, members, warrior_meant
from rules.turf.retreats import gather_leaderless, host_in
from rules.turf.views import Asked
from rules.warband import Warband, Warrior, own_warband

MOST_BUTTONS = 25


class Station(Command):
    """Choose another street for a recruit, or for a party that has just come out of hiding."""

    tag = "turf.station"

    warband: int | None = None
    warrior: int | str
    street: int | str


class OpenStations(Query):
    tag = "turf.stations"

    warband: int | None = None
    warrior: int | None = None


class Stationed(Event):
    tag = "turf.stationed"

    warband: int
    who: str
    street: str
    may_choose: bool


def muster(board: Board, warband: Warband) -> None:
    """Bring the parties into line with the roster."""
    turf, roster = board.turfs[warband.id], [warrior.id for warrior in warband.warriors]
    for party in turf.parties:
        party.warriors = [id for id in party.warriors if id in roster]
    turf.parties = [party for party in turf.parties if party.warriors]
    turf.newcomers = [id for id in turf.newcomers if id in roster]
    if recruits := [id for id in roster if turf.party_of(id) is None]:
        turf.newcomers += recruits
        if host := _host(board, warband):
            host.party.warriors += recruits
        else:
            turf.parties.append(Party(warriors=recruits, street=None))
    come_back(board, warband, board.draft.charter.chapter - 1)
    gather_leaderless(board, warband)


def _host(board: Board, warband: Warband) -> Piece | None:
    """The party that newcomers join unless told otherwise: the leader's, if it is not tied up."""

    def drawbacks(piece: Piece) -> tuple[bool, ...]:
        party = piece.party
        return party.street is None, not party.can_move, warband.leader not in party.warriors

    led = [piece for piece in board.pieces_of(warband.id) if piece.has_hero]
    return min(led, key=drawbacks, default=None)


def come_back(board: Board, warband: Warband, chapter_ended: int) -> list[str]:
    """Those who have hidden long enough reappear, Heroes first. Returns where."""
    turf, city, lines = board.turfs[warband.id], board.city, []
    pieces = board.pieces_of(warband.id)
    due = [p for p in pieces if p.party.street is None and p.party.hides_through <= chapter_ended]
    for piece in sorted(due, key=lambda piece: not piece.has_hero):
        name, party = piece.name, piece.party
        if piece.has_hero:
            places = _own_refuges(board, warband) or filter(board.is_vacant, city.streets)
            party.street = city.nearest(turf.start, places)
            party.reappeared = party.hides_through > 0  # a first new Hero has no choice
        elif (host := _host(board, warband)) and host.party.street:
            party.street = host.party.street
            back = [each.id for each in members(warband, party.warriors) if not each.captor]
            turf.newcomers += [id for id in back if id not in turf.newcomers]
            turf.merge(party, host.party)
        if party.street:
            lines.append(f"{name} ({warband.name}): back, in {city.name(party.street)}.")
    return lines


def _own_refuges(board: Board, warband: Warband) -> list[int]:
    return [id for id in board.turfs[warband.id].streets if board.is_safe(id, warband.id)]


def choices_of_station(board: Board, warband: Warband) -> dict[int, list[int]]:
    """For each newcomer, and the head of each party that is back, the other streets open to it."""
    turf, choices = board.turf_of(warband), {}
    with_hero = [
        street
        for street in dict.fromkeys(party.street for party in turf.parties)
        if street and host_in(board, warband.id, street) and board.is_safe(street, warband.id)
    ]
    for party in turf.parties:
        streets: dict[int, list[int]] = {}
        for id in set(party.warriors).intersection(turf.newcomers):
            if heroes(warband, [other for other in party.warriors if other != id]):
                streets[id] = with_hero
        if party.reappeared and party.can_move:
            streets[head(warband, party.warriors).id] = _own_refuges(board, warband)
        for id, options in streets.items():
            if others := [street for street in options if street != party.street]:
                choices[id] = others
    return choices


def station_streets(draft: Draft, warrior: str) -> list[str]:
    """For autocomplete: where that warrior, or anyone, may appear instead."""
    board, warband = Board(draft), own_warband(draft)
    choices = choices_of_station(board, warband)
    who = [warrior_meant(warband, warrior).id] if warrior else choices
    return board.city.names({street for id in who for street in choices.get(id, ())})


@rule
def station(draft: Draft, command: Station) -> None:
    board, warband = Board(draft), own_warband(draft, command.warband)
    turf, street = board.turf_of(warband), board.city.street(command.street)
    warrior = warrior_meant(warband, command.warrior)
    party, options = turf.party_of(warrior.id), choices_of_station(board, warband).get(warrior.id)
    if not (party and options):
        raise Refusal(
            f"{warrior.name} has no other street to appear in. That choice is for recruits and "
            "for the Hero at the head of a party just out of hiding, until the next reveal."
        )
    if street.id not in options:
        raise Refusal(f"{warrior.name} can appear in {listed(board.city.names(options), 'or')}.")
    who = _who(warband, party, warrior)
    if who != warrior.name:
        party.street = street.id
    elif host := host_in(board, warband.id, street.id):
        party.warriors.remove(warrior.id)
        host.party.warriors.append(warrior.id)
    draft.announce(Stationed(warband=warband.id, who=who, street=street.name, may_choose=False))


def _who(warband: Warband, party: Party, warrior: Warrior) -> str:
    is_whole_party = party.reappeared and head(warband, party.warriors) is warrior
    return Piece(warband, party).name if is_whole_party else warrior.name


@rule
def open_stations(draft: Draft, command: OpenStations) -> None:
    board, warband = Board(draft), own_warband(draft, command.warband)
    turf = board.turf_of(warband)
    choices = choices_of_station(board, warband)
    choices = {id: streets for id, streets in choices.items() if command.warrior in (None, id)}
    if not choices:
        raise Refusal(f"Nobody in {warband.name} has another street to appear in.")
    names = {
        warrior.id: _who(warband, party, warrior)
        for warrior in warband.warriors
        if warrior.id in choices and (party := turf.party_of(warrior.id))
    }
    if len(names) > 1:
        question = "Who is to appear elsewhere?"
        offers = [
            Offer(label=name, command=OpenStations(warband=warband.id, warrior=id))
            for id, name in names.items()
        ]
    else:
        [(id, name)] = names.items()
        question = f"Where does {name} appear?"
        offers = [
            Offer(
                label=board.city.name(at),
                command=Station(warband=warband.id, warrior=id, street=at),
            )
            for at in sorted(choices[id], key=board.city.name)
        ]
    text = "Everyone is told." if len(offers) <= MOST_BUTTONS else "/turf station has more."
    draft.tell(Asked(question=question, text=text, offers=offers[:MOST_BUTTONS]))
