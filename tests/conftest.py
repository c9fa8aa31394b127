import gc
import logging

import pytest
from hypothesis import HealthCheck, settings

gc.set_threshold(200_000, 10, 10)  # before the imports, which make little garbage
pytest.register_assert_rewrite("tests.support")

from tests.support.game import Game  # noqa: E402
from tests.support.table import open_table  # noqa: E402

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def pytest_collection_finish():
    """As in the bot itself, the collector need not walk the loaded code again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def logged_errors():
    """The bot logs what it did not expect, so a test that expects such an error must pop it."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, "\n".join(map(logging.Formatter().format, records))


@pytest.fixture
def game(tmp_path):
    game = Game(tmp_path / "game.db")
    yield game
    game.close()


@pytest.fixture
async def bare_table(tmp_path):
    async with open_table(tmp_path / "table.db") as table:
        yield table


@pytest.fixture
async def table(bare_table):
    await bare_table.create_campaign()
    return bare_table
