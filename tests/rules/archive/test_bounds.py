"""The log holds only what changed, and what can be large is read and written in pages."""

import asyncio
import gzip
import json

import pytest

from bot import history, store
from bot.history import unpacked
from cogs.kit import cards_of
from rules.archive import Export, Undo, exporting, read_archive
from rules.archive.reading import FROM_THE_HOST, UPLOADED
from rules.archive.streaming import Size
from rules.campaign import Adjust
from rules.core import Refusal
from rules.core.needs import LogEntries
from rules.engine import StoreError
from rules.warband import Recruit
from rules.warband.trading import Buy
from tests.support.files import export, exported, import_
from tests.support.game import ANNA, BORIS, GM

PAY = Adjust(warband="Gang", field="gold", amount=1)


@pytest.fixture(autouse=True)
def small_pages(game, monkeypatch):
    monkeypatch.setattr(history, "PAGE_ROWS", 3)
    monkeypatch.setattr(store, "PAGE_ROWS", 3)
    monkeypatch.setattr(exporting, "PAGE", 2000)
    game.found(ANNA, "Gang", gold=500)
    game.found(BORIS, "Rats")


def rows(game, sql):
    return game.wait(game.store.database.rows(sql))


def test_a_purchase_logs_the_item_and_the_gold_and_nothing_of_the_roster(game):
    changes = game.do(ANNA, Buy(item="Teapot", price=5)).entry.changes
    assert {change.tag: change.diff for change in changes} == {
        "warband": [(("stash", 0), [], ["Teapot"])],
        "purse": [(("gold",), [500], [495])],
    }


def test_fields_that_a_stored_document_lacks_are_no_part_of_its_next_change(game):
    rows(game, "UPDATE documents SET body = json_remove(body, '$.debt') WHERE tag = 'purse'")
    game.restart()
    [change] = game.do(GM, PAY).entry.changes
    assert change.diff == [(("gold",), [500], [501])]


def test_erasure_reaches_into_compressed_entries_and_undo_goes_on_working(game, monkeypatch):
    monkeypatch.setattr(history, "PLAIN_BYTES", 0)
    hired = game.do(ANNA, Recruit(name=f"Foe of <@{BORIS.user}>", kind="hero")).entry.number

    game.wait(game.engine.erase(game.id, BORIS.user))

    [(entry,)] = rows(game, f"SELECT entry FROM log WHERE number = {hired}")
    assert isinstance(entry, bytes) and "<@" not in unpacked(entry)
    assert len(game.read(lambda draft: draft.fetch(LogEntries(event="warband.changed")))) > 0
    game.do(GM, Undo(action=hired))
    assert len(game.warband("Gang").warriors) == 3


def test_a_log_that_does_not_fit_keeps_its_newest_actions_and_names_the_way_to_the_rest(
    game, monkeypatch
):
    for _ in range(20):
        last = game.do(GM, PAY).entry.number
    monkeypatch.setattr(exporting, "UPLOAD", 3000)
    outcome = game.do(GM, Export())
    [file] = outcome.handouts

    numbers = [entry["number"] for entry in json.loads(gzip.decompress(file.data))["log"]]
    assert len(file.data) <= 3000 and 0 < file.left_out < last
    assert numbers == list(range(file.left_out + 1, last + 1))
    assert "cometfall export 1" in " ".join(cards_of([file])[0].lines)


@pytest.mark.parametrize(
    ("smaller", "cause"),
    [
        ({"record": Size(2**20, 20)}, "one action or document"),
        ({"documents": Size(2**20, 100)}, "all documents together"),
        ({"documents": Size(1000, 10**6)}, "all documents together"),
    ],
)
def test_a_file_over_a_limit_is_refused_with_the_limit_and_the_way_round(game, smaller, cause):
    with pytest.raises(Refusal, match=f"{cause}.*cometfall import"):
        read_archive(export(game), UPLOADED._replace(**smaller))


def test_a_long_string_is_refused_before_its_end_is_read():
    with pytest.raises(Refusal, match="one action or document is 8 MiB"):
        read_archive(b'{"summary": "' + b"x" * 9 * 2**20)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_file_that_another_tool_has_sorted_and_saved_reads_the_same(game, encoding, mark):
    game.do(ANNA, Buy(item="Krähe 🐦", price=5))
    data = export(game)
    text = json.dumps(json.loads(data), sort_keys=True, indent=4, ensure_ascii=False)
    again = (mark + text).encode(encoding)
    assert read_archive(again, FROM_THE_HOST).documents == read_archive(data).documents


def test_gold_that_was_changed_in_the_file_does_not_change_what_an_undo_gives_back(game):
    bought = game.do(ANNA, Buy(item="Teapot", price=5)).entry.number
    file = exported(game)
    next(each for each in file["documents"] if each["tag"] == "purse")["data"]["gold"] = 900
    import_(game, file)
    game.do(GM, Undo(action=bought))
    assert game.purse("Gang").gold == 905


@pytest.mark.parametrize(
    "delta", [[["stash", 7], [], ["Teapot"]], [["slaves"], [2**60], [0]], [["id"], [2], [1]]]
)
def test_an_undo_stores_nothing_from_a_log_that_was_tampered_with(game, delta):
    bought = game.do(ANNA, Buy(item="Teapot", price=5)).entry.number
    file = exported(game)
    file["log"][-1]["changes"] = [{"tag": "warband", "id": 1, "diff": [delta]}]
    import_(game, file)
    assert "does not fit the campaign" in game.refused(GM, Undo(action=bought))


def test_a_log_cannot_make_an_undo_build_up_a_past_of_any_size(game):
    first, *_ = [game.do(ANNA, Buy(item="Teapot", price=0)).entry.number for _ in range(4)]
    file = exported(game)
    for entry in file["log"][-3:]:
        entry["changes"] = [
            {"tag": "warband", "id": 1, "diff": [[["notes", 0], [""] * 70_000, []]]}
        ]
    import_(game, file)
    assert "does not fit the campaign" in game.refused(GM, Undo(action=first))


@pytest.mark.parametrize("failure", [StoreError, asyncio.CancelledError])
def test_an_import_that_is_cut_short_leaves_nothing(game, monkeypatch, failure):
    data = export(game)
    before = rows(game, "SELECT count(*) FROM log")

    def fail(*_):
        raise failure

    with monkeypatch.context() as patch, pytest.raises(failure):
        bulk = game.store.database.write_in_bulk
        patch.setattr(
            game.store.database,
            "write_in_bulk",
            lambda job, item: fail() if item else bulk(job, item),  # only the action's own commit
        )
        import_(game, data)

    assert len(game.wait(game.store.campaigns_in(GM.server))) == 1
    if failure is asyncio.CancelledError:  # the bot was stopped
        assert rows(game, "SELECT count(*) FROM log") > before
        game.restart()
    assert rows(game, "SELECT count(*) FROM log") == before
    assert rows(game, "SELECT id FROM campaigns") == [(1,)]


def test_an_export_waits_its_turn_while_its_campaign_plays_on(game):
    async def play():
        async with game.engine.queue:
            waiting = asyncio.create_task(game.engine.run(game.id, GM, Export(), "export"))
            await asyncio.sleep(0)
            paid = await game.engine.run(game.id, GM, PAY, "pay")
        return paid, await waiting

    paid, sent = game.wait(play())
    assert sent.entry.number == paid.entry.number + 1
