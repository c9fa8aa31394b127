"""Monster Hunt's monster as a side of the fight."""

from dataclasses import replace

from rules.battle.monsters import Monster
from rules.combat import Fighter, Rule, Slot, fighter_from
from rules.combat.modifiers import NEVER
from rules.fight.forces import Force

LAIR = -1  # the id of its side


def lair_of(monster: Monster) -> Force:
    lair = Force(LAIR, "The lair", None, takes_turns=False, tests_rout=False, may_rout=False)
    # A bite or a butt is one of its attacks, and the engine adds it as an extra.
    profile = monster.profile
    profile["A"] -= monster.bites + monster.butts
    [figure] = lair.place(1, monster.name, 1, profile, lambda: _muster(monster), None)
    figure.is_quarry = True
    return lair


def _muster(monster: Monster) -> Fighter:
    beast = fighter_from(monster.name, monster.profile, ("Animal", "Large Target", "Fear"))
    # Its save is never modified, and no injury short of the last takes it off its feet.
    bulk = Rule(
        name="Monster", ward=monster.save or NEVER, stunned_from=5, hard_head=True, jump_up=True
    )
    bite = Rule(name="Bite", own_attack="extra", save=-1)  # with Strength 5, -3 in all
    butt = Rule(name="Butt", own_attack="extra")
    breath = Rule(
        name="Breath",
        slot=Slot.MISSILE,
        fixed_strength=3,
        hits_on=4,
        reminder="shoot once at each model under the template",
    )
    own = [bulk, *[bite] * monster.bites, *[butt] * monster.butts, *[breath] * monster.breathes]
    not_applied = (*monster.not_applied, "the attack that a knock-down costs the monster")
    return replace(beast, rules=(*beast.rules, *own), not_applied=not_applied)
