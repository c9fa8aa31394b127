"""Rows that the rulebook lacks but a GM may write."""

import pytest

from rules.effects import Do, Either, Line, Verb, read_table, rulebook_tables, table_called
from rules.effects.model import STOCKS, WORDED
from rules.postbattle.clerk import Clerk
from rules.postbattle.commands import GainExperience, RollInjuries
from rules.postbattle.interpreter import MEANINGS, Subject
from rules.warband.traits import Trait
from tests.support.aftermath import HERO_2, LADS, after_game, rehearse, setting
from tests.support.dice import typed


def omen(effects):
    return read_table("omens", [Line("1-6", "Omen", "", effects)], counters=["Renown"])


def apply(play, effects, *dice, warrior="Hero 2"):
    play.draft.dice = typed(*dice)
    subject = Subject(Clerk(play.draft, play.warband), warrior and play[warrior])
    table = omen(effects)
    subject.apply(table, table.row(1))
    play.draft.dice.require_all_used()
    return subject


@pytest.fixture
def replacing(monkeypatch):
    def replace(name, *lines):
        monkeypatch.setitem(rulebook_tables(), name, read_table(name, [Line(*x) for x in lines]))

    return replace


def test_every_effect_has_a_meaning():
    assert {*Verb, *STOCKS, Either} - set(MEANINGS) == {Verb.ROLL_ON, Verb.ROLL_AGAIN}


def test_every_table_that_the_rulebook_rolls_on_exists(game):
    rows = (row for table in rulebook_tables().values() for row in table.rows)
    effects = (each for row in rows for each in row.effects if isinstance(each, Do))
    names = {each.words for each in effects if each.verb is Verb.ROLL_ON}
    assert len({table_called(rehearse(game).draft, name).name for name in names}) == 13


def test_effects_are_applied_and_their_dice_used_from_left_to_right(game):
    play = rehearse(game, setting(warrior="Hero 2", profile={"T": 3}))
    effects = "T-1; miss 1; skill Fearsome; xp +D3; gold +2D3x10; item Lucky Charm; Renown +D6"
    subject = apply(play, f"{effects}; wyrdstone +1", 1, 2, 3, 6)
    hero = play["Hero 2"]
    assert (hero.profile, hero.present, hero.skills) == ({"T": 2}, 0, ["Fearsome"])
    assert (hero.experience, play.earned, subject.counters) == (1, 50, {"Renown": 6})
    assert (play.warband.stash, play.warband.wyrdstone) == (["Lucky Charm"], 1)
    first = "Hero 2: Omen, −1 T (now 2), misses 1 game, learns Fearsome."
    assert subject.clerk.results[0] == first


def test_losses_stop_at_nothing_and_do_not_betray_the_purse(game):
    play = rehearse(game, setting(wyrdstone=1))
    subject = apply(play, "gold -9000; wyrdstone -2; xp -1")
    assert (play.earned, play.warband.wyrdstone, play["Hero 2"].experience) == (-500, 0, 0)
    assert "500" not in " ".join(subject.clerk.results)


def test_the_dead_are_past_further_effects_but_their_warband_is_not(game):
    play = rehearse(game)
    apply(play, "dead; dead; xp +D3; captured; gold +5")
    assert (play.warband.models, play.earned, play.choices) == (5, 5, [])


def test_a_warriors_effect_without_a_warrior_is_reported_as_not_applied(game):
    play = rehearse(game)
    results = apply(play, "dead", warrior=None).clerk.results
    assert play.warband.models == 6 and "Not applied" in results[1]


def test_every_named_effect_works_outside_a_game(game):
    for verb in set(Verb) - {*WORDED, Verb.ROLL_AGAIN}:
        for name in ("Hero 2", "Lads", None):
            play = rehearse(game)
            clerk, table = Clerk(play.draft, play.warband), omen(verb)
            Subject(clerk, name and play[name]).apply(table, table.row(1), told=True)
            report = clerk.report()
            assert report.results or report.questions or verb is Verb.DEAD, (verb, name)


@pytest.mark.parametrize(("again", "results"), [("roll again", 10), ("roll again 6", 100)])
def test_rolling_again_comes_to_an_end(game, again, results):
    play = rehearse(game)
    clerk = Clerk(play.draft, play.warband)
    Subject(clerk).roll_on(omen(f"gold +1; {again}"))
    assert play.earned == results and sum("depth of 10" in each for each in clerk.results) == 1


def test_the_sequence_rolls_on_whichever_table_has_the_name(game, replacing):
    replacing("serious_injuries", ("1-3", "Shaken", "", "Ld-1"), ("4-6", "Fine"))
    replacing("henchman_injuries", ("2-7", "Limping", "", "miss 2"), ("8-12", "Fine"))
    replacing("hero_advances", ("1-3", "Patron", "", "gold +10"))
    play = rehearse(game, after_game(out_of_action={HERO_2: 1, LADS: 2}, experience={HERO_2: 1}))
    play.do(RollInjuries(), 3, *(1, 1), *(3, 4))
    assert (play["Hero 2"].changes, play["Lads"].present) == ({"Ld": -1}, 2)
    play.do(GainExperience(), 2)
    assert play.earned == 10


def test_a_skill_from_a_table_brings_its_trait(game):
    play = rehearse(game)
    apply(play, "skill Streetwise")
    assert play["Hero 2"].traits == [Trait.STREETWISE]
