"""The benchmark is run by hand, so this keeps its plays in step with the bot. Nothing is timed."""

import sqlite3
from contextlib import closing

from benchmarks import campaigns, load, long_campaign, measures
from benchmarks.__main__ import memory_rows, speed_rows
from benchmarks.load import Run
from tests.loopback.clubs import seed


async def test_each_play_is_carried_out_without_a_refusal(tmp_path):
    database = tmp_path / "bench.db"
    clubs = await seed(database, campaigns.new, 1)
    async with measures.running(database, clubs) as bot:
        for play in (load.raid_by_slash, load.raid_by_button, load.raid_and_aftermath):
            await bot.busy(10, play)
    assert bot.commands == 10 + 10 + 11


def test_the_verdict_on_speed_follows_the_median_round():
    def verdict(*rates):
        plain, ours = [Run(100, 1)] * 3, [Run(rate, 1) for rate in rates]
        runs = {"plain": plain, "floor": plain, "large": ours, "buttons": ours}
        return next(speed_rows(runs, idle={}))

    assert verdict(100, 130, 130).endswith("| met |")
    assert verdict(129, 129, 900).endswith("| **missed** |")


def test_memory_that_rose_on_the_way_is_not_level():
    _, level = memory_rows({1: 100, 2: 106, 3: 100}, floor=50)
    assert level.endswith("| **missed** |")


def test_the_long_campaigns_can_be_built_and_each_ordinary_action_played(tmp_path, monkeypatch):
    monkeypatch.setattr(long_campaign, "PLAYED", 20)
    monkeypatch.setattr(long_campaign, "_largest", long_campaign._usual)
    with closing(sqlite3.connect(long_campaign.built(tmp_path / "long.db", 100))) as db:
        assert db.execute("SELECT max(number) FROM log").fetchone()[0] > long_campaign.EARLY + 80
    assert len(long_campaign.bytes_an_action(tmp_path, actions=2)) == 8
