"""The database and exports of each release must keep opening whole. Never regenerate them.

Between them, a release's two campaigns hold every kind of document that it had.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from bot.placements import SqlitePlacements
from cogs.kit import cards_of
from cogs.kit.live import Game
from rules.archive import Undo
from rules.battle import Battle, Confirm, Report
from rules.book import ConfirmChange, RollTable
from rules.book.previewing import PendingChange
from rules.campaign import ShowLog, ShowStatus
from rules.campaign.views import LogPage
from rules.chapter import Close, Reveal
from rules.core import Document
from rules.engine import Letter
from rules.fight import MakeAttack
from rules.meeting.views import agreed_games
from rules.raid import Search
from rules.records import all_careers, all_graves, headlines
from rules.records.model import Derived
from rules.story import pictures, tales
from rules.warband.hire import Hire
from rules.warband.traits import Trait, WarbandTrait
from tests.support.battles import agree, start
from tests.support.files import exported, import_
from tests.support.game import ANNA, CLARA, GM, gm_for, one, person
from tests.support.lineups import states
from tests.support.story import aftermath, play

FIXTURES = Path(__file__).parent / "fixtures"
TAKING_ORDERS, REVEALED = 1, 2
EMIL, SECOND_GM = person(105), replace(GM, user=107)
ENDINGS = {TAKING_ORDERS: ".json", REVEALED: "-revealed.json"}


def export_of(release, campaign):
    return (FIXTURES / f"release-{release}{ENDINGS[campaign]}").read_bytes()


def open_database(game, release, campaign):
    game.wait(game.store.database.close())
    shutil.copy(FIXTURES / f"release-{release}.db", game.path)
    game.restart()
    game.id = campaign


def open_export(game, release, campaign):
    import_(game, export_of(release, campaign))


@pytest.fixture(params=["1.0", "1.1", "2.0"])
def release(request):
    return request.param


@pytest.fixture
def then(release, campaign):
    return json.loads(export_of(release, campaign))


@pytest.fixture(params=ENDINGS)
def campaign(request):
    return request.param


@pytest.fixture(params=[open_database, open_export])
def old(request, game, release, campaign):
    request.param(game, release, campaign)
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


def test_nothing_is_lost(old, then):
    now = exported(old)
    assert_within(then["summary"], now["summary"])
    assert then["people"] == now["people"]
    documents = {(each["tag"], each["data"]["id"]): each for each in now["documents"]}
    for each in then["documents"]:
        each["data"].pop("lapsed", None)  # an import sets it, having left the orders behind
        for warrior in each["data"]["warriors"] if each["tag"] == "warband" else ():
            warrior["large"] |= warrior["name"] == "Ogre Bodyguard"  # the lists know that he is
        if each["tag"] != "campaign":  # which an import gives a new home
            assert_within(each, documents[each["tag"], each["data"]["id"]])
    for entry, same in zip(then["log"], now["log"][:-1], strict=True):
        assert_within(entry["told"], same["told"], entry["command"])


def test_every_page_of_the_log_can_be_shown(old, then):
    numbers, page = [], 1
    while lines := one(old.do(GM, ShowLog(page=page)), LogPage).lines:
        numbers += [line.number for line in lines if line.number]
        page += 1
    assert numbers == list(range(then["log"][-1]["number"] + 1, 0, -1))


@pytest.mark.parametrize("campaign", [TAKING_ORDERS])
def test_play_goes_on(old, then):
    slaves = old.warband("Gang").slaves
    old.do(GM, Undo(action=then["log"][-1]["number"]))
    assert old.warband("Gang").slaves == slaves - 2
    for command in (ShowStatus(), Search(), Reveal(), Close(force=True)):
        old.do(GM, command)


@pytest.mark.parametrize("campaign", [REVEALED])
def test_an_ambuscade_and_a_post_battle_question_are_played_out(old):
    gold = old.purse("Chör").gold
    old.do(ANNA, Report(names=["Gang"]))
    old.do(CLARA, Confirm())
    assert old.purse("Chör").gold == gold - 40
    play(old, aftermath)
    old.do(GM, Close(force=True))


def test_the_database_keeps_its_sealed_orders_and_unsent_letters(game, release):
    open_database(game, release, TAKING_ORDERS)
    for tag, _, body in game.documents():
        Document.tagged(tag).model_validate_json(body)
    letters = game.wait(game.store.database.rows("SELECT letter FROM outbox"))
    assert letters and all(cards_of(Letter.model_validate_json(each).events) for (each,) in letters)
    game.do(GM, Reveal())
    assert "Cult v Debtors" in [each.versus for each in game.read(lambda draft: draft.all(Battle))]


def test_a_database_of_release_1_0_is_copied_before_its_upgrade(game):
    open_database(game, "1.0", TAKING_ORDERS)
    with closing(sqlite3.connect(game.path.with_name("game.db.v1.bak"))) as copy:
        sql = "SELECT tag, id, body FROM documents WHERE campaign = 1 ORDER BY tag, id"
        assert copy.execute(sql).fetchall() == [
            each for each in game.documents() if not issubclass(Document.tagged(each[0]), Derived)
        ]


@pytest.mark.parametrize("campaign", [TAKING_ORDERS])
def test_an_injury_that_was_a_note_is_a_trait_and_stays_one_through_an_undo(old, then):
    edit = [entry for entry in then["log"] if entry["command"] == "warband.edit"][-1]
    old.do(GM, Undo(action=edit["number"]))
    captain, lame = old.warband("Gang").warriors[:2]
    assert (captain.traits, lame.traits) == ([], [Trait.CANNOT_RUN])


@pytest.mark.parametrize("campaign", [REVEALED])
def test_a_stragglers_note_is_a_trait(old):
    assert old.warband("Rats").traits == [WarbandTrait.GUIDE]


@pytest.mark.parametrize("release", ["1.0", "1.1"])
@pytest.mark.parametrize("campaign", [TAKING_ORDERS])
def test_undoing_an_old_action_takes_back_the_trait_that_its_note_became(game, then):
    last = then["log"][-1]
    [change] = [each for each in last["changes"] if each["tag"] == "warband"]
    after = json.loads(change["after"])
    [gang] = [each["data"] for each in then["documents"] if each["data"] == after]
    gang["warriors"][0]["notes"].append("Old Battle Wound")
    change["after"] = json.dumps(gang)
    import_(game, then)
    assert game.warband("Gang").warriors[0].traits == [Trait.OLD_BATTLE_WOUND]
    game.do(GM, Undo(action=last["number"]))
    captain = game.warband("Gang").warriors[0]
    assert captain.traits == captain.notes == []


@pytest.mark.parametrize("campaign", [TAKING_ORDERS])
def test_an_old_campaign_gets_its_records_from_what_it_logged(old, then):
    for warband in exported(old)["summary"]["warbands"]:
        winners = [
            game["winner"]
            for game in then["summary"]["battles"]
            if warband["name"] in game["warbands"] and game["status"] == "confirmed"
            if game["family"] != "raid"
        ]
        won = winners.count(warband["name"])
        assert warband["record"] == {"won": won, "drawn": 0, "lost": len(winners) - won}
    lame = old.read(all_careers)[1][1]
    assert (lame.member.name, lame.member.service.hired) == ("Hero 2", 1)
    assert "Injury: Smashed Leg, may charge but never run." in [each.text for each in lame.lines]
    assert "Gang win Well." in old.read(headlines)[3]


@pytest.mark.parametrize("campaign", [REVEALED])
def test_an_old_artefact_is_a_headline(old):
    assert any(line.startswith("Rats unearth an artefact") for line in old.read(headlines)[1])


def test_the_database_of_release_2_0_has_every_kind_of_document_and_its_live_cards(game):
    open_database(game, "2.0", REVEALED)
    database = game.store.database
    stored = game.wait(database.rows("SELECT tag, body FROM documents"))
    surface = json.loads((FIXTURES / "release-2.0-surface.json").read_bytes())
    kinds = {type(Document.tagged(tag).model_validate_json(body)) for tag, body in stored}
    assert {f"document {kind.tag}" for kind in kinds} == {
        name for name in surface if name.startswith("document ")
    }
    assert game.wait(database.rows("SELECT 1 FROM log WHERE typeof(entry) = 'blob'"))
    place = SqlitePlacements(database).placement
    hunt, skirmish = (game.wait(place(Game(REVEALED, f"battle:{id}"))) for id in (1, 2))
    assert (hunt.card, skirmish.card.channel) == (None, 12)

    game.id = TAKING_ORDERS
    [weather] = game.read(lambda draft: draft.all(PendingChange))
    game.do(GM, ConfirmChange(pending=weather.id))
    assert "Rain" in game.shown(GM, RollTable(table="Weather"))


@pytest.mark.parametrize(("release", "campaign"), [("2.0", TAKING_ORDERS)])
def test_the_book_an_npc_and_a_story_go_on(old):
    [tale] = old.read(tales)
    assert tale.text == "We held the bridge, and *Hero 2* paid for it."
    assert Image.open(BytesIO(old.read(pictures)[tale.picture].webp)).size == (48, 48)
    assert "Hero 3" in [grave.who for grave in old.read(all_graves)]

    old.do(SECOND_GM, Hire(type="Halfling Scout"))  # he plays the Watch, and the book arms it
    watch = old.warband("Watch")
    assert watch.is_npc and watch.warriors[-1].equipment == ["Gaff"]

    assert old.purse("Gang").counters_held == {"renown": 3, "favour": 1}
    old.do(gm_for(ANNA), RollTable(table="Omens", dice="1 2"))  # Renown +D3; Favour +1
    start(old, ANNA, "Watch", scenario="The Bells")
    agree(old, ANNA, SECOND_GM, "Gang")  # Renown +2
    assert old.purse("Gang").counters_held == {"renown": 7, "favour": 2}


@pytest.mark.parametrize(("release", "campaign"), [("2.0", REVEALED)])
def test_a_fight_goes_on_and_a_date_stands(old):
    hurt = {
        "Zealots 1": "out_of_action",
        "Brethren 1": "knocked_down",
        "Brethren 2": "stunned",
        "Brethren 3": "knocked_down",
    }
    assert states(old, "battle:2") == hurt
    old.do(EMIL, MakeAttack(attacker="Zealots 2", target="Brethren 2"))
    assert states(old, "battle:2") == hurt | {"Brethren 2": "out_of_action"}
    [date] = old.read(agreed_games)
    assert date.agreed == datetime(2026, 1, 10, 15, tzinfo=UTC)
