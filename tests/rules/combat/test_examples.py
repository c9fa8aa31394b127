"""The six worked examples of the combat reference."""

from rules.combat import Situation, State, Switches, edge_test, fall, strike_order
from tests.rules.combat.duels import exactly, man, needs, rolled, shoots, strikes


def test_a_crossbow():
    target = man("Heavy Armour, Shield, Helmet")
    shot = shoots(man("Crossbow", BS=4), target, 5, 4, 3, 3, 5, long_range=True, cover=True)
    assert needs(shot) == [("hit", 5), ("wound", 3), ("save", 5), ("stun save", 4)]
    assert (shot.state, shot.wounds) == (State.KNOCKED_DOWN, 0)


def test_two_weapons_and_a_parry():
    target = man("Light Armour, Sword, Buckler")
    blows = strikes(man("Dagger, Mace", WS=4), target, 3, 5, 4, 6, 4, 2, 2)
    assert (blows.state, blows.wounds) == (State.STUNNED, 0)
    assert list(blows.working.lines()) == [
        ("Mace", "hit 3+ [3] · wound 4+ [4] · save 6 [2] · injury [2]"),
        ("Dagger", "hit 3+ [5] · parry 6 [4] · parry 6 [6]"),
    ]


def test_a_critical_among_several_wounds():
    vampire = man("No Pain, Heavy Armour, Step Aside", WS=4, T=4, W=2)
    blows = strikes(man("Halberd", WS=4, A=2), vampire, 4, 6, 6, 6, 5, 3, 2, 1, 2, 4)
    assert [need for _, need in needs(blows)] == [4, 4, 4, 4, 6, 5, 5]
    assert [die.bonus for die in blows.working.dice if die.step == "injury"] == [2, 0]
    assert (blows.state, blows.wounds) == (State.KNOCKED_DOWN, 0)


def test_finishing_the_fallen():
    fallen = man("Gromril Armour, Sword", now={"state": "knocked_down"})
    blows = strikes(man("Axe, Axe"), fallen, 2, 5, 4)
    assert needs(blows) == [("wound", 4), ("wound", 4), ("save", 5)]
    assert blows.state is State.OUT_OF_ACTION


def test_two_shots():
    archer = man("Bow, Quick Shot, Hunting Arrows", BS=4)
    shots = shoots(archer, man("Light Armour, Dodge, Lucky Charm"), 3, 5, 6, 2, 3, 6, 2, 5, 1, 4)
    assert (shots.state, shots.target.spent) == (State.OUT_OF_ACTION, ("Lucky Charm",))


def test_order_and_a_fall():
    charger, spearman = man("Flail"), man("Spear, Light Armour, Shield")
    charge = Situation(charging=True)
    with exactly(2, 5) as dice:
        order = strike_order([(charger, charge), (spearman, charge.reversed())], dice)
    assert [(each.who, each.band) for each in order] == [(1, 1), (0, 1)]
    assert strikes(spearman, charger, 4, 2, charged=True).state is State.STANDING
    flail = strikes(charger, spearman, 5, 2, 1, charging=True)
    assert (needs(flail), flail.state) == ([("hit", 4), ("wound", 2)], State.KNOCKED_DOWN)
    spearman = spearman.having(flail.target)
    with exactly(5) as dice:
        assert not edge_test(spearman, dice, Switches()).passed
    fallen = rolled(fall(spearman, 4, Situation()), 2, 6, 1, 5)
    assert (needs(fallen), fallen.state) == ([("wound", 3)] * 2, State.OUT_OF_ACTION)
