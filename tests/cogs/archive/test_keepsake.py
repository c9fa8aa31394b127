"""The campaign as one HTML file. `tests/play/test_whole_campaign.py` reads a long one."""

from base64 import b64encode
from random import Random

import pytest
from bs4 import BeautifulSoup

from cogs.archive.keepsake import NOTICE, book_of
from cogs.kit.cards import cards_of
from cogs.kit.layout import lay_out
from cogs.kit.text import Voice
from rules.ambush import BuyPoints, PlaceBid
from rules.archive import records as downloading
from rules.book import BookIncome, SetCounter
from rules.chapter import Close, Reveal
from rules.story import TellStory
from rules.turf import PlaceRest, SetUp
from rules.warband import CreateWarband, Kind, Recruit
from tests.support.battles import agree, start
from tests.support.game import ANNA, BORIS, GM
from tests.support.keepsake import page_of, records_of, words

PICTURE = b64encode(b"RIFF" + Random(1).randbytes(30_000)).decode()
ATTACK = "\"><img src=//x onerror='y'>{{7*7}}&lt;"


@pytest.fixture
def fought(game):
    game.found(ANNA, "Gang")
    game.found(BORIS, "Rats")
    start(game, ANNA, "Rats", scenario="Skirmish")
    agree(game, ANNA, BORIS, "Gang")


def close(game, note=""):
    game.do(GM, Reveal())
    game.do(GM, Close(force=True, note=note))


def test_a_campaign_without_a_warband_has_a_book(game):
    assert "Chapter 1 Under way Nothing is written yet." in words(page_of(records_of(game)))


def test_what_players_wrote_stays_text_and_nothing_is_fetched(game):
    game.do(ANNA, CreateWarband(name=ATTACK, faction=ATTACK))
    game.do(ANNA, Recruit(name=ATTACK, kind=Kind.HERO, type=ATTACK, equipment=ATTACK))
    game.found(BORIS, "Rats")
    game.do(GM, SetCounter(name="<hr>", points=1))
    start(game, ANNA, "Rats", scenario=ATTACK)
    agree(game, ANNA, BORIS, ATTACK)
    game.do(ANNA, TellStory(text=f"We **won *{ATTACK}* there**\nhttps://example.com/a.png"))
    close(game, note=ATTACK)

    page = page_of(records_of(game))

    for part in ("nav", ".note", ".battle h4", "blockquote b i", ".standings", ".warrior"):
        assert ATTACK in words(page.select_one(part)), part
    assert not page.select("script, hr, [onerror]") and "url(" not in page.style.text
    assert [each["src"][:16] for each in page.select("[src]")] == ["data:image/webp;"]
    ids = {f"#{each['id']}" for each in page.select("[id]")}
    assert {each["href"] for each in page.select("[href]")} == {*ids, "data:,"}


def test_no_secret_changes_a_byte_of_it_even_for_its_owner(game, fought):
    game.do(GM, SetCounter(name="Favour", secret=True, points=1))
    before = book_of(records_of(game)).html
    game.do(ANNA, BookIncome(what="gold", amount=231, reason="Luck"))
    game.do(ANNA, BookIncome(what="Favour", amount=3, reason="A bribe"))
    game.do(ANNA, BuyPoints(points=2))
    game.do(ANNA, PlaceBid(target="Rats"))

    assert {book_of(records_of(game, reader)).html for reader in (ANNA, BORIS, GM)} == {before}


def test_an_erasure_takes_the_story_and_its_picture_out(game, fought):
    game.do(ANNA, TellStory(text="Zugzwang", picture=PICTURE))
    game.do(BORIS, TellStory(text="We ran"))

    def found():
        book = book_of(records_of(game)).html.decode()
        return [mark in book for mark in ("Zugzwang", PICTURE, "We ran")]

    assert found() == [True, True, True]
    game.wait(game.engine.erase(game.id, ANNA.user))
    assert found() == [False, False, True]


def test_a_story_of_an_unfinished_battle_is_printed_without_its_forms(game, fought):
    start(game, ANNA, "Rats")
    game.do(BORIS, TellStory(text="So far"))

    _, second = page_of(records_of(game)).select(".battle")
    assert words(second).endswith("Gang v Rats: no result yet So far As told by Rats")


def test_a_book_that_is_too_large_says_what_it_leaves_out(game, fought):
    game.do(ANNA, TellStory(text="&" * 4000, picture=PICTURE))
    close(game)
    start(game, ANNA, "Rats")
    game.do(ANNA, TellStory(text="Later", picture=PICTURE))
    records = records_of(game)
    records.standings.rows = []  # the plot is slow to draw
    whole = book_of(records).html
    assert b"leaves out" not in whole and book_of(records, len(whole) + NOTICE).html == whole

    for cut, pictures, left_out in [
        (1, 1, "1 picture."),
        (len(PICTURE) * 3 // 2, 0, "2 pictures."),
        (len(PICTURE) * 2 + 10_000, 0, "1 early chapter, 2 pictures and the deeds of each"),
    ]:
        limit = len(whole) - cut
        page = page_of(records, limit=limit)
        assert len(book_of(records, limit).html) <= limit
        assert f"leaves out {left_out}" in words(page.select_one(".notice"))
        assert len(page.select("#chapter-2 img")) == len(page.select("img")) == pictures


def test_only_the_newest_maps_are_drawn(game, fought, monkeypatch):
    monkeypatch.setattr(downloading, "MAPS", 1)
    game.do(GM, SetUp(streets=7))
    game.do(GM, PlaceRest())
    close(game)
    close(game)

    [message] = game.wait(lay_out(cards_of([records_of(game)]), Voice({})))
    page = BeautifulSoup(message.files[-1][1], "html.parser")

    assert "the book leaves out 1 map." in message.embeds[0].description
    assert [words(each) for each in page.select(".map")] == ["The city at the close of chapter 2"]
    assert "leaves out 1 map." in words(page.select_one(".notice"))
