"""Erasing a Discord user's id and stories from a campaign."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from bot.history import PAGE_ROWS, log_rows, packed, unpacked
from rules.core import Document, player_label
from rules.engine.letters import Letter

_TYPED_TEXT = (  # table, column, and the column that holds the campaign
    ("campaigns", "name", "id"),
    ("documents", "body", "campaign"),
    ("documents", "labels", "campaign"),
    ("outbox", "letter", "campaign"),
)


@dataclass(frozen=True)
class Mentions:
    """One user's id in typed text: Discord turns an @name in an option into the id."""

    campaign: int
    user: int
    player: int

    @property
    def _spellings(self) -> tuple[str, str]:
        return f"<@{self.user}>", f"<@!{self.user}>"

    @property
    def _instead(self) -> str:
        return f"former player {self.player}"

    def pages_of_the_log(self, db: sqlite3.Connection) -> list[list[int]]:
        """The positions of the entries that have one, in lists that are quick to rewrite."""
        found = [
            position
            for position, entry in log_rows(db, "campaign = ?", self.campaign)
            if any(mention in entry for mention in self._spellings)
        ]
        return [found[start : start + PAGE_ROWS] for start in range(0, len(found), PAGE_ROWS)]

    def erase_from_log(self, positions: list[int], db: sqlite3.Connection) -> None:
        for position in positions:
            [(row,)] = db.execute("SELECT entry FROM log WHERE position = ?", (position,))
            entry = unpacked(row)
            for mention in self._spellings:
                entry = entry.replace(mention, self._instead)
            db.execute("UPDATE log SET entry = ? WHERE position = ?", (packed(entry), position))

    def erase_the_rest(self, db: sqlite3.Connection) -> None:
        """Erase them everywhere but in the log, and forget who the player was."""
        self._erase_writings(db)
        for (table, column, key), mention in product(_TYPED_TEXT, self._spellings):
            db.execute(
                f"UPDATE {table} SET {column} = replace({column}, :mention, :instead)"
                f" WHERE {key} = :campaign AND instr({column}, :mention)",
                {"campaign": self.campaign, "mention": mention, "instead": self._instead},
            )
        sql = "UPDATE people SET user = NULL WHERE campaign = ? AND player = ?"
        db.execute(sql, (self.campaign, self.player))

    def _erase_writings(self, db: sqlite3.Connection) -> None:
        """Delete the player's unlogged documents, such as stories, also from waiting posts."""
        for tag in (tag for tag, kind in Document.registry.items() if not kind.logged):
            db.execute(
                "DELETE FROM documents WHERE campaign = ? AND tag = ?"
                " AND instr(char(10) || labels || char(10), ?)",
                (self.campaign, tag, f"\n{player_label(self.player)}\n"),
            )
        sql = "SELECT position, letter FROM outbox WHERE campaign = ?"
        for position, written in db.execute(sql, (self.campaign,)).fetchall():
            with suppress(ValueError):  # the outbox reports a letter that cannot be read
                letter = Letter.model_validate_json(written)
                events = [event.without_words_of(self.player) for event in letter.events]
                if events != letter.events:
                    letter.events = events
                    # Its messages may now be fewer, so the outbox must look for those that went.
                    sql = "UPDATE outbox SET letter = ?, sent = 0 WHERE position = ?"
                    db.execute(sql, (letter.model_dump_json(), position))
