"""Each weapon, armour, skill and special rule, against the numbers of the combat reference."""

import pytest

from rules.combat import (
    Condition,
    Modifiers,
    Situation,
    State,
    Switches,
    backlash,
    fall,
    free_hit,
    melee,
    opening,
    range_of,
    recover,
    resolve,
    shooting,
    spell_hits,
    strike_order,
)
from rules.core import Dice, Refusal
from tests.rules.combat.duels import exactly, man, needs, rolled, shoots, strikes

CHARGE, FIRST = {"charging": True}, {"first_round": True}
UP, DOWN, STUNNED, OUT = State.STANDING, State.KNOCKED_DOWN, State.STUNNED, State.OUT_OF_ACTION


def attacks_of(fighter, situation, target=None):
    return list(melee(fighter, target or man(), situation).names)


def numbers(prepare, attacker, target, situation):
    """What the first attack needs to hit, to wound and to be saved, when every die is a 5."""
    dice = Dice(lambda n, sides: min(5, sides), None)
    outcome = resolve(prepare(attacker, target, Situation(**situation)), dice)
    first = {die.step: die.need for die in outcome.working.dice if die.attack == 1}
    return tuple(first.get(step) for step in ("hit", "wound", "save"))


@pytest.mark.parametrize(
    ("mine", "his", "need"), [(4, 3, 3), (3, 3, 4), (3, 6, 4), (3, 7, 5), (1, 3, 5), (3, 0, None)]
)
def test_the_chart_to_hit(mine, his, need):
    assert numbers(melee, man("Sword", WS=mine), man(WS=his), {})[0] == need


def test_the_chart_to_wound():
    chart = [numbers(melee, man("Sword", S=s), man(T=5), {})[1] for s in range(1, 9)]
    assert chart == [7, 6, 6, 5, 4, 3, 2, 2]


@pytest.mark.parametrize(
    ("has", "his", "situation", "expected"),
    [
        ("", "", {}, (4, 5, 3)),
        ("Dagger", "", {}, (4, 4, 3)),
        ("Axe", "", {}, (4, 4, 5)),
        ("Dwarf Axe", "", {}, (4, 4, 5)),
        ("Gromril Axe", "", {}, (4, 4, 6)),
        ("Morning Star", "", {}, (4, 4, 4)),
        ("Morning Star", "", FIRST, (4, 3, 5)),
        ("Flail", "", CHARGE, (4, 2, 6)),
        ("Flail", "", {"charged": True, "already_fighting": True}, (4, 4, 4)),
        ("Great Weapon", "", {}, (4, 2, 6)),
        ("Ball and Chain", "", {}, (4, 2, None)),
        ("Sigmarite Warhammer", "Possessed", {}, (4, 2, 5)),
        ("Brace of Duelling Pistols, Mighty Blow", "", FIRST, (3, 3, 6)),
        ("Warplock Pistol", "", FIRST, (4, 2, None)),
        ("Sword, Mighty Blow", "", {}, (4, 3, 5)),
        ("Halberd", "Resilient", {}, (4, 4, 5)),
        ("Sword, Unstoppable Charge", "", CHARGE, (3, 4, 4)),
        ("Sword, Pit Fighter", "", {"indoors": True}, (3, 4, 4)),
        ("Sword", "", {"diving": True}, (3, 3, 5)),
        ("Sword, Ferocious Charge", "", CHARGE, (5, 4, 4)),
        ("Sword, Ferocious Charge, Berserker", "", CHARGE, (3, 4, 4)),
        ("Monster Slayer", "", {}, (4, 4, 3)),
        ("Animal", "", {}, (4, 4, 4)),
        ("Sword, Dark Venom", "", {}, (4, 3, 5)),
        ("Sword, Dark Venom", "Tears of Shallaya", {}, (4, 4, 4)),
        ("Sword, Crimson Shade", "", {}, (4, 3, 5)),
        ("Sword, Crimson Shade, Undead", "", {}, (4, 4, 4)),
        ("Sword", "Mandrake Root, Well 'Ard", {}, (4, 5, 3)),
        ("Sword", "Cloud of Flies, Foul Odour", {}, (5, 4, 4)),
        ("Sword, Undead", "Foul Odour", {}, (4, 4, 4)),
        ("Sword", "Ball and Chain", {}, (5, 4, 4)),
        ("Sword", "Halberd, Shield, Wolfcloak, Elven Cloak, Large Target", {}, (4, 4, 4)),
        ("Sword", "Axe, Shield", {}, (4, 4, 3)),
        ("Sword", "", {"hit": 1, "strength": 1, "save": -1}, (3, 3, 6)),
        ("Household Goods", "", {}, (4, 5, 3)),
    ],
)
def test_melee_against_gromril_armour(has, his, situation, expected):
    assert numbers(melee, man(has), man(f"Gromril Armour, {his}"), situation) == expected


@pytest.mark.parametrize(
    ("has", "his", "situation", "expected"),
    [
        ("Short Bow, Mighty Blow, Crimson Shade", "", {}, (3, 4, 4)),
        ("Elf Bow", "", {}, (3, 4, 5)),
        ("Handgun", "", {}, (3, 3, 6)),
        ("Hochland Long Rifle, Superior Blackpowder", "", {}, (3, 2, None)),
        ("Pistol, Dark Venom", "", {}, (3, 3, 6)),
        ("Bow, Dark Venom", "", {}, (3, 3, 5)),
        ("Duelling Pistol", "", {}, (2, 3, 6)),
        ("Blunderbuss", "", {"cover": True}, (None, 4, 4)),
        ("Blowpipe", "", {}, (3, 6, None)),
        ("Repeater Crossbow", "", {"shots": 2}, (4, 4, 4)),
        ("Repeater Crossbow, Quick Shot", "", {"shots": 2}, (3, 4, 4)),
        ("Sling", "", {"shots": 2}, (4, 4, 4)),
        ("Throwing Stars", "", {"moved": True, "long_range": True}, (3, 4, 4)),
        ("Bow, Trick Shooter", "", {"cover": True, "moved": True}, (4, 4, 4)),
        ("Bow", "Elven Cloak, Wolfcloak, Resilient, Cloud of Flies", {}, (4, 4, 3)),
        ("Bow", "Large Target, Halberd, Shield", {"large": True}, (2, 4, 3)),
    ],
)
def test_shots_against_gromril_armour(has, his, situation, expected):
    assert numbers(shooting, man(has, BS=4), man(f"Gromril Armour, {his}"), situation) == expected


@pytest.mark.parametrize(
    ("has", "situation", "expected"),
    [
        ("", {}, "Fist"),
        ("Animal, Charge", CHARGE, "Natural Natural Natural"),
        ("Sword, Axe, Frenzy", {}, "Sword Sword Sword Sword Axe"),
        ("Sword, Mad Cap Mushrooms, Immune to Psychology", {}, "Sword Sword"),
        ("Sword, Frenzy, Pit Fighter", {"indoors": True}, "Sword " * 5),
        ("Sword, Ferocious Charge", CHARGE, "Sword " * 4),
        ("Sword, Combat Master", {"outnumbered": True}, "Sword " * 3),
        ("Steel Whip, Steel Whip", CHARGE, "Steel " * 4),
        ("Weeping Blades, Dagger", {}, "Weeping " * 3),
        ("Fighting Claws, Art of Silent Death", {}, "Fighting " * 4),
        ("Art of Silent Death", {}, "Natural " * 3),
        ("Sword, Pistol", FIRST, "Sword Sword Pistol"),
        ("Brace of Pistols", FIRST, "Pistol Pistol"),
        ("Axe, Great Claw, Scorpion Tail, Horned One", CHARGE, "Axe Axe Great Scorpion Horned"),
        ("Axe, Extra Arm", {}, "Axe Axe Axe"),
    ],
)
def test_the_attacks_of_a_model_with_two(has, situation, expected):
    names = attacks_of(man(has, A=2), Situation(**situation))
    assert [name.split()[0] for name in names] == expected.split()


def test_a_tentacle_takes_an_attack_but_not_the_last():
    counts = [len(attacks_of(man("Axe", A=a), Situation(), man("Tentacle"))) for a in (1, 3)]
    assert counts == [1, 2]


@pytest.mark.parametrize(
    ("has", "his", "dice", "state"),
    [
        # Parries
        ("Axe", "Sword", (4, 5), UP),
        ("Axe", "Sword, Sword", (4, 4, 4, 1), DOWN),
        ("Axe", "Sword, Buckler", (6, 4, 1), DOWN),
        ("Axe", "Fighting Claws", (4, 1, 5), UP),
        ("Axe", "Dwarf Axe, Dwarf Axe", (4, 1, 5), UP),
        ("Axe", "Sword, Spiked Gauntlet", (4, 1, 5), UP),
        ("Steel Whip", "Sword", (4, 4, 1), DOWN),
        ("Great Weapon, Mighty Blow", "Sword", (4, 4, 1), DOWN),
        ("Axe, Dagger", "Sword", (4, 4, 5, 4, 6), UP),  # the earliest goes: a dagger is left
        # Re-rolls
        ("Axe, Blessed Sight", "", (1, 1), UP),
        ("Axe, Blessed Sight", "Sword", (1, 5, 5, 4, 1), DOWN),
        # Criticals
        ("Axe", "Mandrake Root, Resilient", (4, 6, 1), DOWN),
        ("Sword, Web of Steel", "Heavy Armour", (4, 6, 2, 1, 1), DOWN),
        ("Sword", "Heavy Armour", (4, 6, 2, 5), UP),
        ("Art of Silent Death", "", (4, 1, 4, 5), OUT),
        ("Sword, Art of Silent Death", "", (4, 5, 5, 1, 3), OUT),
        ("Sword, Art of Silent Death", "Resilient", (4, 5, 1), DOWN),
        ("Sword, Black Lotus", "", (6, 1, 1), DOWN),
        ("Weeping Blades", "Immune to Poison", (6, 1, 1), UP),
        ("Sword, Axe, Black Lotus", "", (1, 6, 1), UP),
        ("Ball and Chain", "", (4, 2, 3, 1, 1, 5), OUT),
        ("Ball and Chain", "", (4, 6, 1, 1, 1, 3), STUNNED),
        # Saves
        ("Dagger", "", (4, 4, 6), UP),
        ("Sword", "Daemonic Aura", (4, 4, 5), UP),
        ("Sword", "Regeneration, Step Aside", (4, 6, 6, 4, 4), UP),
        ("Sword", "Lucky Charm, Lucky Charm, Dodge", (4, 3, 4, 1), DOWN),
        # Injuries
        ("Sword, Strike to Injure", "", (4, 4, 4), OUT),
        ("Mace", "Hard Head", (4, 4, 2), DOWN),
        ("Sword", "True Grit", (4, 4, 3), DOWN),
        ("Sword", "True Grit", (4, 4, 5), STUNNED),
        ("Sword, 'Eadbasher", "Jump Up", (4, 4, 1), STUNNED),
        ("Sword", "Jump Up", (4, 4, 2), UP),
        ("Sword", "Jump Up, Helmet", (4, 4, 3, 4), DOWN),
        ("Sword", "No Pain, Helmet", (4, 4, 3), DOWN),
        ("Sword", "Thick Skull", (4, 4, 3, 2), STUNNED),
        ("Sword", "'Ard Ead, Helmet", (4, 4, 3, 2), DOWN),
        # A raid's Inhabitants test Initiative first
        ("Farm Tools, No Fighter", "", (4,), UP),
        ("Farm Tools, No Fighter", "", (3, 4, 4, 5), OUT),
    ],
)
def test_the_dice_of_a_round(has, his, dice, state):
    assert strikes(man(has), man(his), *dice).state is state


def test_rerolls_need_their_moment():
    swordsman = man("Sword, Axe, Expert Swordsman")
    assert len(strikes(swordsman, man(), 1, 1, 1, charging=True).working.dice) == 3
    assert len(strikes(swordsman, man(), 1, 1, hated=True).working.dice) == 2
    assert len(strikes(swordsman, man(), 1, 1, 1, 1, hated=True, **FIRST).working.dice) == 4


def test_a_seven_fails_without_a_die_and_a_one_is_still_rolled():
    hopeless = shoots(man("Bow", BS=1), man(), cover=True)
    assert list(hopeless.working.lines()) == [("Bow", "hit impossible")]
    assert needs(shoots(man("Bow", BS=7), man(), 1, 1)) == [("hit", 0), ("wound", 4)]


def test_one_parry_and_one_critical_a_round():
    attacker, target = man("Axe", A=2), man("Sword", W=5)
    first = strikes(attacker, target, 4, 1, 6, 1, share=(1,))
    assert (first.wounds, first.target.parried) == (3, True)
    attacker, target = attacker.having(first.attacker), target.having(first.target)
    assert strikes(attacker, target, 4, 6, share=(2,)).wounds == 2
    assert not strikes(attacker, man("Sword"), 1, 1).target.parried
    assert first.target.next_round() == Condition(lost=2)


def test_the_fallen():
    stunned = man(now={"state": "stunned", "lost": 1})
    assert strikes(man(), stunned).state is OUT
    assert strikes(man("Axe"), stunned, 1, target_was=UP).state is STUNNED
    assert shoots(man("Bow"), stunned, 4, 4, 1).state is STUNNED
    assert strikes(man("Axe"), man(W=3, now={"state": "knocked_down"}), 4).state is OUT


def test_frenzy_ends_with_a_knock_and_fear_leaves_only_sixes():
    berserk = man("Axe, Frenzy")
    risen = berserk.having(recover(strikes(man("Axe"), berserk, 4, 4, 1).target))
    assert attacks_of(risen, Situation()) == ["Axe"]
    assert needs(strikes(man("Axe", now={"afraid": True}), man(), 5, hit=2)) == [("hit", 6)]


def test_the_state_rules_some_things_out():
    felled = man("Axe, Bow", now={"state": "out_of_action"})
    for act, cause in (
        (lambda: strikes(felled, man()), "out of action, and cannot attack"),
        (lambda: shoots(felled, man()), "cannot shoot"),
        (lambda: strikes(man(), felled), "already out of action"),
        (lambda: strikes(man(now={"stupefied": True}), man()), "stupidity"),
        (lambda: shoots(man("Axe"), man()), "no missile weapon"),
        (lambda: shoots(man("Sling"), man(), shots=2, moved=True), "has 1 shot"),
        (lambda: strikes(man("Axe"), man(), share=(2,)), "has 1 attack"),
        (lambda: spell_hits(man(), "Doom", Modifiers(), 25, Situation()), "limit is 24"),
    ):
        with pytest.raises(Refusal, match=cause):
            act()
    assert strikes(felled, man(), 4, 4, 5, simultaneous=True).state is OUT


def test_criticals_can_be_switched_off():
    assert strikes(man("Axe"), man(W=2), 4, 6, switches=Switches(criticals=False)).wounds == 1


@pytest.mark.parametrize(
    ("has", "shots"),
    [
        ("Crossbow", [1, 1, 1]),
        ("Crossbow, Quick Shot", [2, 2, 2]),
        ("Crossbow Pistol, Quick Shot", [1, 1, 1]),
        ("Throwing Knives, Knife-Fighter", [3, 3, 3]),
        ("Handgun", [1, 0, 1]),
        ("Handgun, Hunter", [1, 1, 1]),
        ("Pistol", [1, 0, 1]),
        ("Pistol, Pistol", [1, 1, 1]),
        ("Pistol, Pistolier", [1, 1, 1]),
        ("Brace of Pistols, Pistolier", [2, 0, 2]),
        ("Blunderbuss", [1, 0, 0]),
    ],
)
def test_shots_in_three_turns(has, shots):
    shooter, fired = man(has), []
    for _ in shots:
        try:
            attack = shooting(shooter, man(), Situation())
            shooter, count = shooter.having(attack.attacker), len(attack.names)
        except Refusal:
            count = 0
        fired.append(count)
        shooter = shooter.having(recover(shooter.condition))
    assert fired == shots


def test_odd_missiles():
    assert shoots(man("Blowpipe"), man(), 6, 1, 5).state is OUT
    assert shoots(man("Double-barrelled Pistol"), man(W=3), 4, 3, 3).wounds == 1
    assert shoots(man("Bow, Quick Shot"), man(), 4, 4, 5).state is OUT  # no second shot
    assert shoots(man("Blessed Water"), man("Undead, Heavy Armour", W=2), 4).wounds == 1
    assert shoots(man("Blessed Water"), man(), 4).lost == 0
    netted = recover(shoots(man("Net"), man(), 4, 4).target)
    with pytest.raises(Refusal, match="net"):
        shoots(man("Bow").having(netted), man())
    assert recover(netted) == Condition()
    assert "cannot move and fire" in shoots(man("Crossbow"), man(), 1, moved=True).working.notes[0]
    nimble = shoots(man("Crossbow, Nimble, Quick Shot"), man(), 1, moved=True)
    assert (needs(nimble), nimble.working.notes) == ([("hit", 5)], ())
    ranges = [range_of(man(f"{each}, Eagle Eyes")) for each in ("Long Bow", "Blunderbuss")]
    assert [*ranges, range_of(man("Blessed Water"))] == [36, 16, 6]


def test_hits_that_are_no_ordinary_attack():
    plain = Situation()
    vomit = strikes(man("Vomit Attack", hands="Vomit", A=3), man("Sword, Gromril Armour"), 2, 5)
    assert vomit.state is OUT
    assert opening(man("Crossbow Pistol"), man(), plain) is None
    both = opening(man("Spines, Crossbow Pistol"), man("Sword", T=2, W=3), Situation(**FIRST))
    assert needs(rolled(both, 6, 6, 2)) == [("wound", 5), ("hit", 6), ("wound", 2)]
    assert rolled(backlash(man("Blackblood"), man(W=3), 2, plain), 4, 6).wounds == 1
    assert needs(rolled(free_hit(man("Halberd", A=2), man("Sword"), plain), 1)) == [("wound", 3)]
    fire = Modifiers(fixed_strength=3, fire=True)
    daemon = man("Daemonic Aura, Regeneration, Step Aside")
    assert rolled(spell_hits(daemon, "Fire", fire, 1, plain), 6, 5).state is OUT
    assert rolled(fall(man("Gromril Armour, Step Aside"), 3.9, plain), 1, 4, 3).state is STUNNED


def order(*fighters, dice=(), **shared):
    with exactly(*dice) as typed:
        pairs = [(fighter, Situation(**situation, **shared)) for fighter, situation in fighters]
        return [(each.who, each.place) for each in strike_order(pairs, typed)]


def test_the_bands_of_the_strike_order():
    assert order(
        (man("Spear", I=9, now={"stood_up": True}), FIRST),
        (man("Great Weapon", I=8), CHARGE),
        (man("Great Weapon, Strongman", I=4), {}),
        (man("Ithilmar Sword", I=4), {}),
        (man("Lightning Reflexes", I=2), {"charged": True}),
        (man(I=1), CHARGE),
        (man(I=9, now={"state": "stunned"}), {}),
    ) == [(4, 1), (5, 2), (3, 3), (2, 4), (1, 5), (0, 6)]


def test_ties_roll_off_unless_combat_is_simultaneous():
    pair = (man(), {}), (man(), {})
    assert order(*pair, dice=(3, 3, 2, 1)) == [(0, 1), (1, 2)]
    assert order(*pair, switches=Switches(simultaneous=True)) == [(0, 1), (1, 1)]


def test_a_whips_extra_attack_strikes_first():
    charge = Situation(charging=True)
    pairs = [(man("Axe"), charge), (man("Steel Whip", I=4), charge.reversed())]
    strikes = [(each.who, each.share) for each in strike_order(pairs, None)]
    assert strikes == [(1, (2,)), (0, ()), (1, (1,))]
