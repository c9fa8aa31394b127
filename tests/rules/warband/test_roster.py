from dataclasses import replace

import pytest

from rules.warband import (
    CreateWarband,
    Dismiss,
    EditWarrior,
    Kind,
    Recruit,
    RenameWarband,
    RetireWarband,
    rating,
)
from rules.warband.approval import Answer
from tests.support.game import ANNA, BORIS, GM, gm_for, person


@pytest.mark.parametrize(
    ("details", "expected"),
    [
        ({"kind": Kind.HERO, "experience": 20}, 25),
        ({"kind": Kind.HENCHMEN, "count": 5, "experience": 1}, 30),
        ({"kind": Kind.HENCHMEN, "large": True, "experience": 2}, 22),
        ({"kind": Kind.HIRED_SWORD, "type": "ogre bodyguard", "large": True, "experience": 1}, 26),
        ({"kind": Kind.HIRED_SWORD, "type": "Pit Fighter"}, 22),
    ],
)
def test_rating(game, details, expected):
    game.do(ANNA, CreateWarband(name="Gang"))
    game.do(ANNA, Recruit(name="Someone", **details))
    assert rating(game.warband("Gang")) == expected


def test_recruits_are_paid_for_by_the_model_and_gold_never_goes_below_zero(game):
    game.found(ANNA, "Gang", gold=100)
    game.do(ANNA, Recruit(name="lads", kind=Kind.HENCHMEN, count=3, cost=30))
    before = game.documents()
    assert "have 10 gc" in game.refused(ANNA, Recruit(name="Odo", kind=Kind.HERO, cost=11))
    assert game.documents() == before
    assert game.warband("Gang").warriors[-1].count == 7


def test_the_first_hero_leads_and_the_highest_leadership_succeeds_him(game):
    assert game.found(ANNA, "Gang", heroes=3).leader == 1
    game.do(ANNA, EditWarrior(warrior="Hero 2", profile="Ld7", experience=30))
    game.do(ANNA, EditWarrior(warrior="Hero 3", profile="4 4 4 3 3 1 4 1 8"))
    game.do(ANNA, Dismiss(warrior="Captain"))
    assert game.warband("Gang").leader == 3


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (Recruit(name="Twins", kind=Kind.HERO, count=2), "Only henchmen"),
        (Recruit(name="Horde", kind=Kind.HENCHMEN, count=55), "limit is 60"),
        (Recruit(name="x" * 61, kind=Kind.HERO), "limit is 60"),
        (Recruit(name=" \u202e ", kind=Kind.HERO), "empty"),
        (Recruit(name="CAPTAIN", kind=Kind.HERO), "already have a Captain"),
        (Recruit(name="Odo", kind=Kind.HERO, profile="4 4 3"), "not a profile"),
        (EditWarrior(warrior="Captian", experience=1), "Did you mean Captain?"),
        (EditWarrior(warrior="Lads", leader=True), "Only a hero"),
        (EditWarrior(warrior="Lads", count=4), "changes nothing"),
        (Dismiss(warrior="Lads", count=5), "only 4 models"),
        (CreateWarband(name="Second"), "one warband"),
        (RenameWarband(name="rats"), "already a warband called Rats"),
    ],
)
def test_refusals_name_their_cause(game, command, cause):
    game.found(ANNA, "Gang")
    game.found(BORIS, "Rats")
    assert cause in game.refused(ANNA, command)


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        ('Sword; Bow (24", S3), "Rope, short",', ["Sword", 'Bow (24", S3)', "Rope, short"]),
        ("—", []),
        ("None", []),
    ],
)
def test_a_typed_list_is_read_like_a_files(game, typed, entries):
    game.do(ANNA, CreateWarband(name="Gang"))
    game.do(ANNA, Recruit(name="Odo", kind=Kind.HERO, equipment="Axe"))
    game.do(ANNA, EditWarrior(warrior="Odo", equipment=typed))
    assert game.warband("Gang").warriors[0].equipment == entries


def test_a_note_as_long_as_the_bots_own_can_be_typed(game):
    note = "Bitter Enmity: hates whoever of Rats struck him down (their leader if a henchman)"
    game.found(ANNA, "Gang")
    game.do(ANNA, EditWarrior(warrior="Captain", notes=f"{note}, Lucky"))
    assert game.warband("Gang").warriors[0].notes == [note, "Lucky"]


def test_only_a_gm_acts_for_another(game):
    game.found(ANNA, "Gang")
    meddler = replace(BORIS, for_user=ANNA.user)
    assert "Only a GM" in game.refused(meddler, Dismiss(warrior="Lads"))
    game.do(gm_for(ANNA), Dismiss(warrior="Lads", count=1))
    assert game.warband("Gang").models == 5


def test_a_retired_warband_frees_its_player_and_its_name(game):
    first = game.found(ANNA, "Gang")
    game.do(ANNA, RetireWarband())
    assert game.found(ANNA, "Gang").id != first.id


def test_a_change_that_still_waits_lapses_when_its_warband_retires(game):
    game.found(ANNA, "Gang")
    game.rule("warband.approval", "on")
    game.do(ANNA, Recruit(name="Odo", kind=Kind.HERO))
    game.do(ANNA, RetireWarband())
    game.do(GM, Answer(proposal=2, approve=True))
    game.do(ANNA, CreateWarband(name="Second"))
    assert "lapsed" in game.refused(GM, Answer(proposal=1, approve=True))


def test_a_campaign_holds_32_warbands(game):
    for number in range(32):
        game.do(person(200 + number), CreateWarband(name=f"Band {number}"))
    assert "limit is 32" in game.refused(GM, CreateWarband(name="One more"))
