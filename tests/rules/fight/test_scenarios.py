"""What a scenario adds to its fight."""

import pytest

from rules.battle import Battle
from rules.battle.model import Role
from rules.combat import State
from rules.fight import Aim, MakeAttack, Mark, PassTurn, Shoot
from rules.fight.aiming import Prompted
from rules.fight.attacking import Fought
from tests.rules.fight.moves import attack, end_turn, give, needs
from tests.support.game import ANNA, BORIS, one


def offered(game, player, plan=""):
    return list(one(game.do(player, Aim(plan=plan)), Prompted).picks[0].choices.values())


def test_a_surprised_defenders_absentees_are_offered_once_they_arrive(game):
    def surprise(draft):
        battle = draft.get(Battle, 1)
        battle.side(2).role, battle.awaited, battle.first = Role.DEFENDER, [1, 4, 5], 1

    game.arrange(surprise)
    assert offered(game, BORIS) == offered(game, ANNA, "/1.1.1") == ["Ulf", "Pike"]
    assert "Gunther" in offered(game, ANNA)  # who has the Magister's number
    assert "not arrived" in game.refused(ANNA, MakeAttack(attacker="Odo", target="Magister"))

    end_turn(game), end_turn(game)
    game.do(ANNA, PassTurn(dice="3 3 4 1"))
    assert offered(game, BORIS) == ["Ulf", "Pike", "Thralls 1", "Thralls 2"]
    game.do(BORIS, Mark(model="Magister", state=State.STANDING))
    assert offered(game, ANNA, "/1.1.1")[0] == "Magister"


def meet(game, monster):
    game.arrange(lambda draft: setattr(draft.get(Battle, 1), "monster", monster))


@pytest.mark.parametrize(
    ("monster", "attacks", "own"), [("Griffon", 3, ("Bite",)), ("Chimera", 4, ("Bite", "Butt"))]
)
def test_a_bite_is_one_of_the_attacks_and_takes_three_from_a_save(game, monster, attacks, own):
    meet(game, monster)
    give(game, ANNA, "Odo", equipment="Club, Shield, Gromril Armour")  # a save of 3+
    misses = "1 " * (len(own) - 1)
    outcome = attack(game, monster, "Odo", f"1 5 5 {misses} 2 2 6 6")
    [blow] = one(outcome, Fought).blows
    assert (len(blow.working.names), blow.working.names[2:]) == (attacks, own)
    assert needs(outcome)[-2:] == ["save 5", "save 6"]


def test_breath_hits_on_four_at_strength_three_and_the_rest_is_named(game):
    meet(game, "Hydra")
    breath = Shoot(attacker="Hydra", target="Ulf", cover=True, large=True, dice="4 4 6")
    outcome = game.do(ANNA, breath)
    assert needs(outcome) == ["hit 4", "wound 4", "save 6"]
    assert "regrowth" in game.words(outcome)
