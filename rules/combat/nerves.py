"""Tests of characteristics and Leadership, routs and casting."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.combat.attack import require_able
from rules.combat.fighter import Condition, Fighter, State, Switches, View
from rules.combat.hands import in_hand
from rules.combat.modifiers import Slot
from rules.core import Dice, Refusal, listed
from rules.core.frozen import Frozen
from rules.warband.model import Stat

PRAYERS = ("Prayers of Sigmar", "Prayers of Taal", "Prayers of Ulric", "Lady's Prayers")
CAST_IN_ARMOUR = ("Prayers of Sigmar",)
EARLY_ROUT = 2  # models out of action


class Check(Frozen):
    """What a card shows of a test. An event can hold it."""

    what: str
    passed: bool
    need: int | None = None  # at most; for a spell, at least
    rolls: tuple[tuple[int, ...], ...] = ()  # the dice of each try; none if it needed none
    note: str = ""  # why there were no dice, or what follows


class Tested(NamedTuple):
    check: Check
    condition: Condition

    @property
    def passed(self) -> bool:
        return self.check.passed

    def noting(self, note: str) -> "Tested":
        return self._replace(check=self.check.model_copy(update={"note": note}))


def _excused(fighter: Fighter, what: str, why: str) -> Tested:
    return Tested(Check(what=what, passed=True, note=why), fighter.condition)


def _rolled(what: str, need: int, count: int, tries: int, dice: Dice) -> Check:
    rolls: list[tuple[int, ...]] = []
    while len(rolls) < tries and not (rolls and sum(rolls[-1]) <= need):
        rolls.append(tuple(dice.roll(what, count).faces))
    return Check(what=what, passed=sum(rolls[-1]) <= need, need=need, rolls=tuple(rolls))


def _spending(fighter: Fighter, names: Sequence[str]) -> Condition:
    return fighter.condition.but(spent=(*fighter.condition.spent, *names))


def characteristic_test(
    fighter: Fighter, stat: Stat, dice: Dice, bonus: int = 0, reroll: bool = False
) -> Tested:
    """Roll a D6 at or under a characteristic, a 6 always failing. Leadership takes 2D6."""
    if stat == "Ld":
        return leadership_test(fighter, dice, bonus=bonus)
    own = fighter.always
    boosts = {
        "S": own.user_strength,
        "T": own.toughness,
        "I": own.initiative + fighter.condition.quickened,
    }
    value = fighter.wounds if stat == "W" else fighter.stat(stat) + boosts.get(stat, 0)
    tries = 2 if reroll or own.rerolls_tests else 1
    check = _rolled(f"{stat} test", min(value + bonus, 5), 1, tries, dice)
    return Tested(check, fighter.condition)


def leadership_test(
    fighter: Fighter,
    dice: Dice,
    leader: Fighter | None = None,
    bonus: int = 0,
    what: str = "Leadership test",
) -> Tested:
    """Roll 2D6 at or under his Leadership, or that of a `leader` who is in range and fit."""
    if fighter.always.passes_leadership:
        return _excused(fighter, what, "This model passes every Leadership test.")
    if blessed := _by_relic(fighter, what):
        return blessed
    value = fighter.stat("Ld")
    if leader and leader.state is State.STANDING:
        value = max(value, leader.stat("Ld"))
    tries = 2 if fighter.always.rerolls_tests else 1
    return Tested(_rolled(what, value + bonus, 2, tries, dice), fighter.condition)


def _by_relic(fighter: Fighter, what: str) -> Tested | None:
    if relics := [rule for rule in fighter.personal if rule.passes_first_leadership]:
        passed = _excused(fighter, what, f"{relics[0].label} passes the first Leadership test.")
        return passed._replace(condition=_spending(fighter, [rule.name for rule in relics]))
    return None


def fear_test(
    fighter: Fighter, dice: Dice, charging: bool, leader: Fighter | None = None, bonus: int = 0
) -> Tested:
    """Test to charge one who causes fear, or else on being charged by one."""
    own, what = fighter.always, "Fear test"
    if own.causes_fear or own.immune_to_fear or fighter.ignores_psychology:
        return _excused(fighter, what, "This model knows no fear.")
    tested = leadership_test(fighter, dice, leader, bonus, what)
    if tested.passed:
        return tested
    if charging:
        return tested.noting("No move: it counts as a failed charge.")
    afraid = tested._replace(condition=tested.condition.but(afraid=True))
    return afraid.noting("Only 6s hit in this round.")


def all_alone_test(
    fighter: Fighter, dice: Dice, leader: Fighter | None = None, bonus: int = 0
) -> Tested:
    """Test a lone model's nerve. If he fails he is fleeing, and each enemy has a `free_hit`."""
    require_able(fighter, "test for being all alone")
    own, what = fighter.always, "All alone test"
    if own.never_alone or fighter.ignores_psychology:
        return _excused(fighter, what, "This model does not mind fighting alone.")
    tested = leadership_test(fighter, dice, leader, bonus, what)
    if tested.passed:
        return tested
    fleeing = tested._replace(condition=tested.condition.but(state=State.FLEEING))
    return fleeing.noting('Each enemy lands one hit. A model who still stands flees 2D6".')


def stupidity_test(
    fighter: Fighter, dice: Dice, engaged: bool, leader: Fighter | None = None, bonus: int = 0
) -> Tested:
    what = "Stupidity test"
    if leader and leader.condition.stood_up:  # the test comes before the recovery phase
        leader = None
    if fighter.always.immune_to_psychology or (engaged and fighter.is_frenzied):
        tested = _excused(fighter, what, "Stupidity has no hold on this model.")
    else:
        tested = leadership_test(fighter, dice, leader, bonus, what)
    tested = tested._replace(condition=tested.condition.but(stupefied=not tested.passed))
    if tested.passed:
        return tested
    if engaged:
        return tested.noting("No attacks and no spells until the next test.")
    face = dice.roll("what the stupid do").total
    does = "shambles straight ahead at half speed" if face <= 3 else "does nothing"
    return tested.noting(f"On a {face} the model {does}.")


def rally_test(
    fighter: Fighter, dice: Dice, leader: Fighter | None = None, bonus: int = 0
) -> Tested:
    if fighter.state is not State.FLEEING:
        raise Refusal(f"{fighter.name} is {fighter.state.words}. Only those who flee rally.")
    tested = leadership_test(fighter, dice, leader, bonus, "Rally test")
    if not tested.passed:
        return tested.noting(f'The model runs {flight(dice)}" towards the nearest table edge.')
    rallied = tested._replace(condition=tested.condition.but(state=State.STANDING))
    return rallied.noting("The model may cast this turn, but not move or shoot.")


def flight(dice: Dice) -> int:
    """Roll how many inches a model flees."""
    return dice.roll("inches fled", 2).total


def climbing_test(fighter: Fighter, dice: Dice, bonus: int = 0) -> Tested:
    own = View(fighter, hands=in_hand(fighter)).overall
    if own.climbs_freely:
        return _excused(fighter, "I test", "This model climbs without a test.")
    return characteristic_test(fighter, "I", dice, own.climbing + bonus)


def jump_tests(
    fighter: Fighter, inches: float, dice: Dice, diving: bool = False, bonus: int = 0
) -> list[Check]:
    """Test for a jump down or a diving charge, as far as the first failure, which is a fall."""
    own = fighter.always
    acrobatic = not diving and inches <= own.safe_drop
    if not (acrobatic or inches <= 6):
        raise Refusal(f'{fighter.name} cannot jump down {inches:g}". That far is a fall.')
    tests, checks = int(inches // 2), []
    for _ in range(min(tests, 1) if acrobatic else tests):
        tested = characteristic_test(fighter, "I", dice, bonus, reroll=diving and own.rerolls_dives)
        checks.append(tested.check)
        if not tested.passed:
            break
    return checks


def edge_test(
    fighter: Fighter, dice: Dice, switches: Switches, window: bool = False, bonus: int = 0
) -> Tested:
    """Test whether a model who is knocked down or stunned within 1" of an edge stays on it."""
    if window and switches.sharp_edges:
        return _excused(fighter, "I test", "By the house rule only a sharp edge causes a fall.")
    return characteristic_test(fighter, "I", dice, bonus)


def rout_threshold(models: int, switches: Switches) -> int:
    """Return how many of a side must be out of action before it tests."""
    return max(-(-models * switches.rout_percent // 100), 1)


def may_rout(out: int, threshold: int, switches: Switches) -> bool:
    """Whether a side may rout by choice."""
    return out >= threshold or (switches.early_rout and out >= EARLY_ROUT)


def rout_tester(leader: Fighter | None, side: Sequence[Fighter]) -> Fighter | None:
    """Return whose Leadership a rout test takes, or None if nobody is left to give it."""
    if leader and _can_steady(leader):
        return leader
    return max(filter(_can_steady, side), key=lambda each: each.stat("Ld"), default=None)


def _can_steady(fighter: Fighter) -> bool:
    """The test comes before the recovery phase, so one who came round in it is still stunned."""
    is_senseless = fighter.state in (State.STUNNED, State.OUT_OF_ACTION)
    return not (is_senseless or fighter.condition.came_round)


def rout_test(fighter: Fighter, dice: Dice, is_leader: bool = True, bonus: int = 0) -> Tested:
    """Test for a rout. Only the leader's relic and silks count."""
    if is_leader and (blessed := _by_relic(fighter, "Rout test")):
        return blessed
    silks = [rule.name for rule in fighter.personal if rule.rerolls_first_rout and is_leader]
    check = _rolled("Rout test", fighter.stat("Ld") + bonus, 2, 2 if silks else 1, dice)
    return Tested(check, _spending(fighter, silks if len(check.rolls) > 1 else ()))


def cast(
    fighter: Fighter, difficulty: int | None, dice: Dice, lore: str = "", bonus: int = 0
) -> Check:
    """Roll 2D6 to reach a spell's difficulty. Armour that forbids it is a warning in the note."""
    require_able(fighter, "cast")
    if fighter.condition.stupefied:
        raise Refusal(f"{fighter.name} failed a stupidity test, and cannot cast.")
    if fighter.condition.netted == 1:
        raise Refusal(f"{fighter.name} is caught in a net, and cannot cast this turn.")
    own, note = fighter.always, ""
    worn = [rule.label for rule in fighter.carried(Slot.PERSONAL, Slot.GUARD) if rule.bars_spells]
    if worn and not (own.casts_in_armour or lore in CAST_IN_ARMOUR):
        note = f"By the rules {fighter.name} cannot cast with {listed(worn)}."
    if difficulty is None:
        return Check(what="Casting", passed=True, note=note)
    need = difficulty - bonus - (own.prayers if lore in PRAYERS else own.spells)
    roll = dice.roll("casting", 2)
    rolls = (tuple(roll.faces),)
    return Check(what="Casting", passed=roll.total >= need, need=need, rolls=rolls, note=note)
