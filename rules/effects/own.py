"""A campaign's own tables, as they are stored."""

from enum import StrEnum
from functools import lru_cache

from rules.core import Secrecy, folded
from rules.core.document import FrozenDocument, id_for
from rules.effects.table import Line, Table, read_table


class When(StrEnum):
    """When the bot rolls a table for every warband."""

    NEVER = "never"
    AFTER_BATTLE = "after_battle"
    CHAPTER_OPENS = "chapter_opens"


def table_key(name: str) -> str:
    return folded(name).replace(" ", "_")


def table_id(name: str) -> int:
    return id_for(table_key(name))


class OwnTable(FrozenDocument):
    """One table, under the `table_id` of its name. Its rows stay text until it is rolled."""

    tag = "book_table"
    secrecy = Secrecy.PUBLIC

    name: str
    dice: str
    replaces: str = ""  # the key of a table of the rulebook
    when: When = When.NEVER
    lines: tuple[Line, ...]

    def labels(self) -> tuple[str, ...]:
        replaces = [f"replaces:{self.replaces}"] if self.replaces else []
        return (*replaces, *([self.when.value] if self.when is not When.NEVER else []))

    @property
    def table(self) -> Table:
        return _parsed(self.name, self.lines, self.dice)


@lru_cache(maxsize=32)  # a parsed table of 216 rows takes 250 KB
def _parsed(name: str, lines: tuple[Line, ...], dice: str) -> Table:
    return read_table(name, lines, dice, None)
