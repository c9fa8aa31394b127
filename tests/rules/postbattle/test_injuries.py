import pytest

from rules.core import Refusal, perform
from rules.core.chronicle import ChronicleLine
from rules.postbattle import (
    OLD_BATTLE_WOUND,
    Foe,
    injuries_owed,
    injuries_settled,
    leader_lost,
    require_injuries_rolled,
)
from rules.postbattle.commands import Choose, GainExperience, RollInjuries
from rules.rosters import ConfirmImport, PasteRoster
from rules.rosters.importing import ImportPreviewed
from rules.warband import Dismiss, Kind, Recruit, RenameWarband, RetireWarband, warband_named
from tests.support.aftermath import CAPTAIN, HERO_2, LADS, after_game, rehearse, setting
from tests.support.battles import battle, start
from tests.support.dice import every_roll
from tests.support.game import ANNA, BORIS, CLARA, GM, one

PROFILE = {"M": 4, "WS": 4, "BS": 4, "S": 3, "T": 3, "W": 1, "I": 4, "A": 1, "Ld": 8}


def hurt(game, *changes, **details):
    """Hero 2 is out of action."""
    gear = setting(warrior="Hero 2", profile=dict(PROFILE), equipment=["Sword", "Rope"])
    return rehearse(game, gear, *changes, after_game(out_of_action={HERO_2: 1}, **details))


def chronicled(game):
    return [line.text for line in game.read(lambda draft: draft.history(ChronicleLine))]


def owed(game):
    return game.read(lambda draft: injuries_owed(draft, warband_named(draft, "Gang")))


@pytest.fixture
def heard(monkeypatch):
    heard = []
    settled = lambda draft, warband, aftermath: heard.append(("settled", warband.name))  # noqa: E731
    lost = lambda draft, warband, by, aftermath: heard.append(("leader", warband.name, by.name))  # noqa: E731
    monkeypatch.setattr(injuries_settled, "_listeners", [settled])
    monkeypatch.setattr(leader_lost, "_listeners", [lost])
    return heard


def test_injuries_are_settled_once_even_if_nobody_was_hurt(game, heard):
    play = rehearse(game, after_game())
    play.do(RollInjuries())
    play.do(GainExperience())
    assert heard == [("settled", "Gang")]


def test_a_d66_can_be_typed_as_one_number(game):
    game.arrange(after_game(out_of_action={HERO_2: 1, LADS: 1}))
    assert "cannot show 17" in game.refused(ANNA, RollInjuries(dice="17"))
    game.do(ANNA, RollInjuries(dice="26, 1"))
    gang = game.warband("Gang")
    assert (gang.warrior(HERO_2).changes, gang.models) == ({"T": -1}, 5)


def test_every_d66_reads_its_row(game):
    rows = {
        "Dead": range(11, 16), "Multiple Injuries": (16, 21), "Leg Wound": [22], "Arm Wound": [23],
        "Madness": [24], "Smashed Leg": [25], "Chest Wound": [26], "Old Battle Wound": [32],
        "Blind in the left eye": [31], "Nervous Condition": [33], "Hand Injury": [34],
        "Deep Wound": [35], "Robbed": [36], "Full Recovery": range(41, 56), "Bitter Enmity": [56],
        "Captured": [61], "Hardened": (62, 63), "Horrible Scars": [64], "Sold to the Pits": [65],
        "Survives Against the Odds": [66],
    }  # fmt: skip
    game.arrange(after_game(out_of_action={HERO_2: 1}))
    for tens, units in every_roll(2):
        [name] = [name for name, rolls in rows.items() if 10 * tens + units in rolls]
        draft = rehearse(game).draft
        game.fate.loaded.clear()
        game.fate.load(tens, units, 1, 4, 4)
        perform(draft, RollInjuries())
        assert draft.told[0].event.report.results[0].startswith(f"Hero 2: {name}")


def test_characteristic_losses_are_applied_or_recorded_beside_a_missing_profile(game):
    for dice, stat in {(2, 2): "M", (2, 6): "T", (3, 3): "I", (3, 4): "WS"}.items():
        play = hurt(game)
        play.do(RollInjuries(), *dice)
        assert play["Hero 2"].profile == PROFILE | {stat: PROFILE[stat] - 1}
        play = hurt(game, setting(warrior="Hero 2", profile={}))
        play.do(RollInjuries(), *dice)
        assert (play["Hero 2"].profile, play["Hero 2"].changes) == ({}, {stat: -1})


def test_every_sub_roll(game):
    for die in range(1, 7):
        for dice, lasting in [((2, 3), "one-handed"), ((2, 5), "never run")]:
            play = hurt(game)
            play.do(RollInjuries(), *dice, die)
            assert (lasting in " ".join(play["Hero 2"].notes)) == (die == 1)
            assert [each.games for each in play["Hero 2"].absences] == [1] * (die > 1)
        play = hurt(game)
        play.do(RollInjuries(), 2, 4, die)
        assert play["Hero 2"].notes == ["Madness: " + ("stupidity" if die <= 3 else "frenzy")]
        play = hurt(game, taken_out_by={HERO_2: Foe(warband=2, warrior=HERO_2)})
        play.do(RollInjuries(), 5, 6, die)
        hated = ["Hero 2 of Rats"] * 3 + ["the leader of Rats", "Rats", "all Skaven"]
        assert [(each.words, each.warband) for each in play["Hero 2"].hatreds] == [
            (hated[die - 1], 2)
        ]
    for die in range(1, 4):
        play = hurt(game)
        play.do(RollInjuries(), 3, 5, die)
        assert play["Hero 2"].absences[0].games == die


def test_a_hero_felled_by_a_henchman_hates_their_leader(game):
    play = hurt(game, taken_out_by={HERO_2: Foe(warband=2, warrior=LADS)})
    assert "hates the leader of Rats" in play.do(RollInjuries(), 5, 6, 1)


@pytest.mark.parametrize(
    ("dice", "field", "value"),
    [
        ((3, 2), "notes", [OLD_BATTLE_WOUND]),
        ((3, 6), "equipment", []),
        ((6, 2), "notes", ["Hardened: immune to fear"]),
        ((6, 4), "notes", ["Horrible Scars: causes fear"]),
        ((6, 6), "experience", 1),
    ],
)
def test_lasting_results_reach_the_roster(game, dice, field, value):
    play = hurt(game)
    play.do(RollInjuries(), *dice)
    assert getattr(play["Hero 2"], field) == value


def test_multiple_injuries_reroll_death_capture_and_themselves_and_add_up(game):
    play = hurt(game)
    play.do(RollInjuries(), 1, 6, 3, *(1, 1), *(6, 1), *(2, 1), *(2, 2), *(3, 5, 2), *(2, 3, 4))
    assert play["Hero 2"].changes == {"M": -1}
    assert [each.games for each in play["Hero 2"].absences] == [3]


def test_one_eye_costs_ballistic_skill_and_the_second_ends_the_career(game):
    game.arrange(after_game(out_of_action={HERO_2: 1}))
    game.do(ANNA, RollInjuries(dice="3 1"))
    assert game.warband("Gang").warrior(HERO_2).changes == {"BS": -1}
    game.arrange(after_game(out_of_action={HERO_2: 1}))
    game.do(ANNA, RollInjuries(dice="1 6 4 3 1"))
    assert game.warband("Gang").warrior(HERO_2) is None


def test_henchmen_and_hired_swords_die_on_one_or_two(game):
    game.do(ANNA, Recruit(name="Warlock", kind=Kind.HIRED_SWORD))
    for first, second in every_roll(2):
        play = rehearse(game, after_game(out_of_action={LADS: 1, 4: 1}))
        play.do(RollInjuries(), first, second)
        assert play["Lads"].count == (3 if first <= 2 else 4)
        assert (play.warband.warrior(4) is None) == (second <= 2)


def test_deaths_go_in_the_chronicle(game):
    game.arrange(after_game(out_of_action={HERO_2: 1, LADS: 2}))
    game.do(ANNA, RollInjuries(dice="1 1 2 3"))
    assert chronicled(game) == [
        "Hero 2 (Gang) died: Skirmish.",
        "One of Lads (Gang) died: Skirmish.",
    ]


def test_injuries_can_be_rolled_one_warrior_at_a_time(game, heard):
    game.arrange(after_game(out_of_action={CAPTAIN: 1, LADS: 1}))
    game.do(ANNA, RollInjuries(warrior="lads", dice="1"))
    assert "no warrior with an injury" in game.refused(ANNA, RollInjuries(warrior="Lads"))
    assert owed(game) and not heard
    game.do(ANNA, RollInjuries(dice="4 4"))
    assert not owed(game) and heard == [("settled", "Gang")]


def test_ruling_no_next_game_with_injuries_unrolled(game):
    def start(draft):
        require_injuries_rolled(draft, warband_named(draft, "Gang"))

    game.arrange(after_game(out_of_action={LADS: 1}))
    with pytest.raises(Refusal, match="/postbattle injuries"):
        game.read(start)
    game.do(ANNA, RollInjuries())
    game.read(start)


def test_a_dead_leader_is_succeeded_by_leadership_before_experience(game, heard):
    game.do(ANNA, Recruit(name="Old", kind=Kind.HERO, experience=9, profile="Ld6"))
    game.arrange(setting(warrior="Hero 2", profile={"Ld": 7}))
    game.arrange(after_game(out_of_action={CAPTAIN: 1}))
    game.do(ANNA, RollInjuries(dice="1 1"))
    assert game.warband("Gang").leader == HERO_2
    assert heard == [("leader", "Gang", "Rats"), ("settled", "Gang")]


def test_only_the_leader_of_the_game_counts_as_a_leader_lost(game, heard):
    game.arrange(after_game(out_of_action={CAPTAIN: 1, HERO_2: 1}))
    game.do(ANNA, RollInjuries(dice="6 1 1 1"))
    assert heard == [("leader", "Gang", "Rats"), ("settled", "Gang")]


def test_the_undead_follow_their_necromancer_or_end(game):
    game.do(ANNA, Recruit(name="Mort", kind=Kind.HERO, type="Necromancer"))
    undead = [setting(faction="Undead"), setting(warrior="Hero 2", experience=30)]
    play = rehearse(game, *undead, after_game(out_of_action={CAPTAIN: 1}))
    assert "Mort now leads" in play.do(RollInjuries(), 1, 1)
    play = rehearse(game, *undead, after_game(out_of_action={CAPTAIN: 1, 4: 1}))
    assert "the warband ends" in play.do(RollInjuries(), 1, 1, 1, 1)


def test_with_several_enemies_the_player_says_who_did_it(game, heard):
    game.found(CLARA, "Cult")
    game.arrange(after_game(out_of_action={CAPTAIN: 1}))
    game.do(ANNA, RollInjuries(dice="6 1"))
    assert owed(game)
    game.do(ANNA, Choose(label="Captain: Cult"))
    assert heard == [("leader", "Gang", "Cult"), ("settled", "Gang")]
    game.do(CLARA, Choose(label="Release Captain"))


def test_winning_in_the_pits_pays_and_keeps_the_gear(game):
    play = hurt(game)
    play.do(RollInjuries(), 6, 5)
    play.choose("Hero 2 won the pit fight")
    assert (play.earned, play["Hero 2"].experience) == (50, 2)
    assert play["Hero 2"].equipment == ["Sword", "Rope"]
    assert play.choices == ["Hero 2: roll the advance"]


def test_losing_in_the_pits_counts_only_11_to_35_and_costs_weapons_and_armour(game):
    play = hurt(game)
    play.do(RollInjuries(), 6, 5)
    play.choose("Hero 2 lost the pit fight", *(3, 6), *(6, 6), *(3, 4))
    assert (play["Hero 2"].changes, play["Hero 2"].equipment) == ({"WS": -1}, ["Rope"])


@pytest.mark.parametrize(
    "way_out", [Choose(label="Captain lost the pit fight", dice="11"), Dismiss(warrior="Captain")]
)
def test_a_pit_fight_holds_up_the_next_game_but_no_step(game, heard, way_out):
    game.arrange(after_game(out_of_action={CAPTAIN: 1}))
    game.do(ANNA, RollInjuries(dice="6 5"))
    game.do(ANNA, GainExperience())
    assert owed(game) and "Pit Fighter" in game.refused(ANNA, RollInjuries())
    game.do(ANNA, way_out)
    assert not owed(game) and heard == [("settled", "Gang")]


@pytest.fixture
def captured(game):
    game.arrange(setting(warrior="Hero 2", equipment=["Sword"]))
    game.arrange(after_game(out_of_action={HERO_2: 1}))
    game.do(ANNA, RollInjuries(dice="6 1"))
    return game


def present(game, name="Gang"):
    return game.warband(name).warrior(HERO_2).present


def test_a_captive_misses_games_until_ransomed(captured):
    game = captured
    assert not present(game) and not owed(game)
    assert "No choice is waiting" in game.refused(ANNA, Choose(label="Release Hero 2"))
    assert "Only the player of Rats" in game.refused(ANNA, Choose(question=1, key="release"))
    assert "whole number" in game.refused(BORIS, Choose(label="Ransom Hero 2", typed="-5"))
    game.do(BORIS, Choose(label="Ransom Hero 2", typed="600"))
    assert "have 500 gc" in game.refused(ANNA, Choose(label="Pay 600 gc for Hero 2"))
    game.do(ANNA, Choose(label="Refuse to pay for Hero 2"))
    game.do(BORIS, Choose(label="Ransom Hero 2", typed="60 gc"))
    game.do(ANNA, Choose(label="Pay 60 gc for Hero 2"))
    assert (game.purse("Gang").gold, game.purse("Rats").gold) == (440, 560)
    assert present(game) and game.warband("Gang").warrior(HERO_2).equipment == ["Sword"]


@pytest.mark.parametrize(
    ("faction", "choice", "gold", "models", "experience"),
    [
        ("Skaven", Choose(label="Sell Hero 2", dice="4"), 520, 6, 0),
        ("Undead", Choose(label="Make Hero 2 a Zombie"), 500, 7, 0),
        ("Cult of the Possessed", Choose(label="Sacrifice Hero 2"), 500, 6, 1),
    ],
)
def test_a_captor_who_does_away_with_him_keeps_his_gear(
    captured, faction, choice, gold, models, experience
):
    game = captured
    if faction != "Skaven":
        assert "no choice called" in game.refused(BORIS, choice)
    game.arrange(setting("Rats", faction=faction))
    game.do(BORIS, choice)
    rats = game.warband("Rats")
    assert (game.purse("Rats").gold, rats.models, rats.stash) == (gold, models, ["Sword"])
    assert rats.warrior(CAPTAIN).experience == experience
    assert game.warband("Gang").warrior(HERO_2) is None and len(chronicled(game)) == 1


def test_a_captive_is_not_fielded_in_the_next_battle(captured):
    start(captured, ANNA, "Rats")
    side = battle(captured).side(1)
    assert side.fielded[HERO_2] == 0 and side.missing[0].reason == "held by Rats"


def test_two_captives_can_be_swapped(captured):
    game = captured
    game.arrange(after_game("Rats", out_of_action={CAPTAIN: 1}))
    game.do(BORIS, RollInjuries(dice="6 1"))
    game.do(BORIS, Choose(label="Swap Hero 2 for Captain"))
    game.do(ANNA, Choose(label="Give Captain for Hero 2"))
    assert present(game) and game.warband("Rats").warrior(CAPTAIN).present
    assert "No choice is waiting" in game.refused(ANNA, Choose(label="Sell Captain"))


def test_a_captive_is_held_under_his_captors_new_name(captured):
    captured.do(BORIS, RenameWarband(name="Mice"))
    assert captured.warband("Gang").warrior(HERO_2).captor == "Mice"
    preview = captured.do(BORIS, PasteRoster(lines="Captain, hero", name="Voles"))
    captured.do(BORIS, ConfirmImport(pending=one(preview, ImportPreviewed).pending))
    assert captured.warband("Gang").warrior(HERO_2).captor == "Voles"


def test_a_captor_who_retires_lets_him_go(captured):
    captured.do(BORIS, RetireWarband())
    assert present(captured)


def test_a_gm_decides_for_townsfolk_who_take_a_captive(game):
    game.arrange(after_game(out_of_action={HERO_2: 1}, enemies=[]))
    game.do(ANNA, RollInjuries(dice="6 1"))
    assert "Only a GM" in game.refused(ANNA, Choose(question=1, key="release"))
    game.do(GM, Choose(label="Ransom Hero 2", typed="10"))
    game.do(ANNA, Choose(label="Pay 10 gc for Hero 2"))
    assert present(game) and game.purse("Gang").gold == 490
