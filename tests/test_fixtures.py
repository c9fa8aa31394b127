"""A database and an export of release 1.0 must keep opening whole. Never regenerate them."""

import json
import shutil
from pathlib import Path

import pytest

from cogs.kit import cards_of
from rules.archive import Undo
from rules.battle import Battle
from rules.campaign import ShowLog, ShowStatus
from rules.campaign.views import LogPage
from rules.chapter import Close, Reveal
from rules.core import Document
from rules.engine import Letter
from rules.raid import Search
from tests.support.files import exported, import_
from tests.support.game import GM, one

FIXTURES = Path(__file__).parent / "fixtures"
FILE = (FIXTURES / "release-1.0.json").read_bytes()


def open_database(game):
    game.wait(game.store.database.close())
    shutil.copy(FIXTURES / "release-1.0.db", game.path)
    game.restart()


def open_export(game):
    import_(game, FILE)


@pytest.fixture(params=[open_database, open_export])
def old(request, game):
    request.param(game)
    return game


def assert_within(then, now, where=""):
    """A later release may add keys, and may neither drop nor change any."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_within(value, now[key], f"{where}.{key}")
    elif isinstance(then, list):
        for place, pair in enumerate(zip(then, now, strict=True)):
            assert_within(*pair, f"{where}[{place}]")
    else:
        assert then == now, where


def test_nothing_is_lost(old):
    then, now = json.loads(FILE), exported(old)
    assert_within(then["summary"], now["summary"])
    assert then["people"] == now["people"]
    documents = {(each["tag"], each["data"]["id"]): each for each in now["documents"]}
    for each in then["documents"]:
        if each["tag"] != "campaign":  # which an import gives a new home
            assert_within(each, documents[each["tag"], each["data"]["id"]])
    for entry, same in zip(then["log"], now["log"][:-1], strict=True):
        assert_within(entry["told"], same["told"], entry["command"])


def test_every_page_of_the_log_can_be_shown(old):
    numbers, page = [], 1
    while lines := one(old.do(GM, ShowLog(page=page)), LogPage).lines:
        numbers += [line.number for line in lines if line.number]
        page += 1
    assert numbers == list(range(json.loads(FILE)["log"][-1]["number"] + 1, 0, -1))


def test_play_goes_on(old):
    slaves = old.warband("Gang").slaves
    old.do(GM, Undo(action=json.loads(FILE)["log"][-1]["number"]))
    assert old.warband("Gang").slaves == slaves - 2
    for command in (ShowStatus(), Search(), Reveal(), Close(force=True)):
        old.do(GM, command)


def test_the_database_keeps_its_sealed_orders_and_unsent_letters(game):
    open_database(game)
    for tag, _, body in game.documents():
        Document.tagged(tag).model_validate_json(body)
    letters = game.wait(game.store.database.rows("SELECT letter FROM outbox"))
    assert letters and all(cards_of(Letter.model_validate_json(each).events) for (each,) in letters)
    game.do(GM, Reveal())
    assert "Cult v Debtors" in [each.versus for each in game.read(lambda draft: draft.all(Battle))]
