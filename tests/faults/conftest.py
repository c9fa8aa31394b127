import shutil
import sqlite3
from contextlib import closing

import pytest
import pytest_asyncio

from tests.loopback.clubs import found_warbands, seed, servers_of
from tests.loopback.gateway import Gateway
from tests.loopback.payloads import text
from tests.loopback.process import Process, until
from tests.support.limits import check_message


class Stage:
    """A gateway and a database of campaigns, each with Band 1 to Band 4 and 500 gold apiece."""

    def __init__(self, gateway, database, clubs):
        self.gateway = gateway
        self.database = database
        self.clubs = clubs
        self._unused = iter(clubs)

    def bot(self, **options):
        return Process(self.gateway, self.database, **options)

    def club(self):
        """One that no other test has had."""
        return next(self._unused)

    def shard(self, club, seat=None):
        """A public action that adds one to what `shards` reads."""
        options = {"warband": "Band 1", "field": "wyrdstone", "amount": 1}
        return self.gateway.slash(seat or club.gm, "gm adjust", **options)

    def shards(self, club):
        sql = "SELECT json_extract(body, '$.wyrdstone') FROM documents"
        [(shards,)] = self.rows(f"{sql} WHERE (campaign, tag, id) = (?, 'warband', 1)", club.id)
        return shards

    async def shards_after_one_more(self, club):
        assert not (await self.shard(club))["flags"], "it was not answered in public"
        return self.shards(club)

    def recruit(self, club, number=1, name="Odo"):
        """Its receipt is the answer, so its public card goes through the outbox."""
        options = {"name": name, "kind": "henchmen", "cost": 3}
        return self.gateway.slash(club.player(number), "warband recruit", **options)

    def rows(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as db:
            return db.execute(sql, values).fetchall()

    def stored(self):
        """All but the outbox, which empties by itself."""
        tables = ("campaigns", "people", "documents", "log")
        return [self.rows(f"SELECT * FROM {table}") for table in tables]

    def said(self, channel):
        """The ordinary messages there, which are not answers."""
        return [text(message) for message in self.gateway.posts[channel]]

    async def serves_another_campaign(self):
        club = self.club()
        await self.recruit(club)
        await until(lambda: self.said(club.channel))

    def unsaid(self, club):
        return self.rows("SELECT failure FROM outbox WHERE campaign = ?", club.id)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def seeded(tmp_path_factory):
    path = tmp_path_factory.mktemp("seed") / "cometfall.db"
    return path, await seed(path, lambda game: found_warbands(game, 4), campaigns=30)


async def _staged(seeded, folder):
    database, clubs = shutil.copy(seeded[0], folder / "cometfall.db"), seeded[1]
    async with Gateway(servers_of(clubs)) as gateway:
        yield Stage(gateway, database, clubs)
    answers = [exchange.messages for exchange in gateway.exchanges.values()]
    for messages in [*answers, *gateway.posts.values()]:
        for message in messages:
            check_message(message)


@pytest.fixture
async def stage(seeded, tmp_path):
    """For a test that starts and ends the bot itself."""
    async for stage in _staged(seeded, tmp_path):
        yield stage


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def live(seeded, tmp_path_factory):
    """A stage whose bot is running, shared by a file's tests because a start takes seconds."""
    async for stage in _staged(seeded, tmp_path_factory.mktemp("live")):
        async with stage.bot() as stage.process:
            yield stage
            assert await stage.process.stop() == 0
    assert "Traceback" not in stage.process.output, stage.process.output
