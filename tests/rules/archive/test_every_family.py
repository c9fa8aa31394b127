import random

import pytest

from rules.archive import Undo
from rules.archive.dependence import as_json, finality
from rules.archive.undoing import Undone
from rules.campaign import ShowStatus
from rules.core import Document, Refusal, Secrecy
from rules.postbattle.commands import RollVeterans
from tests.support.families import STORIES
from tests.support.files import exported, import_
from tests.support.game import ANNA, GM, one
from tests.support.story import founding_three, play
from tests.support.thumb import gold_by_the_log, gold_in_the_purses


@pytest.fixture(autouse=True)
def warbands(game):
    play(game, founding_three)


def state(game):
    """All that an undo puts back. An alarm comes back under a new id."""
    kinds = ((Document.tagged(tag), id, body) for tag, id, body in game.documents())
    documents = {
        (kind.tag, id): as_json(kind.model_validate_json(body))
        for kind, id, body in kinds
        if kind.undoable and kind.secrecy is not Secrecy.SEALED
    }
    alarms = [documents.pop(key) for key in list(documents) if key[0] == "alarm"]
    return documents | {each["name"]: each | {"id": None} for each in alarms}


@pytest.mark.parametrize("family", STORIES)
def test_each_step_is_undone_exactly_and_can_be_played_again(game, family):
    undone = 0
    for actor, command in STORIES[family].story(game):
        before = state(game)
        entry = game.do(actor, command).entry
        if entry and entry.number and not finality(entry):
            game.do(GM, Undo(action=entry.number))
            undone += 1
            assert state(game) == before, command
            game.do(actor, command)
    assert undone >= 3


@pytest.mark.parametrize("family", STORIES)
def test_whatever_undo_allows_out_of_order_leaves_a_sound_campaign(game, family):
    chance, numbers = random.Random(family), []
    for actor, command in STORIES[family].story(game):
        entry = game.do(actor, command).entry
        numbers += [entry.number] if entry and entry.number else []
    standing, out_of_order, refused = set(range(1, numbers[-1] + 1)), 0, 0
    for number in chance.sample(sorted(standing), len(standing)) * 2:
        before = game.documents()
        try:
            undone = one(game.do(GM, Undo(action=number)), Undone)
        except Refusal:
            assert game.documents() == before
            refused += number in standing
        else:
            standing.remove(undone.number)
            out_of_order += number < max(standing)
    assert out_of_order >= 3 and refused >= 3

    assert gold_by_the_log(game) == gold_in_the_purses(game)
    game.do(GM, ShowStatus())
    left = exported(game)
    import_(game, left)  # which checks every document and reference
    assert exported(game)["summary"] == left["summary"]


def test_an_optional_post_battle_step_comes_back_with_a_button(game):
    play(game, STORIES["battle"].story)
    game.do(ANNA, RollVeterans())
    [wait] = one(game.do(GM, Undo()), Undone).next
    game.do(ANNA, wait.offer.command)
    assert wait.offer.label == "Post-battle: Gang"


def test_a_campaign_of_every_family_comes_through_export_and_import_whole(game):
    play(game, *(each.story for each in STORIES.values()))
    before, file = state(game), exported(game)

    import_(game, file)

    after, again = state(game), exported(game)
    assert after.pop(("campaign", 0)) == before.pop(("campaign", 0)) | {
        "name": "Cometfall (2)",
        "channel": 11,
    }
    assert after == before and again["summary"] == file["summary"]
    assert [entry["told"] for entry in again["log"][:-1]] == [each["told"] for each in file["log"]]
    families = {battle["family"] for battle in file["summary"]["battles"]}
    assert families == set(STORIES) - {
        "book",
        "fight",
        "warband",
        "meeting",
    }  # no games of their own
    assert file["summary"]["warbands"][0]["streets"] == ["Abbey", "Well"]
