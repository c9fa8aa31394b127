import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from rules.chapter import Close, Reveal
from rules.chapter.closing import ChapterClosed, ChapterOpened
from rules.core import Family
from rules.raid import StartRaid
from tests.support.game import ANNA, GM, one


def close(game):
    game.do(GM, Reveal())
    return game.do(GM, Close(force=True))


@pytest.fixture
def played(game, monkeypatch):
    """A chapter on the real dice: typed, drawn and private ones, and one at the close itself."""
    monkeypatch.delattr(type(game.fate), "public")

    def loot(draft):
        draft.dice.roll("Loot")

    game.engine._families = [*game.engine._families, Family(close=loot)]
    game.found(ANNA, "A")
    game.rule("raid.battles_required", 0)
    game.do(ANNA, StartRaid(dice="1 4"))  # then 2 more Inhabitants dice, buildings and turns
    game.arrange(lambda draft: [draft.dice.roll_private("Cost"), draft.dice.roll("Test", 2, 100)])
    return close(game)


@pytest.fixture
def dice(played):
    return one(played, ChapterClosed).dice.model_dump()


def verify(tmp_path, content, *options):
    path = tmp_path / "dice.json"
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    result = CliRunner().invoke(app, ["verify", str(path), *options])
    assert not isinstance(result.exception, Exception)
    return result.exit_code, result.output


def test_an_honest_file_passes(dice, tmp_path):
    status, output = verify(tmp_path, dice)
    assert status == 0 and "7 dice recomputed" in output and "2 typed dice" in output
    assert "Cost" not in json.dumps(dice)


def test_a_changed_face_is_named(dice, tmp_path):
    action = dice["actions"][1]
    action["rolls"][0]["faces"][1] = action["rolls"][0]["faces"][1] % 100 + 1
    status, output = verify(tmp_path, dice)
    assert status == 1 and f"#{action['number']} Test (D100) differs" in output
    assert "1 fault" in output


def test_another_secret_than_the_one_promised_fails(dice, tmp_path):
    assert verify(tmp_path, dice, "--sha256", "0" * 64)[0] == 1
    status, output = verify(tmp_path, dice | {"secret": "1" * 64, "actions": []})
    assert status == 1 and "does not match" in output


def test_the_next_chapter_has_its_own_secret_and_rolls(game, played, dice, tmp_path):
    second = one(close(game), ChapterClosed).dice
    assert second.secret != dice["secret"] and second.drawn == 1
    promised = one(played, ChapterOpened).fingerprint
    assert verify(tmp_path, second.model_dump(), "--sha256", promised.upper())[0] == 0


@pytest.mark.parametrize("content", ["", "{}", "[" * 100_000, '{"format": "other"}'], ids=len)
def test_another_kind_of_file_is_explained(content, tmp_path):
    status, output = verify(tmp_path, content)
    assert status == 1 and "not a chapter's dice file" in output


def test_a_missing_file_is_explained(tmp_path):
    result = CliRunner().invoke(app, ["verify", str(tmp_path / "absent.json")])
    assert result.exit_code == 1 and "cannot be read" in result.output


def test_the_manuals_checker_agrees(dice, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/dice.md").read_text(encoding="utf-8")
    [checker] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    last = dice["actions"][-1]
    last["rolls"][0]["faces"][0] += 1
    (path := tmp_path / "dice.json").write_text(json.dumps(dice))

    output = subprocess.check_output([sys.executable, "-c", checker, path], text=True)

    assert output.splitlines() == [f"SHA-256 {dice['sha256']}", f"differs: {last['number']} Loot"]
