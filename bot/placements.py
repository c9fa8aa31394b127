"""Where each game's live card is, in SQLite."""

import sqlite3

from bot.database import Database, insert
from cogs.kit.live import Game, Placement
from cogs.kit.reply import Posted


class SqlitePlacements:
    """The outbox writes what is `unsaved` when it next strikes letters off."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.unsaved: list[tuple[Game, Placement]] = []

    async def placement(self, game: Game) -> Placement:
        sql = "SELECT channel, message, shown FROM live_cards WHERE campaign = ? AND game = ?"
        for channel, message, shown in await self._database.rows(sql, *game):
            return Placement(Posted(channel, message) if message else None, shown)
        return Placement()

    def keep(self, game: Game, placement: Placement) -> None:
        self.unsaved.append((game, placement))


def save_placements(placements: list[tuple[Game, Placement]], db: sqlite3.Connection) -> None:
    """Write them in one statement, leaving out those of a campaign deleted meanwhile."""
    rows = [(*game, *(card or (None, None)), shown) for game, (card, shown) in placements]
    insert(
        db,
        "INSERT OR REPLACE INTO live_cards SELECT * FROM (VALUES {})"
        " WHERE column1 IN (SELECT id FROM campaigns)",
        rows,
    )
