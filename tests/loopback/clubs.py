"""Databases with any number of campaigns: one is played on the engine, and the rest are copies."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import dataclass

from tests.loopback.payloads import Seat
from tests.support.game import CHANNEL, GM, SERVER, Game, person

_COPIED = {
    "campaigns": ":id, name || ' ' || :id, :server, :channel, ended",
    "people": ":id, player, user + :shift",
    "documents": """:id, tag, id, archived, due, labels, iif(tag = 'campaign', json_set(body,
        '$.name', json_extract(body, '$.name') || ' ' || :id,
        '$.server', :server, '$.channel', :channel), body)""",
    "log": "NULL, :id, :id || '-' || action, number, chapter, audiences, entry, game",
}


@dataclass(frozen=True)
class Club:
    """A copied campaign and its people."""

    id: int
    server: int

    @property
    def channel(self):
        return CHANNEL + self.shift

    @property
    def shift(self):
        return self.id * 1000

    @property
    def gm(self):
        return Seat(GM.user + self.shift, self.server, self.channel, admin=True)

    def player(self, number):
        """Who plays `Band <number>`, from 1."""
        return Seat(GM.user + number + self.shift, self.server, self.channel)


def found_warbands(game, count, **details):
    for number in range(1, count + 1):
        game.found(person(GM.user + number), f"Band {number}", **details)


async def seed(path, play, campaigns, servers=None, log=1):
    """Copies of what `play(game)` leaves, each with its newest `log` entries; None for all."""
    await asyncio.to_thread(_play, path, play)
    clubs = [Club(id, SERVER + id % (servers or campaigns)) for id in range(2, campaigns + 2)]
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA synchronous = OFF")
        db.execute("DELETE FROM outbox")
        if log is not None:
            db.execute(
                "DELETE FROM log WHERE position <= (SELECT max(position) - ? FROM log)", [log]
            )
        values = [
            {"id": club.id, "server": club.server, "channel": club.channel, "shift": club.shift}
            for club in clubs
        ]
        for table, columns in _COPIED.items():
            original = f"{table} WHERE {'id' if table == 'campaigns' else 'campaign'} = 1"
            db.executemany(f"INSERT INTO {table} SELECT {columns} FROM {original}", values)
            db.execute(f"DELETE FROM {original}")
    return clubs


def _play(path, play):
    with closing(Game(path)) as game:
        play(game)


def servers_of(clubs):
    servers = {}
    for club in clubs:
        servers.setdefault(club.server, []).append(club.channel)
    return servers
