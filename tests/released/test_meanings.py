"""What release 1.1's options did, where the lists and the traits could have changed it."""

import pytest

from rules.warband import EditWarrior, Recruit
from rules.warband.approval import Answer
from rules.warband.traits import Trait
from tests.support.game import ANNA, GM

RAT_OGRE = {"name": "Gnash", "kind": "henchmen", "type": "Rat Ogre"}


@pytest.fixture
def gang(game):
    game.found(ANNA, "Gang")
    return lambda: game.warband("Gang").warriors


@pytest.mark.parametrize("approval", ["off", "on"])
@pytest.mark.parametrize(("typed", "large"), [({"large": False}, False), ({}, True)])
def test_a_recruit_is_as_large_as_typed(game, gang, approval, typed, large):
    game.rule("warband.approval", approval)
    game.do(ANNA, Recruit(**RAT_OGRE, **typed))
    if approval == "on":
        game.restart()
        game.do(GM, Answer(proposal=1, approve=True))
    assert (gang()[-1].name, gang()[-1].large) == ("Gnash", large)


async def test_the_slash_command_tells_a_typed_no_from_no_answer(table):
    await table.found(table.anna, "Gang")
    await table.slash(table.anna, "warband recruit", **RAT_OGRE)
    await table.slash(table.anna, "warband recruit", **RAT_OGRE | {"name": "Runt"}, large=False)
    assert [each.large for each in (await table.warband("Gang")).warriors[-2:]] == [True, False]


def test_a_new_type_does_not_overrule_a_typed_size(game, gang):
    game.do(ANNA, EditWarrior(warrior="Lads", type="Rat Ogre", large=False))
    assert (gang()[-1].type, gang()[-1].large) == ("Rat Ogre", False)


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        ({"notes": "-"}, Trait.STREETWISE),
        ({"notes": "Owes money"}, Trait.STREETWISE),
        ({"skills": "-"}, Trait.OLD_BATTLE_WOUND),
    ],
)
def test_striking_out_a_note_or_a_skill_ends_its_rule(game, gang, edit, left):
    words = {"notes": "Old Battle Wound, Owes money", "skills": "Streetwise"}
    game.do(ANNA, EditWarrior(warrior="Captain", **words))
    game.do(ANNA, EditWarrior(warrior="Captain", **edit))
    assert gang()[0].traits == [left]


def test_a_trait_of_the_type_outlasts_the_note_that_repeated_it(game, gang):
    game.do(ANNA, EditWarrior(warrior="Lads", type="Rat Ogre", notes="Stupidity"))
    game.do(ANNA, EditWarrior(warrior="Lads", notes="-"))
    assert Trait.STUPIDITY in gang()[-1].traits
