"""`cometfall export` and `cometfall import`."""

import json

import pytest

from bot.transfer import export_campaign, import_campaign
from rules.archive import Undo, exporting
from rules.campaign import Adjust
from tests.support.game import ANNA, GM


def test_a_campaign_too_long_to_upload_moves_whole(game, cometfall, tmp_path, monkeypatch):
    paid = game.do(GM, Adjust(warband="Gang", field="gold", amount=7)).entry.number
    monkeypatch.setattr(exporting, "UPLOAD", 100)
    assert "`cometfall export 1`" in game.refused(GM, exporting.Export())

    assert cometfall("export", "COMETFALL").exit_code == 0
    file = tmp_path / "cometfall-chapter-1.json.gz"
    assert file.stat().st_mode & 0o077 == 0
    assert "already using" in cometfall("import", file).output
    game.wait(game.store.database.close())
    assert "already the home" in cometfall("import", file).output
    assert "--channel" in cometfall("import", file, "--server", 2).output
    assert cometfall("import", file, "--channel", 11, "--name", "Copy").exit_code == 0

    game.restart()
    [_, copy] = game.wait(game.store.campaigns_of(ANNA.user))
    assert (copy.name, copy.server, copy.channel) == ("Copy", GM.server, 11)
    game.id = copy.id
    game.do(GM, Undo(action=paid))
    assert game.purse("Gang").gold == 100


def test_a_results_repr_leaves_out_what_grows_with_the_campaign(game, tmp_path):
    """In a terminal, `asyncio.run` takes it, and for a long campaign that would cost 90 MB."""
    path, file = game.wait(export_campaign(game.path, "1", tmp_path))
    outcome = game.wait(import_campaign(tmp_path / "copy.db", path))
    assert repr(file.data) not in repr(file)
    assert outcome.past and repr(outcome.past) not in repr(outcome)


def test_an_export_changes_nothing_and_overwrites_nothing(game, cometfall, tmp_path):
    before, file = game.documents(), tmp_path / "mine.json"
    assert cometfall("export", 1, file).exit_code == 0
    written = file.read_bytes()
    assert json.loads(written)["summary"]["warbands"][0]["gold"] == 100
    assert "already exists" in cometfall("export", 1, file).output
    assert (file.read_bytes(), game.documents()) == (written, before)
    assert not list(tmp_path.glob(".cometfall-*"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["export", "Other"], "1  Cometfall (server 1)"),
        (["export", "1", "no/such/folder"], "that the folder exists"),
        (["import", "missing.json"], "cannot be read"),
        (["import", "game.db"], "not a Cometfall campaign file"),
    ],
)
def test_a_slip_is_explained(game, cometfall, arguments, cause):
    game.wait(game.store.database.close())
    result = cometfall(*arguments)
    assert result.exit_code == 1 and cause in result.output
