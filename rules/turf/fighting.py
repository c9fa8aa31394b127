"""What Turf War changes in a fight."""

from rules.core import Draft
from rules.fight import Force, Scene, battle_of
from rules.turf import tables
from rules.turf.board import Board
from rules.turf.brawls import offers_in, on_their_way
from rules.turf.city import City
from rules.turf.model import Brawl
from rules.warband import Kind


def customs(draft: Draft, customary: set[str]) -> None:
    """Switch the text's house rules on. Its fourth, on routing by choice, is on everywhere."""
    if draft.has(City):
        customary.update(("quarter_cover", "simultaneous", "sharp_edges"))


def _brawl_in(scene: Scene) -> Brawl | None:
    battle = battle_of(scene)
    return scene.draft.find(Brawl, battle.id) if battle and scene.forces else None


def line_up(scene: Scene) -> None:
    """The battle fields only the parties that are there. One on its way needs turns to arrive."""
    if (brawl := _brawl_in(scene)) is None:
        return
    for force in scene.forces:
        force.rout_at = tables.rout_number(len(force.figures), scene.switches)
        if scene.leader(force) is None:
            force.deputies = [
                each for each in force.figures if each.warrior and each.warrior.kind is Kind.HERO
            ]
    board = Board(scene.draft)
    coming = {piece.warband.id: piece.warband for piece in on_their_way(board, brawl)}
    for warband in coming.values():
        if scene.force(warband.id) is None:
            force = Force(warband.id, warband.name, warband.player, warband=warband)
            force.tests_rout = force.may_rout = False
            scene.forces.append(force)
    places = {side.warband: n for n, side in enumerate(board.battle(brawl).sides)}
    scene.forces.sort(key=lambda force: places.get(force.id, len(places)))
    scene.offers += offers_in(board, brawl)


def remind_of_arrivals(scene: Scene, force: Force) -> None:
    brawl = _brawl_in(scene)
    if brawl is None or brawl.turns.get(force.id, 1) >= scene.fight.turn:
        return
    scene.notes += [
        f"Roll for {piece.name}, which arrives on {tables.ARRIVES_ON}+."
        for piece in on_their_way(Board(scene.draft), brawl)
        if piece.warband.id == force.id
    ]


def count_out_the_late(scene: Scene, routed: Force) -> None:
    """A warband that has not arrived does not keep the brawl going."""
    if _brawl_in(scene):
        for force in scene.forces:
            force.gone = force.gone or not force.figures
