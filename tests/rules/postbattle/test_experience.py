import pytest

from rules.postbattle.advances import add_experience
from rules.postbattle.commands import Choose, Explore, GainExperience, RollInjuries
from rules.postbattle.peoples import can_raise
from rules.warband import STATS, Dismiss, Kind, Recruit, Warband, Warrior
from tests.support.aftermath import CAPTAIN, HERO_2, LADS, after_game, rehearse, setting
from tests.support.dice import every_roll
from tests.support.game import ANNA

HUMAN_MAXIMUM = dict(zip(STATS, (4, 6, 6, 4, 4, 3, 6, 4, 9), strict=True))


def advancing(game, warrior, **fields):
    """That warrior alone is one point short of an advance."""
    return rehearse(game, setting(warrior=warrior, experience=1, **fields), after_game())


def test_survival_the_win_deeds_and_the_underdog_add_up(game):
    game.do(ANNA, Recruit(name="Absent", kind=Kind.HERO))
    game.do(ANNA, Recruit(name="Dogs", kind=Kind.HENCHMEN, type="Warhound"))
    game.do(ANNA, Recruit(name="Johann", kind=Kind.DRAMATIS_PERSONAE))
    fought = [CAPTAIN, HERO_2, LADS, 5, 6]
    game.arrange(
        after_game(
            fought=fought, won=True, underdog=2, experience={HERO_2: 3}, out_of_action={LADS: 1}
        )
    )
    game.do(ANNA, RollInjuries(dice="1"))
    game.do(ANNA, GainExperience(dice="4 4 1 " * 5 + "2 2"))
    assert [each.experience for each in game.warband("Gang").warriors] == [4, 6, 3, 0, 0, 0]


def test_every_threshold():
    heroes = [2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90]
    groups = [2, 5, 9, 14]
    for kind, track in {Kind.HERO: heroes, Kind.HENCHMEN: groups, Kind.HIRED_SWORD: groups}.items():
        warrior = Warrior(id=1, name="A", kind=kind)
        assert [total for total in range(1, 120) if add_experience(warrior, 1)] == track


def test_every_hero_advance(game):
    pairs = {6: ("S", "A"), 8: ("I", "Ld"), 9: ("W", "T")}
    for dice in every_roll(2):
        if sum(dice) in pairs:
            for die in range(1, 7):
                play = advancing(game, "Captain")
                play.do(GainExperience(), *dice, die)
                assert play["Captain"].changes == {pairs[sum(dice)][0 if die <= 3 else 1]: 1}
            continue
        play = advancing(game, "Captain")
        play.do(GainExperience(), *dice)
        chosen = ["Captain: +1 WS", "Captain: +1 BS"] if sum(dice) == 7 else ["Captain: new skill"]
        assert play.choices == chosen and not play["Captain"].changes


def test_every_henchman_advance(game):
    stats = {2: "I", 3: "I", 4: "I", 5: "S", 8: "A", 9: "Ld"}
    for dice in every_roll(2):
        play = advancing(game, "Lads")
        play.do(GainExperience(), *dice)
        if sum(dice) in stats:
            assert play["Lads"].changes == {stats[sum(dice)]: 1} and not play.choices
        elif sum(dice) in (6, 7):
            assert play.choices == ["Lads: +1 WS", "Lads: +1 BS"]
        else:
            assert play.choices == ["Lads: promote one"]


def test_a_hired_sword_rolls_on_the_heroes_table(game):
    game.do(ANNA, Recruit(name="Warlock", kind=Kind.HIRED_SWORD))
    play = advancing(game, "Warlock")
    play.do(GainExperience(), 6, 6)
    play.choose("Warlock: new skill", detail="Sorcery")
    assert play["Warlock"].skills == ["Sorcery"]


def test_every_maximum_profile():
    rows = """Human 4 6 6 4 4 3 6 4 9, Elf 5 7 7 4 4 3 9 4 10, Dwarf 3 7 6 4 5 3 5 4 10,
        Halfling 4 5 7 3 3 3 9 4 10, Ogre 6 6 5 5 5 5 6 5 9, Possessed 6 8 0 6 6 4 7 5 10,
        Vampire 6 8 6 7 6 4 9 4 10, Ghoul 5 5 2 4 5 3 5 5 7, Skaven 6 6 6 4 4 3 7 4 7,
        Orc 4 6 6 4 5 3 5 4 9, Goblin 4 5 6 4 4 3 6 4 7"""
    warband = Warband(name="Gang", player=1)
    for race, *maxima in map(str.split, rows.split(",")):
        for stat, most in zip(STATS, map(int, maxima), strict=True):
            for value in (most - 1, most):
                hero = Warrior(id=1, name="A", kind=Kind.HERO, race=race, profile={stat: value})
                assert can_raise(warband, hero, stat) == (value < most)


def test_a_race_is_read_from_the_type_or_faction_and_never_invented():
    def capped(faction, type):
        hero = Warrior(id=1, name="A", kind=Kind.HERO, type=type, profile={"S": 4})
        return not can_raise(Warband(name="B", player=1, faction=faction), hero, "S")

    assert capped("Marienburgers", "") and capped("Undead", "Dreg") and capped("", "Elf Mage")
    assert not (capped("Undead", "Vampire") or capped("Undead", "") or capped("Lizardmen", ""))


def test_a_maxed_option_gives_the_other_and_two_give_a_free_choice(game):
    play = advancing(game, "Captain", profile={"S": 4, "A": 1})
    play.do(GainExperience(), 3, 3, 1)
    assert play["Captain"].profile == {"S": 4, "A": 2}
    play = advancing(game, "Captain", profile=HUMAN_MAXIMUM | {"T": 3, "I": 2})
    play.do(GainExperience(), 3, 3)
    assert play.choices == ["Captain: +1 T", "Captain: +1 I"]
    play = advancing(game, "Captain", profile=dict(HUMAN_MAXIMUM))
    play.do(GainExperience(), 3, 4)
    assert play.choices == ["Captain: new skill"]


def test_henchmen_reroll_a_repeat_or_a_maximum(game):
    play = advancing(game, "Lads", changes={"I": 1, "WS": 1}, profile={"S": 4})
    play.do(GainExperience(), *(1, 1), *(1, 4), *(3, 3))
    assert play["Lads"].changes == {"I": 1, "WS": 1, "BS": 1}


def test_a_third_choice_of_weapon_or_ballistic_skill_is_rolled_again(game):
    play = rehearse(game, after_game(experience={LADS: 8}))
    play.do(GainExperience(), *(3, 4) * 3)
    play.choose("Lads: +1 WS")
    play.choose("Lads: +1 BS")
    play.choose("Lads: roll again", 4, 4)
    assert play["Lads"].changes == {"WS": 1, "BS": 1, "A": 1}


def test_the_lads_got_talent(game):
    play = advancing(game, "Lads", changes={"I": 1}, equipment=["Axe"])
    play.do(GainExperience(), 5, 5)
    play.choose("Lads: promote one", *(4, 5, 1), *(6, 6), *(2, 3), detail="Otto")
    play.choose("Otto: skill lists", detail="Combat and Speed")
    otto, lads = play["Otto"], play["Lads"]
    assert (otto.kind, otto.experience, otto.equipment) == (Kind.HERO, 2, ["Axe"])
    assert (otto.changes, otto.notes) == ({"I": 1, "W": 1}, ["Skill lists: Combat and Speed"])
    assert (lads.count, lads.changes) == (3, {"I": 1, "S": 1})


def test_the_last_of_a_group_is_promoted_in_its_place(game):
    play = advancing(game, "Lads", count=1)
    play.do(GainExperience(), 5, 5)
    play.choose("Lads: promote one", 4, 5, 4, detail="Otto")
    assert [each.name for each in play.warband.warriors] == ["Captain", "Hero 2", "Otto"]
    assert (play["Otto"].kind, play["Otto"].changes) == (Kind.HERO, {"T": 1})


def test_six_heroes_leave_no_room_for_talent(game):
    for name in "ABCD":
        game.do(ANNA, Recruit(name=name, kind=Kind.HERO))
    play = advancing(game, "Lads")
    play.do(GainExperience(), 6, 6, 4, 4)
    assert play["Lads"].changes == {"A": 1}
    play = advancing(game, "Lads", profile=dict(HUMAN_MAXIMUM))
    assert "can improve no further" in play.do(GainExperience())


def test_an_advance_earned_by_an_injury_is_rolled_with_the_others(game):
    play = rehearse(
        game, setting(warrior="Captain", experience=1), after_game(out_of_action={CAPTAIN: 1})
    )
    play.do(RollInjuries(), 6, 6)
    play.do(GainExperience(), 4, 4, 6)
    assert play["Captain"].changes == {"Ld": 1} and not play.choices


def test_a_waiting_advance_holds_up_nothing_and_outlives_later_games(game):
    game.arrange(after_game(experience={CAPTAIN: 1, HERO_2: 1}))
    game.do(ANNA, GainExperience(dice="3 4 3 4"))
    game.do(ANNA, Explore(dice="1 2"))
    game.arrange(after_game())
    game.restart()
    game.do(ANNA, Choose(question=1, key="BS"))
    assert game.warband("Gang").warrior(CAPTAIN).changes == {"BS": 1}
    assert "already settled" in game.refused(ANNA, Choose(question=1, key="WS"))
    assert "no longer possible" in game.refused(ANNA, Choose(question=2, key="W"))
    game.do(ANNA, Dismiss(warrior="Hero 2"))
    assert "already settled" in game.refused(ANNA, Choose(question=2, key="WS"))


@pytest.mark.parametrize(
    ("name", "gain"),
    [("Zombies 2", 0), ("Dire Wolves", 0), ("War hounds", 0), ("Zombie Hunters", 1)],
)
def test_beasts_and_zombies_are_known_by_their_name(game, name, gain):
    play = rehearse(game, setting(warrior="Lads", name=name), after_game())
    play.do(GainExperience())
    assert play[name].experience == gain
