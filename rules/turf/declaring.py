"""Declaring reinforcements, and rolling for them to arrive."""

from rules.battle import BeginBattle, Role, Status, cancel, finish, join
from rules.battle.model import battle_game
from rules.core import Draft, Model, Offer, Refusal, Roll, ask_first, cancel_alarm, listed, rule
from rules.core.event import Event, Live, Summons
from rules.fight.board import present_card
from rules.turf import tables
from rules.turf.board import Board, Piece
from rules.turf.brawls import (
    BrawlView,
    EndDeclarations,
    Reinforce,
    RollArrival,
    brawl_meant,
    brawl_view,
    called_to,
    offer_to_show,
    on_their_way,
    roll_scenario,
    undeclared,
)
from rules.turf.city import table_edge
from rules.turf.model import Brawl, head, warrior_meant
from rules.turf.retreats import offer_retreats, rout
from rules.turf.tables import Ground
from rules.turf.views import Asked
from rules.warband import Warband, own_warband

ALARM = "turf.declarations"


class Declared(Event):
    tag = "turf.declaration"

    warband: str
    street: str
    parties: list[str]  # none: it stays out
    is_rerolled: bool
    given_up: list[str] = []  # its streets that no party can defend any more
    brawl: BrawlView | None  # unless declarations end with this

    def live(self) -> Live | None:
        return self.brawl.battle.live() if self.brawl else None


class BrawlsReady(Event):
    tag = "turf.brawls_ready"

    brawls: list[BrawlView]
    remarks: list[str]

    def summons(self) -> Summons:
        return called_to(self.brawls)


@rule
def reinforce(draft: Draft, command: Reinforce) -> None:
    board, warband = Board(draft), own_warband(draft)

    def own(brawl: Brawl) -> list[Piece]:
        return [piece for piece in undeclared(board, brawl) if piece.warband is warband]

    cannot = f"{warband.name} have no free party next to a brawl that still takes declarations."
    brawl = brawl_meant(board, command, list(filter(own, board.brawls.values())), cannot)
    battle, street = board.battle(brawl), board.city.streets[brawl.street]
    if brawl.declare_until is None:
        raise Refusal(f"Declarations for {street.name} have ended.", offer_to_show(board, brawl))
    if not (able := own(brawl)):
        raise Refusal(
            f"{warband.name} have answered, or have no free party next to {street.name}. "
            "A party among enemies or on their turf is not free, nor one sent to another brawl."
        )
    if len(able) > 1 and not (command.party or command.everyone or command.stay_out):
        draft.tell(_which_party(board, brawl, able))
        return
    defensible = _defensible(board, warband)
    sent = [] if command.stay_out else _chosen(warband, able, command.party)
    for _, party in sent:
        party.brawl = brawl.id
        party.edge = table_edge(street, board.city.streets[party.street or street.id])
    if command.stay_out:
        brawl.declined.append(warband.id)
    if given_up := board.city.names(defensible - _defensible(board, warband)):
        streets = listed(given_up)
        loss = f"That gives up {streets} without a fight: no party of yours would defend it."
        ask_first(draft, command, loss, f"Give up {streets}")
    if is_further := bool(sent) and battle.side(warband.id) is None:
        join(draft, battle, warband, [])
        roll_scenario(board, brawl)
    draft.announce(
        Declared(
            warband=warband.name,
            street=street.name,
            parties=[piece.name for piece in sent],
            is_rerolled=is_further,
            given_up=given_up,
            brawl=brawl_view(board, brawl) if undeclared(board, brawl) else None,
        )
    )
    end_declarations(board, [each for each in declaring(board) if not undeclared(board, each)])


def _defensible(board: Board, warband: Warband) -> set[int]:
    """Return its invaded streets for which it has a party, or could still send one."""
    return {
        brawl.street
        for brawl in declaring(board)
        for piece in (*board.pieces_for(brawl), *undeclared(board, brawl))
        if brawl.owner == piece.warband.id == warband.id
    }


def _which_party(board: Board, brawl: Brawl, able: list[Piece]) -> Asked:
    offers = [
        Offer(
            label=f"{piece.name} ({piece.strength})",
            command=Reinforce(battle=brawl.id, party=head(piece.warband, piece.party.warriors).id),
        )
        for piece in able
    ]
    return Asked(
        question=f"Who goes to {board.city.name(brawl.street)}?",
        text="A party can make for one brawl only, and cannot be called back.",
        offers=[
            Offer(label="All of them", command=Reinforce(battle=brawl.id, everyone=True)),
            *offers,
        ],
    )


def _chosen(warband: Warband, able: list[Piece], reference: int | str | None) -> list[Piece]:
    if reference is None:
        return able
    warrior = warrior_meant(warband, reference)
    if chosen := [piece for piece in able if warrior.id in piece.party.warriors]:
        return chosen
    names = listed((piece.name for piece in able), "or")
    raise Refusal(f"{warrior.name} is not in a free party next to that brawl. Send {names}.")


def declaring(board: Board) -> list[Brawl]:
    return [brawl for brawl in board.brawls.values() if brawl.declare_until]


@rule
def end_declarations_now(draft: Draft, command: EndDeclarations) -> None:
    draft.require_gm("end the declarations")
    board = Board(draft)
    brawls = declaring(board)
    if command.battle is not None or command.street is not None:
        meant = brawl_meant(board, command, [], "")
        brawls = [brawl for brawl in brawls if brawl is meant]
    if not brawls:
        raise Refusal("Those declarations have ended already. See /battle status.")
    end_declarations(board, brawls)


def end_declarations(board: Board, brawls: list[Brawl]) -> None:
    """Silence declines."""
    card = BrawlsReady(brawls=[], remarks=[])
    if brawls:
        board.draft.announce(card)
    card.remarks = make_ready(board, brawls)
    card.brawls = [brawl_view(board, each) for each in brawls if each.street in board.brawls]


def make_ready(board: Board, brawls: list[Brawl]) -> list[str]:
    """Let brawls begin. Returns what else came of it: streets given up, and forfeits."""
    remarks = []
    for brawl in brawls:
        brawl.declare_until = board.battle(brawl).on_hold = None
    for brawl in brawls:
        if not any(piece.warband.id == brawl.owner for piece in board.pieces_for(brawl)):
            remarks += _give_up(board, brawl)
        if brawl.street in board.brawls:
            remarks += forfeit_the_absent(board, brawl)
    if not declaring(board):
        cancel_alarm(board.draft, ALARM)
    return remarks


def _lose_street(board: Board, brawl: Brawl) -> None:
    board.hand_over(brawl.street, None)
    brawl.owner, brawl.ground = None, Ground.LOST


def _give_up(board: Board, brawl: Brawl) -> list[str]:
    if brawl.owner is None:
        return []
    battle, owner = board.battle(brawl), board.warbands[brawl.owner]
    _lose_street(board, brawl)
    remark = f"{owner.name} give up {battle.street}."
    invaders = {piece.warband.name for piece in board.pieces_in(brawl.street)}
    if len(invaders) > 1:
        battle.sides = [side for side in battle.sides if side.warband != owner.id]
        roll_scenario(board, brawl)
        return [remark]
    board.drop(brawl)
    cancel(board.draft, battle, quietly=True)
    return [f"{remark} {listed(invaders)} take it at the close, without a fight."]


def absent_from(board: Board, brawl: Brawl) -> list[int]:
    """The warbands that can field nobody, not even later."""
    able = {piece.warband.id for piece in board.pieces_for(brawl) if piece.strength}
    return [side.warband for side in board.battle(brawl).sides if side.warband not in able]


def forfeit_the_absent(board: Board, brawl: Brawl) -> list[str]:
    if not (absent := absent_from(board, brawl)):
        return []
    draft, battle = board.draft, board.battle(brawl)
    remark = (
        f"{listed(board.warbands[id].name for id in absent)} can field nobody in {battle.street}."
    )
    staying = [side for side in battle.sides if side.warband not in absent]
    if len(staying) > 1:
        battle.sides = staying
        for id in absent:
            board.turfs[id].lost += 1
            rout(board, brawl, id)
            offer_retreats(board, board.warbands[id])
        if brawl.owner in absent:
            _lose_street(board, brawl)
            roll_scenario(board, brawl)
        elif len(staying) == 2 or not battle.in_role(Role.DEFENDER):
            roll_scenario(board, brawl)
        return [f"{remark} They forfeit."]
    if staying:
        finish(draft, battle, [staying[0].warband], forfeit=True, remark=remark)
    else:
        cancel(draft, battle, remark)
    del board.brawls[brawl.street]
    return []


class Arrival(Model):
    party: str
    roll: Roll
    edge: str | None  # None: not yet


class ArrivalsRolled(Event):
    tag = "turf.arrivals"

    warband: str
    turn: int
    arrivals: list[Arrival]
    brawl: BrawlView
    goes_on: bool = True  # False if the fight's card follows

    def live(self) -> Live | None:
        return None if self.goes_on else self.brawl.battle.live()


@rule
def roll_arrival(draft: Draft, command: RollArrival) -> None:
    board, warband = Board(draft), own_warband(draft, command.warband)

    def coming(brawl: Brawl) -> list[Piece]:
        return [piece for piece in on_their_way(board, brawl) if piece.warband is warband]

    nobody = f"{warband.name} have no party on its way to a brawl."
    brawl = brawl_meant(board, command, list(filter(coming, board.brawls.values())), nobody)
    battle, turn = board.battle(brawl), brawl.turns.get(warband.id, 1) + 1
    if not coming(brawl):
        raise Refusal(f"{warband.name} have no party on its way to {battle.street}.")
    show = offer_to_show(board, brawl)
    if battle.on_hold:
        raise Refusal(battle.on_hold, show)
    if battle.status is Status.ARRANGED:
        raise Refusal(
            "Parties arrive from the second turn. Begin the brawl first.",
            Offer(label="Begin the brawl", command=BeginBattle(battle=battle.id)),
        )
    if command.turn not in (None, turn):
        raise Refusal(f"That card is out of date: the next roll is for turn {turn}.", show)
    brawl.turns[warband.id] = turn
    arrivals = []
    for piece in coming(brawl):
        roll, party = draft.dice.roll(piece.name), piece.party
        has_come = roll.total >= tables.ARRIVES_ON
        arrivals.append(Arrival(party=piece.name, roll=roll, edge=party.edge if has_come else None))
        if has_come:
            party.street, party.edge = brawl.street, None
            join(draft, battle, warband, party.warriors)
    view = brawl_view(board, brawl)
    fight = present_card(draft, battle_game(battle.id))
    rolled = ArrivalsRolled(
        warband=warband.name, turn=turn, arrivals=arrivals, brawl=view, goes_on=not fight
    )
    for event in (rolled, *fight):
        draft.announce(event)
