import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.support.game import ANNA


@pytest.fixture
def cometfall(game, monkeypatch):
    """Runs the command line on the database of a game with one warband."""
    monkeypatch.chdir(game.path.parent)
    game.found(ANNA, "Gang", gold=100)

    def run(*arguments):
        env = {"DATABASE_PATH": str(game.path)}
        return CliRunner().invoke(app, list(map(str, arguments)), env=env)

    return run
