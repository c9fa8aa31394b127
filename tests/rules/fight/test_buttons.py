"""What the slash options do can be done by buttons too."""

from rules.fight import Aim, Choose, ShowFight, TakeTest, Trial
from rules.fight.aiming import Prompted
from rules.fight.nerves import Checked
from rules.fight.turns import RoutTested
from tests.rules.fight.moves import OUT, attack, end_turn, hurt, lose, needs, strikers
from tests.support.game import ANNA, one
from tests.support.thumb import controls_of


def pick(game, outcome, prompt, words):
    [menu] = [each for each in one(outcome, Prompted).picks if each.prompt.startswith(prompt)]
    [value] = [value for value, label in menu.choices.items() if label == words]
    return game.do(ANNA, menu.command.model_validate({**dict(menu.command), menu.field: value}))


def press(game, outcome, label, *dice):
    [button] = [each for each in controls_of(outcome) if getattr(each, "label", "") == label]
    game.fate.load(*dice)
    return game.do(ANNA, button.command)


def test_modifiers_add_up_and_attacks_can_be_divided(game):
    step = game.do(ANNA, Aim(plan="/1.3.1/2.5.1"))
    for words in ("+1 to hit", "+1 to hit", "-1 Strength", "Divide attacks: use no. 2, Dagger"):
        step = pick(game, step, "Modifiers", words)
    assert needs(press(game, step, "Attack", 2, 5, 5)) == ["hit 2", "wound 5", "save 6"]


def test_a_free_hit_needs_no_die_to_hit(game):
    step = game.do(ANNA, Aim(plan="/1.3.1/2.5.1"))
    step = pick(game, step, "Modifiers", "Free hit on one who flees")
    assert needs(press(game, step, "Free hit", 1)) == ["wound 4"]


def test_a_dive_leads_to_its_charge_and_a_failed_jump_to_its_fall(game):
    menu = game.do(ANNA, Choose(what="test", model="1.3.1"))
    game.fate.load(3, 3)
    whom = press(game, pick(game, menu, "Diving charge", '4"'), "Charge")
    step = pick(game, whom, "Pick a model", "Thralls 1")
    assert needs(press(game, step, "Charge", 3, 1, 2)) == ["hit 3", "hit 3", "wound 3"]

    jump = game.do(ANNA, TakeTest(model="Hans", test=Trial.JUMP, inches=5, dice="4"))
    assert needs(press(game, jump, "Fall", 1, 2, 5)) == ["wound 2"]
    assert hurt(game) == {"Hans": OUT}


def test_a_question_with_one_answer_is_not_asked(game):
    lose(game, ANNA, "Hans", "Marksmen 1", "Marksmen 2")
    assert one(game.do(ANNA, Aim(plan="s")), Prompted).title == "Whom does Marksmen 3 shoot at?"


def test_a_round_of_many_combats_fits_the_screens_of_a_phone(game):
    """The fixture measures every card."""
    pairs = [(f"Warriors {n}", f"Brethren {n}") for n in (1, 2, 3)]
    pairs += [("Odo", "Ulf"), ("Hans", "Pike"), ("Gunther", "Magister")]
    for ours, theirs in pairs:
        attack(game, ours, theirs, None, hit=-10)
    end_turn(game)
    assert len(strikers(press(game, game.do(ANNA, ShowFight()), "Fight on (6)"))) >= 6


def test_a_test_takes_a_modifier(game):
    def need(outcome):
        return one(outcome, Checked).checks[0].need

    menu = pick(game, game.do(ANNA, Choose(what="test", model="1.3.1")), "Modifier", "-2")
    assert need(pick(game, menu, "Within", "Leadership")) == 6
    for prompt, words in (("Which test", "Climbing"), ("Jump", '2"')):
        menu = pick(game, game.do(ANNA, Choose(what="test", model="1.3.1")), "Modifier", "+1")
        assert need(pick(game, menu, prompt, words)) == 4

    lose(game, ANNA, "Hans", "Marksmen 1", "Marksmen 2")
    rout = pick(game, game.do(ANNA, Choose()), "Modified rout test", "-1")
    assert one(rout, RoutTested).check.need == 7
