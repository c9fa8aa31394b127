"""What the letters of a button's `Plan` mean."""

from collections import Counter
from itertools import permutations, product
from typing import NamedTuple

from rules.combat import Situation, Slot, is_loaded
from rules.fight.forces import Figure
from rules.fight.model import Order, Plan
from rules.fight.scene import Scene

SHOT, BOTH = "s", "b"  # in `how`
GROUP, FREE, DIVING = "g", "x", "j"  # in `special`, where a digit is an attack's number
MOST_LOADOUTS = 25  # one menu
MOST_SPECIAL = 6  # letters, so that a plan fits a button's id


class Special(NamedTuple):
    words: str
    field: str = ""  # of a `Situation`
    value: int = 1


_HOW = {"c": "charging", "d": "charged", "v": "cover", "l": "long_range", "m": "moved"}
GENERAL = {
    "H": Special("+1 to hit", "hit"),
    "h": Special("-1 to hit", "hit", -1),
    "S": Special("+1 Strength", "strength"),
    "s": Special("-1 Strength", "strength", -1),
    "A": Special("Save 1 better", "save"),
    "a": Special("Save 1 worse", "save", -1),
    "I": Special("+1 on injuries", "injury"),
    "i": Special("-1 on injuries", "injury", -1),
}
IN_MELEE = {
    "f": Special("First round", "first_round"),
    DIVING: Special("Diving charge", "diving"),
    "t": Special("Hates the target", "hated"),
    "o": Special("Faces two or more", "outnumbered"),
    "r": Special("Inside a building", "indoors"),
    FREE: Special("Free hit on one who flees"),
}
AT_RANGE = {
    "L": Special("Large target", "large"),
    "D": Special("Two shots", "shots", 2),
    "O": Special("One barrel only", "one_barrel"),
    "F": Special("A further target of the same shot", "same_shot"),
}
SPECIALS = GENERAL | IN_MELEE | AT_RANGE


def loadouts(scene: Scene, figure: Figure, shot: bool) -> list[list[str]]:
    """List what he could shoot with, or hold in close combat."""
    fighter = scene.fighter(figure, [])
    missiles = fighter.carried(Slot.MISSILE)
    found: list[tuple[str, ...]]
    if shot:
        found = [(each.label,) for each in missiles if is_loaded(fighter, each)]
    else:
        weapons = [*fighter.carried(Slot.MELEE), *(each for each in missiles if each.sidearm)][:8]
        pairs = (*permutations(weapons, 2), *product(weapons, fighter.carried(Slot.GUARD)[:2]))
        found = [
            *((each.label,) for each in weapons),
            *((one.label, other.label) for one, other in pairs if one.hands == other.hands == 1),
        ]
    return [list(each) for each in dict.fromkeys(found)][:MOST_LOADOUTS]


def planned(scene: Scene, plan: Plan) -> Order:
    attacker, shot = scene.figure(plan.attacker), SHOT in plan.how
    weapons = [] if shot else scene.fight.hands.get(attacker.id, [])
    if plan.loadout:
        held = {str(n): each for n, each in enumerate(loadouts(scene, attacker, shot))}
        weapons = held.get(plan.loadout, weapons)
    facts = Counter(fact for letter, fact in _HOW.items() if letter in plan.how)
    for special in (SPECIALS[letter] for letter in plan.special if letter in SPECIALS):
        facts.update({special.field: special.value} if special.field else {})
    share = sorted(int(letter) for letter in plan.special if letter.isdecimal())
    return Order(
        attacker=attacker.id,
        target=scene.figure(plan.target).id,
        shot=shot,
        both=BOTH in plan.how,
        group=GROUP in plan.special,
        free=FREE in plan.special,
        weapons=weapons,
        situation=Situation.model_validate({**facts, "share": share}),
    )
