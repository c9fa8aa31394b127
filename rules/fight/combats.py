"""The close combats that go on: who has yet to strike in this turn, and at whom."""

from rules.combat import State
from rules.fight.forces import Figure
from rules.fight.model import pair_of
from rules.fight.scene import Scene

Combat = dict[Figure, Figure]  # each model who has yet to strike, and his target


def combats(scene: Scene) -> list[Combat]:
    """Group those who have yet to strike by the combat that they are in."""
    found: list[Combat] = []
    pairs = map(pair_of, (*scene.fight.earlier_bouts, *scene.fight.bouts))
    for id in dict.fromkeys(id for pair in pairs for id in pair if id in scene.figures):
        figure = scene.figures[id]
        if not scene.can_act(figure) or scene.has_struck(figure):
            continue
        # The fallen are left alone while a standing enemy is in contact.
        if foes := sorted(opponents(scene, figure), key=lambda each: scene.state(each).is_down):
            ours = {figure, foes[0]}
            joined = [each for each in found if ours & set(members(each))]
            found = [each for each in found if each not in joined]
            found.append({by: at for each in joined for by, at in each.items()} | {figure: foes[0]})
    return found


def opponents(scene: Scene, figure: Figure) -> list[Figure]:
    """Return the enemies whom he may fight in this turn."""
    return [
        each
        for each in scene.foes(figure)
        if each.side != figure.side
        and scene.state(each) is not State.FLEEING
        and not sit_out(scene, figure, each)
    ]


def sit_out(scene: Scene, *figures: Figure) -> bool:
    """Whether it is a third side's turn, in which these two do not fight."""
    forces = [scene.force_of(each) for each in figures]
    active = scene.fight.active
    return active is not None and all(each.takes_turns and each.id != active for each in forces)


def members(combat: Combat) -> list[Figure]:
    return list(dict.fromkeys(each for pair in combat.items() for each in pair))


def in_words(combat: Combat) -> str:
    """Name a combat, as `Gunther v Thralls 1, Thralls 2`."""
    sides: dict[int, list[str]] = {}
    for each in members(combat):
        sides.setdefault(each.side, []).append(each.label)
    return " v ".join(", ".join(names) for names in sides.values())
