"""Mordheim's combat as pure functions: fighters, a situation and dice give an outcome.

    gunther = wielding(fighter_of(warrior, warband, lists), ["Sword", "Dagger"], lists)
    attack = melee(gunther.having(his_condition), target, Situation(charging=True))
    outcome = resolve(attack, draft.dice)  # or odds(attack)

`melee`, `shooting`, `fall`, `spell_hits`, `free_hit`, `opening` and `backlash` each prepare an
`Attack`. Nothing here is stored: keep the `Condition`s that come back. As a turn begins, pass those
of the side whose turn it is through `recover`, and all others through `next_round`.
"""

from rules.combat.attack import MOST_ATTACKS, Attack
from rules.combat.fighter import Condition, Fighter, MissingProfile, Situation, State, Switches
from rules.combat.hands import in_hand, is_loaded, missile_weapon
from rules.combat.hazards import backlash, fall, opening, spell_hits
from rules.combat.melee import Strike, free_hit, melee, strike_order
from rules.combat.modifiers import Modifiers, Rule, Slot
from rules.combat.mustering import fighter_from, fighter_of, hates, wielding
from rules.combat.nerves import (
    Check,
    Tested,
    all_alone_test,
    cast,
    characteristic_test,
    climbing_test,
    edge_test,
    fear_test,
    flight,
    jump_tests,
    leadership_test,
    may_rout,
    rally_test,
    rout_test,
    rout_tester,
    rout_threshold,
    stupidity_test,
)
from rules.combat.odds import Odds, odds, percent
from rules.combat.recovery import aftereffects, dose, heal, recover
from rules.combat.rolling import Die, Outcome, Working, resolve
from rules.combat.rulebook import rulebook
from rules.combat.shooting import range_of, shooting
from rules.combat.steps import Step

__all__ = [
    "MOST_ATTACKS", "Attack", "Check", "Condition", "Die", "Fighter", "MissingProfile", "Modifiers",
    "Odds", "Outcome", "Rule", "Situation", "Slot", "State", "Step", "Strike", "Switches", "Tested",
    "Working", "aftereffects", "all_alone_test", "backlash", "cast",
    "characteristic_test", "climbing_test", "dose", "edge_test", "fall", "fear_test",
    "fighter_from", "fighter_of", "flight", "free_hit", "hates", "heal", "in_hand", "is_loaded",
    "jump_tests", "leadership_test", "may_rout", "melee", "missile_weapon", "odds", "opening",
    "percent", "rally_test", "range_of", "recover", "resolve", "rout_test", "rout_tester",
    "rout_threshold", "rulebook", "shooting", "spell_hits", "strike_order", "stupidity_test",
    "wielding",
]  # fmt: skip
