"""The rulebook's tables, and the one place where a rule asks for a table."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from rules.core import Draft, folded, named
from rules.effects.table import Line, Table, read_table


def table_called(draft: Draft, name: str) -> Table:
    """Return the table that this campaign rolls on. `Arm Wound` finds `arm_wound`."""
    tables, key = rulebook_tables(), folded(name).replace(" ", "_")
    return tables.get(key) or named(key, tables.values(), "table")


@cache
def rulebook_tables() -> Mapping[str, Table]:
    book = tomllib.loads(files(__package__).joinpath("rulebook.toml").read_text("utf-8"))
    return {
        name: read_table(
            name,
            (Line(*line.split("|")) for line in table["rows"].splitlines()),
            table.get("dice", ""),
            table.get("counters", ()),
        )
        for name, table in book.items()
    }
