"""Tests of Leadership and characteristics, routs, casting and recovery."""

import pytest

from rules import combat
from rules.combat import Condition, State, Switches
from rules.core import Refusal
from rules.effects.grammar import parse_effects
from tests.rules.combat.duels import exactly, man


def tried(test, fighter, *faces, **options):
    with exactly(*faces) as dice:
        return test(fighter, dice=dice, **options)


@pytest.mark.parametrize(
    ("has", "stat", "dice", "passed"),
    [
        ("", "I", (5,), True),
        ("", "I", (6,), False),
        ("", "T", (4,), False),
        ("Mandrake Root", "T", (4,), True),
        ("Blessed Sight", "S", (4, 3), True),
        ("", "Ld", (3, 4), True),
        ("", "Ld", (4, 4), False),
        ("Fanatical", "Ld", (), True),
    ],
)
def test_characteristics(has, stat, dice, passed):
    assert tried(combat.characteristic_test, man(has, I=7), *dice, stat=stat).passed is passed


@pytest.mark.parametrize(("state", "passed"), [("standing", True), ("knocked_down", False)])
def test_only_a_fit_leader_lends_his_leadership(state, passed):
    leader = man(Ld=9, now={"state": state})
    assert tried(combat.leadership_test, man(), 4, 5, leader=leader).passed is passed


def test_a_relic_passes_one_test():
    pious = man("Holy Relic")
    first = tried(combat.rout_test, pious)
    assert first.passed
    assert not tried(combat.leadership_test, pious.having(first.condition), 6, 6).passed


def test_fear():
    assert tried(combat.fear_test, man(), 6, 6, charging=False).condition.afraid
    assert not tried(combat.fear_test, man(), 6, 6, charging=True).condition.afraid
    for has in ("Fearsome", "Frenzy", "Immune to Psychology", "Bugman's Ale"):
        assert tried(combat.fear_test, man(has), charging=False).passed


def test_all_alone_and_rallying():
    assert tried(combat.all_alone_test, man("Combat Master")).passed
    fleeing = man().having(tried(combat.all_alone_test, man(), 4, 4).condition)
    assert fleeing.state is State.FLEEING
    assert 'runs 3"' in tried(combat.rally_test, fleeing, 4, 4, 1, 2).check.note
    assert tried(combat.rally_test, fleeing, 3, 4).condition.state is State.STANDING


def test_stupidity_lasts_until_the_next_test():
    failed = tried(combat.stupidity_test, man(), 6, 6, 3, engaged=False)
    assert failed.condition.stupefied and "straight ahead" in failed.check.note
    troll = man().having(combat.recover(failed.condition))
    assert troll.condition.stupefied
    assert not tried(combat.stupidity_test, troll, 1, 1, engaged=True).condition.stupefied


def test_routs():
    book = Switches()
    assert [combat.rout_threshold(n, book) for n in (3, 4, 5, 12, 13)] == [1, 1, 2, 3, 4]
    assert combat.rout_threshold(12, Switches(rout_percent=50)) == 6
    assert not combat.may_rout(2, 3, book) and combat.may_rout(2, 3, Switches(early_rout=True))
    others = [man(Ld=9, now={"state": "stunned"}), man(Ld=6), man(Ld=7)]
    for state, leadership in (("knocked_down", 5), ("stunned", 7)):
        assert combat.rout_tester(man(Ld=5, now={"state": state}), others).stat("Ld") == leadership
    assert not tried(combat.rout_test, man("Fanatical"), 6, 6).passed
    dandy = man("Cathayan Silks")
    saved = tried(combat.rout_test, dandy, 6, 6, 1, 1)
    assert saved.passed and not tried(combat.rout_test, dandy.having(saved.condition), 6, 6).passed


def test_heights():
    def jump(has, inches, *faces, **options):
        checks = tried(combat.jump_tests, man(has), *faces, inches=inches, **options)
        return [check.passed for check in checks]

    assert jump("", 5.9, 3, 3) == [True, True]
    assert jump("", 6, 4) == [False]
    assert jump("Acrobat", 12, 3) == [True]
    assert jump("Acrobat", 4, 4, 3, 3, diving=True) == [True, True]
    with pytest.raises(Refusal, match="is a fall"):
        jump("", 7)
    assert tried(combat.climbing_test, man("Fighting Claws"), 4).passed
    assert tried(combat.climbing_test, man("Scale Sheer Surfaces")).passed
    assert not tried(combat.edge_test, man(), 4, switches=Switches(), window=True).passed
    assert tried(combat.edge_test, man(), switches=Switches(sharp_edges=True), window=True).passed


@pytest.mark.parametrize(
    ("has", "lore", "passed", "warned"),
    [
        ("Holy Tome", "Necromancy", False, False),
        ("Sorcery, Helmet", "Necromancy", True, True),
        ("Shield, Warrior Wizard", "Necromancy", False, False),
        ("Sorcery", "Prayers of Sigmar", False, False),
        ("Holy Tome, Heavy Armour", "Prayers of Sigmar", True, False),
    ],
)
def test_casting_one_short(has, lore, passed, warned):
    check = tried(combat.cast, man(has), 3, 4, difficulty=8, lore=lore)
    assert (check.passed, bool(check.note)) == (passed, warned)


def test_recovery_is_one_step_a_turn():
    down = combat.recover(Condition(state=State.STUNNED, lost=1))
    assert down == Condition(state=State.KNOCKED_DOWN, lost=1, came_round=True)
    assert combat.recover(down) == Condition(lost=1, stood_up=True)
    assert combat.heal(man("Healing Herbs", W=3, now={"lost": 2})).lost == 0


def test_drugs():
    def after(has, *faces):
        with exactly(*faces) as dice:
            return [each.effects for each in combat.aftereffects(man(has), dice)]

    assert tried(combat.dose, man("Crimson Shade"), 2).quickened == 2
    assert after("Mad Cap Mushrooms, Mandrake Root", 1, 1, 2) == ["skill Stupidity", "T-1"]
    assert after("Crimson Shade, Mandrake Root", 6, 6, 2, 2) == ["I+1", ""]
    assert after("Mandrake Root, Undead") == []
    for drug in combat.rulebook().all(combat.Rule):
        assert all(parse_effects(words) for words in (drug.harm, drug.boon) if words)
