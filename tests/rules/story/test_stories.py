"""The players' own words."""

from io import BytesIO

import pytest
from PIL import Image

from rules.archive import Undo
from rules.archive.records import Download, Records
from rules.campaign import ShowLog
from rules.chapter import Close, Reveal
from rules.chapter.closing import ChapterClosed
from rules.core import Refusal
from rules.engine.letters import Letter
from rules.story import ListStories, Picture, ReadStory, RemoveStory, TellStory, pictures, tales
from rules.story.model import Words
from rules.story.reading import StoriesChronicled
from rules.story.shrinking import small_copy
from tests.support.battles import agree, start
from tests.support.files import export, exported, import_
from tests.support.game import ANNA, BORIS, CLARA, GM, one


def png(image):
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


PICTURE = small_copy(png(Image.effect_noise((64, 64), 50)))


@pytest.fixture(autouse=True)
def fought(game):
    for actor, name in [(ANNA, "Gang"), (BORIS, "Rats"), (CLARA, "Choir")]:
        game.found(actor, name)
    start(game, ANNA, "Rats")
    agree(game, ANNA, BORIS, "Gang")


def texts(game):
    return [tale.text for tale in game.read(tales)]


def test_it_goes_to_the_latest_battle_or_a_named_one_of_the_tellers(game):
    assert "no battle" in game.refused(CLARA, TellStory(text="Ours"))
    assert "players of battle 1" in game.refused(CLARA, TellStory(battle=1, text="Ours"))
    start(game, ANNA, "Choir")
    game.do(ANNA, TellStory(text="Now"))
    game.do(ANNA, TellStory(battle="1: Skirmish, Gang v Rats", text="Then"))
    game.do(GM, TellStory(text="I watched"))

    told = [(tale.battle, tale.side) for tale in game.read(tales)]
    assert told == [(2, "Gang"), (1, "Gang"), (2, "")]


def test_only_its_author_or_a_gm_changes_it_and_each_step_is_undone(game):
    game.do(ANNA, TellStory(text="First", picture=PICTURE))
    for command in (TellStory(story=1, text="Mine"), RemoveStory(story=1)):
        assert "author or a GM" in game.refused(BORIS, command)
    game.do(ANNA, TellStory(story=1, text="Second"))
    game.do(GM, TellStory(story=1, text="Third"))
    game.do(ANNA, RemoveStory(story=1, only_picture=True))
    last = game.do(GM, RemoveStory(story=1)).entry.number
    import_(game, exported(game))

    seen = []
    for back in range(5):
        game.do(GM, Undo(action=last - back))
        seen.append([(tale.text, tale.picture) for tale in game.read(tales)])
    assert seen == [[("Third", None)], [("Third", 1)], [("Second", 1)], [("First", 1)], []]


def test_neither_words_nor_picture_are_cached_or_logged(game):
    entry = game.do(ANNA, TellStory(text="Ω" * 4000, picture=PICTURE)).entry
    shelf = game.wait(game.store.load(game.id))

    assert len(entry.model_dump_json()) < 1500
    assert not [tag for tag in shelf.documents if "story" in tag]
    assert game.read(pictures)[1].base64 == PICTURE


def test_the_chronicle_shows_it_and_an_erasure_leaves_no_byte_of_it(game):
    game.do(ANNA, TellStory(text="Zugzwang at dawn", picture=PICTURE))
    game.do(ANNA, TellStory(story=1, text="Zugzwang at dusk"))
    game.do(BORIS, TellStory(text="We ran"))
    game.do(GM, Reveal())
    closed = game.do(GM, Close(force=True))
    assert len(one(closed, StoriesChronicled).tales) == 2 and "at dusk" in game.words(closed)
    assert one(game.do(BORIS, Download()), Records).chapters[0].stories == game.read(tales)

    def traces():
        stored = b"".join(file.read_bytes() for file in game.path.parent.glob(game.path.name + "*"))
        marks = (b"Zugzwang", PICTURE[100:140].encode())
        return [mark in data for data in (stored, export(game)) for mark in marks]

    assert all(traces())
    game.wait(game.engine.erase(game.id, ANNA.user))

    assert not any(traces())
    waiting = game.wait(game.store.database.rows("SELECT letter FROM outbox"))
    events = [event for (row,) in waiting for event in Letter.model_validate_json(row).events]
    assert one(closed, ChapterClosed) in events
    assert [tale.text for each in events for tale in getattr(each, "tales", ())] == ["We ran"]
    assert texts(game) == ["We ran"] and "no story 1" in game.refused(GM, ReadStory(story=1))
    import_(game, exported(game))
    assert "We ran" in game.shown(BORIS, ListStories(battle=1)) + game.shown(GM, ShowLog())


def test_limits_are_named_and_a_removed_picture_makes_room(game, monkeypatch):
    monkeypatch.setattr(Picture, "most", 1)
    assert "limit is 4,000" in game.refused(ANNA, TellStory(text="a" * 4001))
    assert "empty" in game.refused(ANNA, TellStory(text=" \n\u3164"))
    game.do(ANNA, TellStory(text="One", picture=PICTURE))
    game.do(ANNA, TellStory(story=1, picture=PICTURE))
    assert "limit is 1 pictures" in game.refused(BORIS, TellStory(text="Two", picture=PICTURE))
    game.do(ANNA, RemoveStory(story=1))
    game.do(BORIS, TellStory(text="Two", picture=PICTURE))
    assert list(game.read(pictures)) == [3]
    for _ in range(9):
        game.do(BORIS, TellStory(text="More"))
    assert "limit is 10 stories" in game.refused(BORIS, TellStory(text="More"))
    with pytest.raises(Refusal, match="9 megapixels"):
        small_copy(png(Image.new("1", (4000, 4000))))


def test_an_erased_authors_stories_make_room(game, monkeypatch):
    monkeypatch.setattr(Words, "most", 1)
    monkeypatch.setattr(Picture, "most", 1)
    game.do(ANNA, TellStory(text="One", picture=PICTURE))
    game.wait(game.engine.erase(game.id, ANNA.user))
    game.do(BORIS, TellStory(text="Two", picture=PICTURE))
    assert texts(game) == ["Two"] and list(game.read(pictures)) == [2]
