"""After a game that was fought through the bot: what was used up, and the price of drugs."""

from rules.combat import Slot, aftereffects
from rules.effects import parse_effects
from rules.fight.forces import Figure
from rules.fight.scene import Scene
from rules.postbattle.clerk import Clerk
from rules.postbattle.interpreter import Subject
from rules.postbattle.rolling import Rolled, TableRolled


def use_up_supplies(scene: Scene) -> None:
    """Take drugs and poisons off the rosters, since the fight has counted them as used."""
    rolled = []
    for force in scene.forces:
        if force.warband is None:
            continue
        clerk, shared = Clerk(scene.draft, force.warband), set[str]()
        for figure in force.figures:
            if figure.number == 1 and not figure.absent:
                _use_up(scene, clerk, figure, shared)
        if clerk.results:
            rolled.append(Rolled(warband=force.name, report=clerk.report()))
    if rolled:
        scene.draft.announce(TableRolled(table="Drugs and poisons", rolled=rolled))


def _use_up(scene: Scene, clerk: Clerk, figure: Figure, shared: set[str]) -> None:
    """`shared` has the items of which one has already served the whole warband."""
    if (warrior := figure.warrior) is None:
        return
    fighter, subject = figure.muster(), Subject(clerk, warrior)
    is_coated = bool(scene.fight.condition(figure.id).coated)
    for rule in fighter.rules:
        if (
            not rule.consumed
            or rule.name in shared
            or (rule.slot is Slot.COATING and not is_coated)
        ):
            continue
        for items in (warrior.equipment, *[clerk.warband.stash] * rule.shared):
            if rule.label in items:
                items.remove(rule.label)
                subject.say(f"{rule.label} used up")
                shared.update([rule.name] * rule.shared)
                break
    for after in aftereffects(fighter, scene.draft.dice):
        subject.perform(parse_effects(after.effects))
