from rules.archive import Undo
from rules.campaign import Adjust
from rules.warband import Recruit
from tests.support.game import ANNA, GM


def test_an_undo_names_its_action_and_the_debt_that_it_leaves(game):
    game.found(ANNA, "Gang", gold=0)
    number = game.do(GM, Adjust(warband="Gang", field="gold", amount=100)).entry.number
    game.do(ANNA, Recruit(name="Ogre", kind="hero", cost=83))
    said = game.shown(GM, Undo(action=number))
    assert f"#{number} is undone" in said and "You owe **83 gc**" in said
