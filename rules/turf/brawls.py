"""Brawls breaking out, and what their cards say."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from rules.battle import ShowBattle, arrange, as_named_now, join, roll_off, set_scenario
from rules.battle.model import Battle, Status
from rules.combat.house_rules import switches_of
from rules.core import Command, Costly, Draft, Model, Offer, Refusal, Roll, Rolling, counted, listed
from rules.effects import table_called
from rules.postbattle import AFTER_BRAWL
from rules.postbattle.rolling import apply_to_all
from rules.turf import tables
from rules.turf.board import Board, Piece
from rules.turf.house_rules import TurfRules
from rules.turf.model import TURF, Brawl, heroes
from rules.turf.tables import Ground
from rules.turf.views import MAP
from rules.warband import Warband, Warrior, rating, warband_of


class InBrawl(Command):
    """A button names the battle; a slash command names the street, or means the only one."""

    battle: int | None = None
    street: str | None = None


class Reinforce(InBrawl, Rolling, Costly):
    tag = "turf.reinforce"

    party: int | str | None = None  # any warrior in it
    everyone: bool = False
    stay_out: bool = False


class EndDeclarations(InBrawl):
    """Of every brawl, unless one is named."""

    tag = "turf.declared"


class RollArrival(InBrawl, Rolling):
    tag = "turf.arrive"

    warband: int | None = None
    turn: int | None = None


class BrawlView(Model):
    battle: Battle
    ground: Ground
    owner: str | None
    roll: Roll | None
    notes: list[str]
    declare_until: datetime | None
    awaited: list[int]  # players who have yet to declare
    players: list[int]
    offers: list[Offer]


def open_brawl(board: Board, street: int, ground: Ground) -> Brawl:
    draft, pieces = board.draft, board.pieces_in(street)
    owner = board.owners.get(street)
    sides = dict.fromkeys([*filter(None, [owner]), *(piece.warband.id for piece in pieces)])
    warbands = [board.warbands[id] for id in sides]
    battle = arrange(
        draft, warbands, family=TURF, street=board.city.name(street), steps=AFTER_BRAWL
    )
    battle.on_hold = (
        f"Reinforcements for {battle.street} are still being declared: /turf reinforce. "
        "A GM can end that with /turf declared."
    )
    until = draft.now + timedelta(hours=draft.rules_of(TurfRules).declare_hours)
    brawl = Brawl(id=battle.id, street=street, ground=ground, owner=owner, declare_until=until)
    board.brawls[street] = draft.add(brawl)
    for warband in warbands:
        join(draft, battle, warband, [])
    for warband, party in pieces:
        party.brawl = brawl.id
        join(draft, battle, warband, party.warriors)
    roll_scenario(board, brawl)
    return brawl


def roll_scenario(board: Board, brawl: Brawl) -> None:
    battle, street = board.battle(brawl), board.city.name(brawl.street)
    sides, name, brawl.roll = len(battle.sides), tables.STREET_BRAWL, None
    if key := tables.chart_for(brawl.ground, sides):
        chart = table_called(board.draft, key)
        row, brawl.roll = tables.roll_chart(board.draft.dice, chart, street)
        name = row.name or name
        apply_to_all(board.draft, chart, row, (board.warbands[s.warband] for s in battle.sides))
    if brawl.ground is Ground.OCCUPIED:
        set_scenario(battle, name, defender=brawl.owner)
    elif sides > 2:
        set_scenario(battle, name, defender=_highest_rated(board, battle))
    else:
        set_scenario(battle, name, attacker=brawl.owner)


def _highest_rated(board: Board, battle: Battle) -> int:
    warbands = [board.warbands[side.warband] for side in battle.sides]
    claims = {warband.id: (rating(warband), warband.models) for warband in warbands}
    return roll_off(board.draft, battle.sides, by=lambda side: claims[side.warband]).warband


def undeclared(board: Board, brawl: Brawl) -> list[Piece]:
    """The parties that may still be sent."""
    if brawl.declare_until is None:
        return []
    nearby = board.within_reach(brawl.street)
    return [piece for piece in nearby if piece.warband.id not in brawl.declined]


def brawl_meant(board: Board, command: InBrawl, fitting: list[Brawl], otherwise: str) -> Brawl:
    """The one that is named, else the only one of the `fitting`."""
    if command.battle is not None:
        if brawl := board.draft.find(Brawl, command.battle):
            return brawl
        raise Refusal("That brawl is over. /turf map shows those that are left.", MAP)
    if command.street is not None:
        street = board.city.street(command.street)
        if street.id in board.brawls:
            return board.brawls[street.id]
        raise Refusal(f"There is no brawl in {street.name}. /turf map shows where they are.", MAP)
    if len(fitting) > 1:
        streets = listed(board.city.names(brawl.street for brawl in fitting), "or")
        raise Refusal(
            f"That could mean {streets}. Open one, or say which with the street option.",
            *(offer_to_show(board, brawl) for brawl in fitting),
        )
    if not fitting:
        raise Refusal(otherwise)
    return fitting[0]


def offer_to_show(board: Board, brawl: Brawl) -> Offer:
    street = board.city.name(brawl.street)
    return Offer(label=f"Brawl in {street}", command=ShowBattle(battle=brawl.id))


def called_to(brawls: list[BrawlView]) -> list[int]:
    """Return the players whom each brawl waits for, or else all who are in it."""
    return [player for brawl in brawls for player in brawl.awaited or brawl.players]


def brawl_view(board: Board, brawl: Brawl) -> BrawlView:
    battle = board.battle(brawl)
    return BrawlView(
        battle=as_named_now(board.draft, battle),
        ground=brawl.ground,
        owner=board.warbands[brawl.owner].name if brawl.owner else None,
        roll=brawl.roll,
        notes=list(notes_on(board, brawl)),
        declare_until=brawl.declare_until,
        awaited=list(dict.fromkeys(each.warband.player for each in undeclared(board, brawl))),
        players=[board.warbands[side.warband].player for side in battle.sides],
        offers=list(offers_in(board, brawl)),
    )


def notes_on(board: Board, brawl: Brawl) -> Iterator[str]:
    """Each side's rout number, who tests for it, and who is coming."""
    pieces, switches = board.pieces_for(brawl), switches_of(board.draft)
    sides = board.battle(brawl).sides
    for side in sides:
        warband = board.warbands[side.warband]
        able = {each.id: each.present for each in warband.warriors if each.id in (side.party or ())}
        fielded = {id: models for id, models in (side.fielded or able).items() if models}
        if models := sum(fielded.values()):
            at, who = tables.rout_number(models, switches), _who_tests(warband, list(fielded))
            strength = f"{warband.name}: {counted(models, 'warrior')}"
            if len(sides) > 2:  # three lines for each would not fit a phone
                yield f"{strength}, rout tests at {at} out, by {who}"
            else:
                yield from (strength, f"• Rout tests at {at} out of action", f"• Taken by {who}")
        else:
            yield f"{warband.name}: nobody there yet"
        for piece in pieces:
            if piece.warband is warband and piece.party.edge:
                yield f"• {piece.name} ({piece.strength}) is coming to the {piece.party.edge}"
    if any(piece.party.edge for piece in pieces):
        yield f"Parties arrive on {tables.ARRIVES_ON}+, from turn 2."
    if waiting := undeclared(board, brawl):
        yield f"May still join: {listed(dict.fromkeys(each.warband.name for each in waiting))}."


def _who_tests(warband: Warband, fielded: list[int]) -> str:
    present = heroes(warband, fielded)
    if not present:
        return "whoever has the best Leadership"
    if present[0].id == warband.leader:
        return f"{_with_leadership(present[0])}, the leader"
    # Leadership can only be compared when every hero's was entered.
    if all("Ld" in hero.profile for hero in present) or len(present) == 1:
        who = _with_leadership(max(present, key=lambda hero: hero.profile.get("Ld", 0)))
    else:
        who = f"whichever of {listed(hero.name for hero in present)} has the best Leadership"
    return f"{who}, without the Leader skill"


def _with_leadership(hero: Warrior) -> str:
    return f"{hero.name} (Ld {hero.profile['Ld']})" if "Ld" in hero.profile else hero.name


def offers_in(board: Board, brawl: Brawl) -> Iterator[Offer]:
    if brawl.declare_until:
        yield Offer(label="Send a party", command=Reinforce(battle=brawl.id))
        yield Offer(label="Stay out", command=Reinforce(battle=brawl.id, stay_out=True))
        yield Offer(label="GM: end declaring", command=EndDeclarations(battle=brawl.id))
    elif board.battle(brawl).status is Status.PLAYING:
        for id in dict.fromkeys(piece.warband.id for piece in on_their_way(board, brawl)):
            turn = brawl.turns.get(id, 1) + 1
            roll = RollArrival(battle=brawl.id, warband=id, turn=turn)
            yield Offer(label=f"Turn {turn} arrivals: {board.warbands[id].name}", command=roll)


def on_their_way(board: Board, brawl: Brawl) -> list[Piece]:
    return [piece for piece in board.pieces_for(brawl) if piece.party.edge]


def brawl_streets(draft: Draft) -> list[str]:
    """For autocomplete: the acting player's own first."""
    board, own = Board(draft), warband_of(draft, draft.player)
    brawls = sorted(
        board.brawls.values(), key=lambda brawl: not (own and board.battle(brawl).side(own.id))
    )
    return [board.city.name(brawl.street) for brawl in brawls]
