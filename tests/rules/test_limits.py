"""Whatever a player can make grow stops at a limit that the refusal names."""

import pytest

from rules.battle import StartBattle
from rules.campaign import ShowStatus
from rules.core import Refusal, limits
from rules.engine import engine
from rules.raid import EndRaid, StartRaid
from rules.warband import CreateWarband, EditWarrior, RetireWarband
from rules.warband.traits import ItemTrait
from tests.support.files import export, import_
from tests.support.game import ANNA, BORIS, CLARA, GM, gm_for


@pytest.fixture(autouse=True)
def warbands(game):
    game.found(ANNA, "Gang")
    game.found(BORIS, "Rats")


def test_a_full_campaign_takes_nobody_new_but_plays_on(game, monkeypatch):
    monkeypatch.setattr(limits, "PEOPLE", 3)
    assert "limit is 3 people" in game.refused(CLARA, CreateWarband(name="Choir"))
    game.do(CLARA, ShowStatus())
    game.do(ANNA, RetireWarband())
    game.do(gm_for(CLARA), CreateWarband(name="Choir"))
    assert len(import_(game, export(game)).people) == 4


def test_retiring_makes_no_room_without_end(game, monkeypatch):
    monkeypatch.setattr(limits, "WARBANDS_EVER", 2)
    game.do(ANNA, RetireWarband())
    assert "limit is 2, counting the retired" in game.refused(ANNA, CreateWarband(name="Again"))


def test_unfinished_battles(game, monkeypatch):
    monkeypatch.setattr(limits, "BATTLES", 1)
    game.found(CLARA, "Choir")
    game.do(ANNA, StartBattle(opponents=["Rats"]))
    assert "limit is 1 unfinished" in game.refused(ANNA, StartBattle(opponents=["Choir"]))


def test_unfinished_sequences(game, monkeypatch):
    monkeypatch.setattr(limits, "SEQUENCES", 1)
    game.rule("raid.battles_required", 0)
    game.do(ANNA, StartRaid())
    game.do(ANNA, EndRaid())
    assert "limit is 1" in game.refused(ANNA, StartBattle(opponents=["Rats"]))


def test_corrected_items(game, monkeypatch):
    monkeypatch.setattr(limits, "CORRECTED_ITEMS", 1)
    gang = game.warband("Gang")
    gang.correct_item("Odd thing", [*ItemTrait])
    with pytest.raises(Refusal, match="limit is 1 items"):
        gang.correct_item("Odder thing", [*ItemTrait])


def test_a_campaign_that_grows_pushes_others_out_of_the_cache(game, monkeypatch):
    first = game.id
    import_(game, export(game))
    monkeypatch.setattr(engine, "CACHED_CHARACTERS", 20_000)
    game.restart()
    game.do(GM, ShowStatus())
    game.id = first
    game.do(GM, ShowStatus())
    assert len(game.engine._shelves) == 2

    notes = ", ".join(letter * 1000 for letter in "abcdefghijklmnopqrst")
    game.do(ANNA, EditWarrior(warrior="Captain", notes=notes))

    assert [*game.engine._shelves] == [first]
